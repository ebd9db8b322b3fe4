#!/usr/bin/env node
// Materialises a benchmark corpus as a git repository with one commit.
//
//   corpus.js NAME|path/to/spec.json DIR    build it (DIR must be absent or empty)
//   corpus.js --digest DIR                  print the digest that truth files record
//
// A spec (corpora/NAME.json) names one origin; nothing is installed or run:
//   "npm":       "name@version"              the package tarball
//   "apt":       ["name=version", ...]       Debian binary packages, unpacked together
//   "aptSource": "name=version"              upstream tarball of a Debian source package
// and may add:
//   "root":  folder of the unpacked origin that becomes the repository root
//   "keep":  globs to copy (default: everything);  "drop": globs to leave out
//   "files": {path: text} of small files to add, such as a missing go.mod
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const SELF = fileURLToPath(import.meta.url);
const CACHE = path.join(os.tmpdir(), 'crg-bench-cache');
const SOURCE_FILE = /\.([cm]?[jt]sx?|go|java|py|rs|[ch]|cc|cs|kt|rb|php)$/;

const run = (command, args, cwd, env = process.env) =>
  execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 28 });

/** Regular files under dir as sorted relative paths; `skip` prunes entries by name. */
function listFiles(dir, skip, prefix = '') {
  return fs
    .readdirSync(path.join(dir, prefix), { withFileTypes: true })
    .flatMap((entry) => {
      if (skip(entry.name)) return [];
      if (entry.isDirectory()) return listFiles(dir, skip, `${prefix}${entry.name}/`);
      return entry.isFile() ? [prefix + entry.name] : [];
    })
    .sort();
}

/** Source files of a corpus. Dot folders are skipped because tools keep their indexes there. */
export const sourceFiles = (dir) =>
  listFiles(dir, (name) => name.startsWith('.') || name === 'node_modules').filter((f) => SOURCE_FILE.test(f));

/** SHA-256 over the path and content of every source file. */
export function digest(dir) {
  const hash = createHash('sha256');
  for (const file of sourceFiles(dir)) {
    hash
      .update(`${file}\0`)
      .update(fs.readFileSync(path.join(dir, file)))
      .update('\0');
  }
  return hash.digest('hex');
}

export function loadSpec(nameOrPath) {
  const file = nameOrPath.endsWith('.json')
    ? nameOrPath
    : path.join(path.dirname(SELF), 'corpora', `${nameOrPath}.json`);
  if (!fs.existsSync(file)) throw new Error(`no such corpus spec: ${file}`);
  return JSON.parse(fs.readFileSync(file, 'utf8'));
}

/** The cache folder for `key`, filled on first use; an interrupted fill is never reused. */
export function cached(key, fill) {
  const dir = path.join(CACHE, key.replace(/[^\w.+-]/g, '_'));
  if (fs.existsSync(dir)) return dir;
  fs.mkdirSync(CACHE, { recursive: true });
  const work = fs.mkdtempSync(path.join(CACHE, 'partial-'));
  try {
    fs.chmodSync(work, 0o755);
    fill(work);
    if (!fs.existsSync(dir)) fs.renameSync(work, dir);
  } finally {
    fs.rmSync(work, { recursive: true, force: true });
  }
  return dir;
}

/** Runs apt-get on a private copy of the machine's sources, with deb-src turned on. */
function aptGet(args, cwd) {
  const options = (dir) =>
    [
      'Dir::Etc::SourceList=/dev/null',
      `Dir::Etc::SourceParts=${dir}/sources`,
      `Dir::State::Lists=${dir}/lists`,
      `Dir::Cache=${dir}/cache`,
      'Acquire::Languages=none',
    ].flatMap((option) => ['-o', option]);
  // Keyed by day, so that package lists never go stale for long.
  const state = cached(`apt-lists-${new Date().toISOString().slice(0, 10)}`, (dir) => {
    for (const sub of ['sources', 'lists/partial', 'cache']) fs.mkdirSync(path.join(dir, sub), { recursive: true });
    const parts = '/etc/apt/sources.list.d';
    const lists = ['/etc/apt/sources.list', ...fs.readdirSync(parts).map((f) => path.join(parts, f))];
    for (const list of lists.filter((f) => /\.(list|sources)$/.test(f) && fs.existsSync(f))) {
      const text = fs
        .readFileSync(list, 'utf8')
        .replace(/^Types:.*$/gm, 'Types: deb deb-src')
        .replace(/^deb\s+(.*)$/gm, 'deb $1\ndeb-src $1');
      fs.writeFileSync(path.join(dir, 'sources', path.basename(list)), text);
    }
    run('apt-get', [...options(dir), 'update']);
  });
  run('apt-get', [...options(state), ...args], cwd);
}

/** Unpacks Debian binary packages into dir. */
export function unpackDebs(packages, dir) {
  for (const name of packages) {
    const download = cached(`deb-${name}`, (work) => aptGet(['download', name], work));
    run('dpkg', ['-x', path.join(download, fs.readdirSync(download)[0]), dir]);
  }
}

/** Unpacks the spec's origin into dir and returns its top folder. */
function unpack(spec, dir) {
  if (spec.apt) {
    unpackDebs([spec.apt].flat(), dir);
    return dir;
  }
  if (!spec.npm && !spec.aptSource) throw new Error('a spec needs "npm", "apt" or "aptSource"');
  const download = spec.npm
    ? cached(`npm-${spec.npm}`, (work) => run('npm', ['pack', '--ignore-scripts', spec.npm], work))
    : cached(`src-${spec.aptSource}`, (work) => aptGet(['source', '--download-only', spec.aptSource], work));
  const tarballs = fs.readdirSync(download).filter((f) => /\.(tgz|tar\.\w+)$/.test(f));
  const tarball = tarballs.find((f) => f.includes('.orig.tar.')) ?? tarballs[0];
  run('tar', ['--no-same-owner', '-xf', path.join(download, tarball), '-C', dir]);
  const top = fs.readdirSync(dir);
  return top.length === 1 ? path.join(dir, top[0]) : dir;
}

/** A predicate for a list of globs: `*` stays inside one folder, `**` crosses folders. */
function matcher(globs) {
  const wildcards = { '**/': '(.*/)?', '**': '.*', '*': '[^/]*' };
  const patterns = globs.map(
    (glob) => new RegExp(`^${glob.replace(/\*\*\/|\*\*|\*|[^\w/]/g, (token) => wildcards[token] ?? `\\${token}`)}$`),
  );
  return (file) => patterns.some((pattern) => pattern.test(file));
}

/** Commits with a fixed author and date, and without the user's git settings. */
export function commit(dir) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([key]) => !key.startsWith('GIT_')));
  Object.assign(env, { GIT_CONFIG_GLOBAL: os.devNull, GIT_CONFIG_NOSYSTEM: '1' });
  for (const role of ['AUTHOR', 'COMMITTER']) {
    env[`GIT_${role}_NAME`] = 'bench';
    env[`GIT_${role}_EMAIL`] = 'bench@example.com';
    env[`GIT_${role}_DATE`] = '2024-01-01T00:00:00Z';
  }
  for (const args of [
    ['init', '-q', '-b', 'main'],
    ['add', '-Af'],
    ['commit', '-qm', 'Corpus'],
  ])
    run('git', args, dir, env);
}

export function materialise(spec, dir) {
  if (fs.existsSync(dir) && fs.readdirSync(dir).length) throw new Error(`${dir} is not empty`);
  const work = fs.mkdtempSync(path.join(os.tmpdir(), 'crg-corpus-'));
  const write = (file, content) => {
    fs.mkdirSync(path.dirname(path.join(dir, file)), { recursive: true });
    fs.writeFileSync(path.join(dir, file), content);
  };
  try {
    const root = path.join(unpack(spec, work), spec.root ?? '');
    const [keep, drop] = [matcher(spec.keep ?? ['**']), matcher(spec.drop ?? [])];
    const files = listFiles(root, (name) => name === '.git').filter((f) => keep(f) && !drop(f));
    if (!files.length) throw new Error('the spec selects no files');
    for (const file of files) write(file, fs.readFileSync(path.join(root, file)));
    for (const [file, text] of Object.entries(spec.files ?? {})) write(file, text);
  } finally {
    fs.rmSync(work, { recursive: true, force: true });
  }
  commit(dir);
}

/** A cached copy of the corpus, for reading only. */
export const corpusDir = (spec) =>
  cached(`corpus-${createHash('sha256').update(JSON.stringify(spec)).digest('hex').slice(0, 16)}`, (dir) =>
    materialise(spec, dir),
  );

if (process.argv[1] && fs.realpathSync(process.argv[1]) === SELF) {
  const [what, dir] = process.argv.slice(2);
  try {
    if (!dir) throw new Error('usage: corpus.js NAME|spec.json DIR  |  corpus.js --digest DIR');
    if (what !== '--digest') materialise(loadSpec(what), dir);
    console.log(digest(dir));
  } catch (error) {
    console.error(error.message);
    process.exitCode = 2;
  }
}
