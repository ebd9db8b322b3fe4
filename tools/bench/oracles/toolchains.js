// The oracles that speak of places, by language. Each needs its tools on PATH: see docs/languages/accuracy.md.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { output, scratch } from '../run.js';
import { analyseKotlin } from './kotlin.js';
import { analyseRust } from './rust.js';

const here = (name) => path.join(import.meta.dirname, name);
const json = (command, args) =>
  JSON.parse(execFileSync(command, args, { maxBuffer: 1 << 30, stdio: ['ignore', 'pipe', 'inherit'] }));

const clang = (dir, { flags = [] }) =>
  json('python3', [
    here('clang-calls.py'),
    dir,
    ...flags,
    `-resource-dir=${output('clang', ['-print-resource-dir']).trim()}`,
  ]);

/** The SDK's own compiler builds the oracle, and is the library that it uses, so no package is fetched. */
function roslyn(dir, { symbols = [] }) {
  const newest = (flag, pattern) =>
    path.join(...[...output('dotnet', [flag]).matchAll(pattern)].at(-1).slice(1).reverse());
  const compiler = path.join(newest('--list-sdks', /^(\S+) \[(.*)\]/gm), 'Roslyn/bincore');
  const runtime = newest('--list-runtimes', /^Microsoft\.NETCore\.App (\S+) \[(.*)\]/gm);
  const work = scratch();
  for (const name of ['Microsoft.CodeAnalysis.dll', 'Microsoft.CodeAnalysis.CSharp.dll'])
    fs.copyFileSync(path.join(compiler, name), path.join(work, name));
  const references = [work, runtime].flatMap((folder) =>
    fs.readdirSync(folder).flatMap((name) => (name.endsWith('.dll') ? `-r:${path.join(folder, name)}` : [])),
  );
  fs.copyFileSync(path.join(compiler, 'csc.runtimeconfig.json'), path.join(work, 'Oracle.runtimeconfig.json'));
  const built = path.join(work, 'Oracle.dll');
  execFileSync(
    'dotnet',
    [path.join(compiler, 'csc.dll'), '-nologo', `-out:${built}`, ...references, here('Oracle.cs')],
    { stdio: 'inherit' },
  );
  return json('dotnet', [built, dir, ...symbols]);
}

export const BY_PLACES = { rust: analyseRust, c: clang, cpp: clang, csharp: roslyn, kotlin: analyseKotlin };

/** Runs a corpus's tests in a copy. A test that fails has still made its calls. */
function observe(dir, command, args) {
  const [work, OBSERVED] = [scratch(), path.join(scratch(), 'calls.json')];
  fs.cpSync(dir, work, { recursive: true });
  spawnSync(command, args, { cwd: work, env: { ...process.env, OBSERVED }, stdio: ['ignore', 'inherit', 'inherit'] });
  return JSON.parse(fs.readFileSync(OBSERVED, 'utf8'));
}

/** Each gives `[file, line, name, [file, line]]` for the calls that ran. */
export const BY_RUNNING = {
  ruby: (dir, { tests }) =>
    observe(dir, 'ruby', [
      `-r${here('observe.rb')}`,
      '-Ilib',
      '-Itest',
      '-e',
      'Dir[ARGV.shift].sort.each { require "./#{_1}" }',
      tests,
    ]),
  php: (dir, { tests }) => observe(dir, 'phpunit', ['--no-configuration', '--bootstrap', here('observe.php'), tests]),
};
