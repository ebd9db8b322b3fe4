import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import {
  ENV,
  SLOW,
  editedRepository,
  expectMainJob,
  expectPluginsToWork,
  expectTypedLibrary,
  folderOf,
  run,
} from './support.js';

describe('the tarball, installed into a project', () => {
  const project = folderOf({ 'package.json': '{ "private": true }' });
  const crg = path.join(project, 'node_modules/.bin/crg');
  beforeAll(() => void run(project, ['npm', 'install', process.env.CRG_TARBALL!]), SLOW);

  test('does the main job', () => expectMainJob(crg));
  test('generates, installs, uses and removes plugins', () => expectPluginsToWork(crg));
  test('has a typed library', () => expectTypedLibrary(project, 'crg'));
  test('takes under 120 MB', () => expect(parseInt(run(project, ['du', '-sm', 'node_modules']))).toBeLessThan(120));

  test('reads every built-in language', () => {
    const sources = {
      'a.py': 'def f(): pass',
      'a.ts': 'function f() {}',
      'a.go': 'package a\nfunc f() {}',
      'A.java': 'class A { void f() {} }',
      'a.rs': 'fn f() {}',
      'a.c': 'void f() {}',
      'a.cpp': 'void f() {}',
      'a.cs': 'class A { void f() {} }',
      'a.rb': 'def f\nend',
      'a.php': '<?php function f() {}',
      'a.kt': 'fun f() {}',
      'a.vue': '<script>function f() {}</script>',
    };
    const { nodes } = JSON.parse(run(folderOf(sources), [crg, 'export', '--format', 'json']));
    const files = (nodes as { name: string; file_path: string }[])
      .filter((node) => node.name === 'f')
      .map((node) => node.file_path);
    expect(files.sort()).toEqual(Object.keys(sources).sort());
  });

  test('serves MCP', async () => {
    const client = new Client({ name: 'test', version: '1' });
    await client.connect(
      new StdioClientTransport({ command: crg, args: ['serve'], cwd: editedRepository(), env: ENV as never }),
    );
    try {
      expect(JSON.stringify(await client.callTool({ name: 'detect_changes_tool' }))).toContain('lamp.py::glow');
    } finally {
      await client.close();
    }
  });
});
