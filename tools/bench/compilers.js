// What each language's compiler says of a corpus. Needs `go` and a JDK on PATH; the others come from npm.
import { spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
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

const parsed = new Map();
let builder;

/** tsc's own incremental check, in this process. */
function typescriptErrors(dir, files) {
  const settings = { noEmit: true, strict: true, skipLibCheck: true, target: 'es2022', module: 'preserve', types: [] };
  const { options } = ts.convertCompilerOptionsFromJson(settings, dir);
  const host = ts.createIncrementalCompilerHost(options);
  const [read, parse] = [host.readFile, host.getSourceFile];
  // tsc takes a method named by a `string | symbol` for an index signature, and then lets its class have any member.
  host.readFile = (file) => read(file)?.replace(/^(export const \w+): string \| symbol =/m, '$1: unique symbol =');
  host.getSourceFile = (file, ...rest) => {
    if (parsed.get(file)?.text !== host.readFile(file)) parsed.set(file, parse(file, ...rest));
    return parsed.get(file);
  };
  builder = ts.createSemanticDiagnosticsBuilderProgram(
    files.map((file) => path.join(dir, file)),
    options,
    host,
    builder,
  );
  return builder
    .getSemanticDiagnostics()
    .map(({ file, start, messageText }) => ({
      file: path.relative(dir, file.fileName),
      line: file.getLineAndCharacterOfPosition(start).line + 1,
      message: ts.flattenDiagnosticMessageText(messageText, '\n').split('\n')[0],
    }));
}

let javac;

async function javaErrors(dir, files) {
  if (!javac) {
    const program = fileURLToPath(new URL('oracles/java/Compiler.java', import.meta.url));
    const child = spawn('java', ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', program], { cwd: dir });
    javac = { input: child.stdin, lines: createInterface(child.stdout)[Symbol.asyncIterator]() };
  }
  const jar = path.join(debs(['libjsr305-java']), 'usr/share/java/jsr305.jar');
  const flags = '-encoding UTF-8 -proc:none -Xmaxerrs 10000 -XDshould-stop.ifError=FLOW -XDshould-stop.ifNoError=FLOW';
  javac.input.write(`${[...flags.split(' '), '-cp', jar, '-d', scratch(), ...files].join('\t')}\n`);
  const errors = [];
  for (let next = await javac.lines.next(); next.value !== 'END'; next = await javac.lines.next()) {
    if (next.done) throw new Error('javac ended early');
    const [, file, line, message] = /^(\S+\.java):(\d+): error: (.*)/.exec(next.value) ?? [];
    if (file) errors.push({ file, line: Number(line), message });
  }
  return errors;
}

/** Go reports too few arguments at the closing bracket. The use is on the line where the call starts. */
function atGoCall(dir, error) {
  const [, name] = /^not enough arguments in call to .*?(\w+)$/.exec(error.message) ?? [];
  const lines = name ? fs.readFileSync(path.join(dir, error.file), 'utf8').split('\n').slice(0, error.line) : [];
  return { ...error, line: lines.findLastIndex((line) => line.includes(`${name}(`)) + 1 || error.line };
}

export const closeCompilers = () => javac?.input.end();

/**
 * By corpus: the files that are edited and judged, where the clone must lie, and how to list its errors. A new
 * `revision` sets aside the answers that are cached.
 */
export const COMPILERS = {
  rxjs: { scope: /^src\/internal\/.*\.ts$/, errors: typescriptErrors, revision: [2] },
  gin: {
    scope: /^\w+\.go$/,
    folder: 'src/github.com/gin-gonic/gin',
    // go vet stops at a package's first type error. The compiler makes the same check, and with -e lists them all.
    errors(dir, _, { apt }) {
      const GOPATH = [path.join(dir, '../../../..'), path.join(debs(apt), 'usr/share/gocode')].join(path.delimiter);
      const env = { GO111MODULE: 'off', CGO_ENABLED: '0', GOTOOLCHAIN: 'local', GOPATH };
      const args = ['list', '-test', '-export', '-gcflags=-e', '.'];
      return errorsOf(/^(\S+\.go):(\d+):\d+: (.*)/gm, 'go', args, dir, env).map((error) => atGoCall(dir, error));
    },
    revision: [2],
  },
  jsoup: { scope: /^src\/main\/java\/org\/.*\.java$/, errors: javaErrors },
  jinja2: {
    scope: /^src\/.*\.py$/,
    // pyright is slow, so after an edit it checks only the files that spell the name, or that of the deleted module.
    errors(dir, files, _, { file, name, edited }) {
      const word = new RegExp(`\\b${edited ? name : path.parse(file ?? '').name}\\b`);
      const chosen = files.filter((one) => word.test(fs.readFileSync(path.join(dir, one), 'utf8')));
      if (chosen.length === 0) return [];
      const home = cached(PYRIGHT, (to) => output('npm', ['install', '--prefix', to, '--ignore-scripts', PYRIGHT], to));
      // A `# type: ignore` would hide a new error with the old one. The second rule rejects a test of a coroutine.
      const rules = { enableTypeIgnoreComments: false, reportUnnecessaryComparison: 'error' };
      const config = path.join(scratch(), 'pyrightconfig.json');
      fs.writeFileSync(config, JSON.stringify({ ...rules, extraPaths: [path.join(dir, 'src')] }));
      const args = [path.join(home, 'node_modules/pyright/index.js'), '--project', config, ...chosen];
      const pattern = /^ +(\S+\.py):(\d+):\d+ - (?:error: |warning: (?=Import))(.*)/gm;
      return errorsOf(pattern, 'node', args, fs.realpathSync(dir));
    },
    revision: [3],
  },
};
