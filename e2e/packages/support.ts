import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { scratch } from '../scratch.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const SLOW = 600_000;

export function folderOf(files: Record<string, string> = {}) {
  const dir = scratch();
  for (const [file, text] of Object.entries(files)) fs.writeFileSync(path.join(dir, file), text);
  return dir;
}

const PREBUILDS = folderOf();
const OF_THE_SCRIPT = /^(npm_(?!config_)|npm_config_(local_prefix|loglevel))/;

/** A user's environment: nothing of the npm script that runs the tests, and a home for plugins of its own. */
export const ENV: NodeJS.ProcessEnv = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !OF_THE_SCRIPT.test(name))),
  NODE_OPTIONS: '',
  npm_config_better_sqlite3_local_prebuilds: PREBUILDS,
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_update_notifier: 'false',
  CRG_PLUGINS_DIR: folderOf(),
  XDG_DATA_HOME: folderOf(),
  XDG_CACHE_HOME: folderOf(),
  XDG_CONFIG_HOME: folderOf(),
  GIT_CONFIG_GLOBAL: os.devNull,
  GIT_AUTHOR_NAME: 'test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
};

/** The standard output of a program that must succeed. */
export function run(cwd: string, [command, ...args]: string[], env: NodeJS.ProcessEnv = {}) {
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    cwd,
    env: { ...ENV, ...env },
    encoding: 'utf8',
    timeout: SLOW,
  });
  if (status !== 0)
    throw new Error(`${command} ${args.join(' ')} failed: ${error?.message ?? ''}\n${(stdout + stderr).slice(-4000)}`);
  return stdout;
}

/**
 * Offers the SQLite that a checkout has compiled to later installs, which saves minutes each.
 * Its installer takes a binary from a folder, under the name that it would download.
 */
export function offerSqliteOf(checkout: string) {
  const built = path.join(checkout, 'node_modules/better-sqlite3');
  const { version } = JSON.parse(fs.readFileSync(path.join(built, 'package.json'), 'utf8'));
  const abi = run(built, ['node', '--print', 'process.versions.modules']).trim();
  const archive = `better-sqlite3-v${version}-node-v${abi}-${process.platform}-${process.arch}.tar.gz`;
  run(built, ['tar', '-czf', path.join(PREBUILDS, archive), 'build/Release/better_sqlite3.node']);
}

offerSqliteOf(ROOT);

export function commitAll(dir: string) {
  for (const args of [
    ['init', '-q'],
    ['add', '-A'],
    ['commit', '-qm', 'A step'],
  ])
    run(dir, ['git', ...args]);
  return dir;
}

/** A repository with an edit to `glow` in two languages. There is enough text that a first index starts workers. */
export function editedRepository() {
  const dir = commitAll(
    folderOf({
      'lamp.py': 'def glow():\n    return 1\n',
      'room.py': `from lamp import glow\ndef evening():\n    glow()\n#${' '.repeat(800_000)}`,
      'lamp.ts': 'export const glow = () => 1;\n',
      'room.ts': "import { glow } from './lamp';\nexport const evening = () => glow();\n",
    }),
  );
  for (const file of ['lamp.py', 'lamp.ts'].map((name) => path.join(dir, name))) {
    fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace('1', '2'));
  }
  return dir;
}

export const namesOf = (nodes: { qualified_name: string }[]) => nodes.map((node) => node.qualified_name).sort();

export function expectMainJob(crg: string) {
  const repo = editedRepository();
  expect(namesOf(JSON.parse(run(repo, [crg, 'detect-changes'])).changed_functions)).toEqual([
    'lamp.py::glow',
    'lamp.ts::glow',
  ]);
  expect(namesOf(JSON.parse(run(repo, [crg, 'impact'])).impacted_nodes)).toEqual([
    'room.py::evening',
    'room.ts::evening',
  ]);
  expect(run(repo, [crg, 'review', '--format', 'markdown'])).toContain('glow');
  expect(run(repo, [crg, 'review', '--format', 'html'])).toContain('<script');
  expect(run(repo, [crg, '--help'])).toContain('detect-changes');
}

export function expectPluginsToWork(crg: string) {
  const [home, repo] = [folderOf(), editedRepository()];
  // The built-in Lua makes a symbol of this, and the sample that replaces it does not.
  fs.writeFileSync(path.join(repo, 'door.lua'), 'open = function() return 1 end\nprint(1)\n');
  const answer = () => {
    const { changed_functions: symbols } = JSON.parse(run(repo, [crg, 'detect-changes']));
    return { symbols: symbols.length, factors: symbols[0].factors.length };
  };
  const before = answer();
  for (const kind of ['risk-factor', 'language']) {
    run(home, [crg, 'plugins', 'new', `my-${kind}`, '--kind', kind]);
    run(home, [crg, 'plugins', 'install', `./my-${kind}`]);
  }
  expect(answer()).toEqual({ symbols: before.symbols - 1, factors: before.factors + 1 });
  for (const kind of ['risk-factor', 'language']) run(home, [crg, 'plugins', 'uninstall', `my-${kind}`]);
  expect(answer()).toEqual(before);
}

/** Compiles and runs a strict TypeScript program that uses the library under this name. */
export function expectTypedLibrary(project: string, name: string) {
  fs.writeFileSync(
    path.join(project, 'main.mts'),
    `import { getImpactRadius } from '${name}';
    const { impacted_nodes } = await getImpactRadius({ repoPath: process.argv[2] });
    const names: string[] = impacted_nodes.map((node) => node.qualified_name);
    // @ts-expect-error A score is a number, so the result is not \`any\`.
    impacted_nodes[0].impact_score satisfies string;
    console.log(names.join(' '));`,
  );
  const types = ['--typeRoots', path.join(ROOT, 'node_modules/@types'), '--types', 'node'];
  run(project, [
    'node',
    path.join(ROOT, 'node_modules/typescript/bin/tsc'),
    '--strict',
    '--module',
    'nodenext',
    ...types,
    'main.mts',
  ]);
  expect(run(project, ['node', 'main.mjs', editedRepository()])).toBe('room.py::evening room.ts::evening\n');
}
