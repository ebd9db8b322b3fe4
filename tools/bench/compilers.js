// What each language's compiler says of a corpus. Needs `go` and `javac` on PATH; the others come from npm.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from '../workspaces.js';
import { cached, unpackDebs } from './corpus.js';
import { output, scratch } from './run.js';

const PYRIGHT = 'pyright@1.1.414';

function errorsOf(pattern, command, args, cwd, env = {}) {
  const options = { cwd, env: { ...process.env, ...env }, encoding: 'utf8', maxBuffer: 1 << 28 };
  const { stdout, stderr, status, error } = spawnSync(command, args, options);
  const errors = [...`${stdout}\n${stderr}`.matchAll(pattern)].map(([, file, line, message]) => ({
    file: path.relative(cwd, path.resolve(cwd, file)),
    line: Number(line),
    message,
  }));
  if (status !== 0 && errors.length === 0) throw new Error(`${command} failed: ${error?.message ?? stderr + stdout}`);
  return errors;
}

const debs = (names) => cached(`debs-${names[0]}-${names.length}`, (dir) => unpackDebs(names, dir));

/** By corpus: the files that are edited and judged, where the clone must lie, and how to list its errors. */
export const COMPILERS = {
  rxjs: {
    scope: /^src\/internal\/.*\.ts$/,
    errors(dir, files) {
      const flags = '--ignoreConfig --noEmit --strict --skipLibCheck --pretty false --target es2022 --module preserve';
      const args = [path.join(ROOT, 'node_modules/typescript/bin/tsc'), ...flags.split(' '), ...files];
      return errorsOf(/^(\S+)\((\d+),\d+\): error (.*)/gm, 'node', args, dir);
    },
  },
  gin: {
    scope: /^\w+\.go$/,
    folder: 'src/github.com/gin-gonic/gin',
    // go vet stops at a package's first type error. The compiler makes the same check, and with -e lists them all.
    errors(dir, _, { apt }) {
      const GOPATH = [path.join(dir, '../../../..'), path.join(debs(apt), 'usr/share/gocode')].join(path.delimiter);
      const env = { GO111MODULE: 'off', CGO_ENABLED: '0', GOTOOLCHAIN: 'local', GOPATH };
      return errorsOf(/^(\S+\.go):(\d+):\d+: (.*)/gm, 'go', ['list', '-test', '-export', '-gcflags=-e', '.'], dir, env);
    },
  },
  jsoup: {
    scope: /^src\/main\/java\/org\/.*\.java$/,
    errors(dir, files) {
      const jar = path.join(debs(['libjsr305-java']), 'usr/share/java/jsr305.jar');
      const flags =
        '-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -encoding UTF-8 -Xmaxerrs 10000 -XDshould-stop.ifError=FLOW';
      const args = [...flags.split(' '), '-cp', jar, '-d', scratch(), ...files];
      return errorsOf(/^(\S+\.java):(\d+): error: (.*)/gm, 'javac', args, dir);
    },
  },
  jinja2: {
    scope: /^src\/.*\.py$/,
    errors(dir) {
      const home = cached(PYRIGHT, (to) => output('npm', ['install', '--prefix', to, '--ignore-scripts', PYRIGHT], to));
      const args = [path.join(home, 'node_modules/pyright/index.js'), 'src'];
      const pattern = /^ +(\S+\.py):(\d+):\d+ - (?:error: |warning: (?=Import))(.*)/gm;
      return errorsOf(pattern, 'node', args, fs.realpathSync(dir));
    },
  },
};
