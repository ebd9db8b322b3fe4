import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { writeFiles } from '@crg/testkit';
import { extendsOclif, modulesOf } from '../src/plugins/installed.js';

const top = fs.mkdtempSync(path.join(os.tmpdir(), 'crg-cli-'));
afterAll(() => fs.rmSync(top, { recursive: true }));

function pluginOf(manifest, files = {}) {
  const root = fs.mkdtempSync(path.join(top, 'plugin-'));
  writeFiles(root, { 'package.json': `\uFEFF${JSON.stringify(manifest)}`, ...files });
  return { name: 'mine', root };
}

test.each([
  [{}, 'index.js'],
  [{ main: 'main.js' }, 'main.js'],
  [{ main: 'main.js', exports: { '.': { types: './a.d.ts', import: './a.js' } } }, 'a.js'],
])('the main module of %j is %s', (manifest, file) => {
  const plugin = pluginOf(manifest);
  expect(modulesOf(plugin).map((url) => fileURLToPath(url.href))).toEqual([path.join(plugin.root, file)]);
});

test("a module's URL changes with the plugin's own files only", () => {
  const plugin = pluginOf({}, { 'index.js': '' });
  const before = String(modulesOf(plugin));
  writeFiles(plugin.root, { 'node_modules/a/index.js': '' });
  expect(String(modulesOf(plugin))).toBe(before);
  writeFiles(plugin.root, { 'queries/calls.scm': '' });
  expect(String(modulesOf(plugin))).not.toBe(before);
});

test('only commands and hooks take the quick path away, and they need no main module', () => {
  const hooked = pluginOf({ oclif: { hooks: { init: './init.js' } } });
  expect([hooked, pluginOf({ oclif: {} }), { root: path.join(top, 'gone') }].map(extendsOclif)).toEqual([
    true,
    false,
    false,
  ]);
  expect(modulesOf(hooked)).toEqual([]);
});

test('a plugin that is gone says how to remove it', () => {
  expect(() => modulesOf({ name: 'mine', root: path.join(top, 'gone') })).toThrow('crg plugins uninstall mine');
});
