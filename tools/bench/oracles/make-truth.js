#!/usr/bin/env node
// Writes the call truth of a corpus: what a compiler says, or for Ruby and PHP, what its tests call.
//
//   make-truth.js NAME|path/to/spec.json CORPUS_DIR OUT.json.gz
//
// Needs `go` on PATH for Go and a JDK 17+ for Java; toolchains.js has the other languages.
// The spec's "oracle" field lists the libraries
// that the compiler should see ("npm" or "apt"); they stay in the cache, outside the corpus.
// Each oracle returns {units, calls, neutral, unresolved}, where `unresolved` holds
// [caller, name] for call sites that the compiler could not resolve.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { cached, digest, loadSpec, sourceFiles, unpackDebs } from '../corpus.js';
import { unitIndex } from '../score-calls.js';
import { pairsFromPlaces } from './places.js';
import { BY_PLACES, BY_RUNNING } from './toolchains.js';
import { analyse } from './typescript.js';

const HERE = path.dirname(fileURLToPath(import.meta.url));
const TYPESCRIPT = 'typescript@5.9.3';

const run = (command, args, options) =>
  execFileSync(command, args, {
    encoding: 'utf8',
    maxBuffer: 1 << 30,
    stdio: ['ignore', 'pipe', 'inherit'],
    ...options,
  });
const libraries = (names, fill) =>
  cached(`libs-${createHash('sha256').update(names.join()).digest('hex').slice(0, 16)}`, fill);
const npmLibraries = (names) =>
  libraries(names, (dir) =>
    run('npm', [
      'install',
      '--prefix',
      dir,
      '--silent',
      '--ignore-scripts',
      '--legacy-peer-deps',
      '--no-audit',
      ...names,
    ]),
  );
const aptLibraries = (names) => libraries(names, (dir) => unpackDebs(names, dir));

const oracles = {
  typescript(dir, { npm = [] }) {
    const ts = createRequire(path.join(npmLibraries([TYPESCRIPT]), 'index.js'))('typescript');
    const files = sourceFiles(dir).filter((file) => /\.[cm]?tsx?$/.test(file));
    return analyse(ts, dir, files, npmLibraries(npm.length ? npm : [TYPESCRIPT]));
  },
  go(dir, { apt = [] }) {
    const gopath = path.join(aptLibraries(apt), 'usr/share/gocode');
    const env = { ...process.env, GO111MODULE: 'off', CGO_ENABLED: '0', GOTOOLCHAIN: 'local', GOPATH: gopath };
    return JSON.parse(run('go', ['run', path.join(HERE, 'go/main.go'), dir], { env }));
  },
  java(dir, { apt = [] }) {
    const classpath = aptLibraries(apt);
    const jars = fs
      .readdirSync(classpath, { recursive: true })
      .filter((f) => f.endsWith('.jar'))
      .map((f) => path.join(classpath, f))
      .filter((f) => fs.lstatSync(f).isFile());
    return JSON.parse(run('java', [path.join(HERE, 'java/Oracle.java'), dir, jars.join(path.delimiter)]));
  },
};

/** Merges overloads, drops self-edges and duplicates, and makes namesakes of unresolved calls neutral. */
function finish({ units, calls, neutral, unresolved }) {
  const index = unitIndex({ units }).units;
  const namesakes = unresolved.flatMap(([caller, name]) =>
    index.filter((u) => u.short === name).map((u) => [caller, u.id]),
  );
  const seen = new Set();
  const tidy = (pairs) =>
    pairs
      .map((pair) => pair.map((i) => index[i].id))
      .filter(([a, b]) => a !== b && !seen.has(`${a} ${b}`) && seen.add(`${a} ${b}`))
      .sort((p, q) => p[0] - q[0] || p[1] - q[1]);
  return { units, calls: tidy(calls), neutral: tidy([...neutral, ...namesakes]) };
}

const [name, dir, out] = process.argv.slice(2);
if (!out) {
  console.error('usage: make-truth.js NAME|spec.json CORPUS_DIR OUT.json.gz');
  process.exit(2);
}
const { language, oracle: options = {} } = loadSpec(name);
const root = fs.realpathSync(dir);
const truth = BY_RUNNING[language]
  ? { calls: BY_RUNNING[language](root, options).sort() }
  : finish(
      BY_PLACES[language]
        ? pairsFromPlaces(root, sourceFiles(root), BY_PLACES[language](root, options))
        : oracles[language](root, options),
    );
fs.writeFileSync(out, gzipSync(JSON.stringify({ digest: digest(dir), ...truth }), { level: 9 }));
console.log(
  Object.entries(truth)
    .map(([part, { length }]) => `${length} ${part}`)
    .join(', '),
);
