import fs from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ENV, ROOT, SLOW, commitAll, editedRepository, expectMainJob, expectTypedLibrary, folderOf, run } from './support.js';

/** A repository of the checkout as it is now, with nothing built. */
function gitUrl() {
  const dir = folderOf();
  for (const file of run(ROOT, ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard']).split('\0')) {
    if (file && fs.existsSync(path.join(ROOT, file))) fs.cpSync(path.join(ROOT, file), path.join(dir, file));
  }
  return `git+file://${commitAll(dir)}`;
}

function tarball() {
  const dir = folderOf();
  run(ROOT, ['npm', 'pack', '--pack-destination', dir]);
  return path.join(dir, fs.readdirSync(dir)[0]);
}

function expectPluginsToWork(crg: string) {
  const [home, repo] = [folderOf(), editedRepository()];
  fs.writeFileSync(path.join(repo, 'door.lua'), 'function open() return 1 end\n');
  const answer = () => {
    const { changed_functions: symbols } = JSON.parse(run(repo, [crg, 'detect-changes']));
    return { symbols: symbols.length, factors: symbols[0].factors.length };
  };
  const before = answer();
  for (const kind of ['risk-factor', 'language']) {
    run(home, [crg, 'plugins', 'new', `my-${kind}`, '--kind', kind]);
    run(home, [crg, 'plugins', 'install', `./my-${kind}`]);
  }
  expect(answer()).toEqual({ symbols: before.symbols + 1, factors: before.factors + 1 });
  for (const kind of ['risk-factor', 'language']) run(home, [crg, 'plugins', 'uninstall', `my-${kind}`]);
  expect(answer()).toEqual(before);
}

describe('the tarball, installed into a project', () => {
  const project = folderOf({ 'package.json': '{ "private": true }' });
  const crg = path.join(project, 'node_modules/.bin/crg');
  beforeAll(() => void run(project, ['npm', 'install', tarball()]), SLOW);

  test('does the main job', () => expectMainJob(crg));
  test('generates, installs, uses and removes plugins', () => expectPluginsToWork(crg));
  test('has a typed library', () => expectTypedLibrary(project, 'crg'));
  test('takes under 120 MB', () => expect(parseInt(run(project, ['du', '-sm', 'node_modules']))).toBeLessThan(120));

  test('reads every built-in language', () => {
    const sources = {
      'a.py': 'def f(): pass', 'a.ts': 'function f() {}', 'a.go': 'package a\nfunc f() {}', 'A.java': 'class A { void f() {} }',
      'a.rs': 'fn f() {}', 'a.c': 'void f() {}', 'a.cpp': 'void f() {}', 'a.cs': 'class A { void f() {} }', 'a.rb': 'def f\nend',
      'a.php': '<?php function f() {}', 'a.kt': 'fun f() {}', 'a.vue': '<script>function f() {}</script>',
    };
    const { nodes } = JSON.parse(run(folderOf(sources), [crg, 'export', '--format', 'json']));
    const files = (nodes as { name: string; file_path: string }[]).filter((node) => node.name === 'f').map((node) => node.file_path);
    expect(files.sort()).toEqual(Object.keys(sources).sort());
  });

  test('serves MCP', async () => {
    const client = new Client({ name: 'test', version: '1' });
    await client.connect(new StdioClientTransport({ command: crg, args: ['serve'], cwd: editedRepository(), env: ENV as never }));
    try {
      expect(JSON.stringify(await client.callTool({ name: 'detect_changes_tool' }))).toContain('lamp.py::glow');
    } finally {
      await client.close();
    }
  });
});

describe('a git URL, installed globally', () => {
  const prefix = folderOf();
  const crg = path.join(prefix, 'bin/crg');
  beforeAll(() => void run(prefix, ['npm', 'install', '--global', gitUrl()], { npm_config_prefix: prefix }), SLOW);

  test('does the main job', () => expectMainJob(crg));
  test('generates, installs, uses and removes plugins', () => expectPluginsToWork(crg));
});
