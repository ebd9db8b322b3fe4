import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { writeFiles } from '@crg/testkit';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { commitAll, CRG, crg, ENV, git, output, repositoryOf, scratch } from './scratch.js';

const LUA = {
  'tax.lua': 'local M = {}\nfunction M.add(price) return price + 1 end\nreturn M\n',
  'till.lua': 'local tax = require("tax")\nlocal function total() return tax.add(1) end\n',
};
const factorPlugin = (assess, apiVersion = 1) => ({
  'package.json': JSON.stringify({ name: 'mine', version: '1.0.0', type: 'module', oclif: {} }),
  'index.js': `export default { name: 'mine', apiVersion: ${apiVersion}, riskFactors: [{ id: 'mine', assess: ${assess} }] };\n`,
});
const saying = (reason) => `() => ({ value: 1, score: 0.01, reason: '${reason}' })`;

function setUp() {
  const [home, env] = [scratch(), { CRG_PLUGINS_DIR: scratch() }];
  const root = repositoryOf(
    { 'a.js': 'export const a = () => 1;\n', ...LUA },
    { 'a.js': 'export const a = () => 2;\n' },
  );
  const ask = (...args) => JSON.parse(output(root, args, env));
  return {
    home,
    root,
    env,
    ask,
    plugins: (...args) => output(home, ['plugins', ...args], env),
    factor: (id) => ask('detect-changes').changed_functions[0].factors.find((factor) => factor.id === id),
  };
}

test.each(['risk-factor', 'language', 'framework'])('a new %s passes its own test', (kind) => {
  const { home, plugins } = setUp();
  plugins('new', 'mine', '--kind', kind);
  const report = execFileSync(process.execPath, ['--test', '--test-reporter=tap'], {
    cwd: path.join(home, 'mine'),
    encoding: 'utf8',
  });
  expect(report).toMatch(/# pass 2\n# fail 0/);
  expect(crg(home, ['plugins', 'new', 'mine', '--kind', kind]).stderr).toContain('left alone');
});

test('an installed factor outlives its folder, scores in the CLI and the server, and goes when it is removed', async () => {
  const { home, root, env, plugins, factor } = setUp();
  plugins('new', 'length', '--kind', 'risk-factor');
  plugins('install', './length');
  fs.rmSync(path.join(home, 'length'), { recursive: true });
  expect(factor('length')).toMatchObject({ value: 1, reason: '1 line long' });
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CRG, 'serve'], cwd: root, env: { ...ENV, ...env } }),
  );
  expect(
    (await client.callTool({ name: 'detect_changes_tool' }).finally(() => client.close())).content[0].text,
  ).toContain('1 line long');
  plugins('uninstall', 'length');
  expect([factor('length'), JSON.parse(plugins()).plugins]).toEqual([undefined, []]);
});

test('replacing, editing and restoring a language each refresh the index, in workers too', () => {
  const { home, root, ask, plugins } = setUp();
  writeFiles(root, { 'long.lua': '-- padding\n'.repeat(90_000) });
  const calls = () =>
    ask('export')
      .edges.filter(({ kind }) => kind === 'CALLS')
      .map(({ source, target }) => `${source} ${target}`);
  const found = ['till.lua::total tax.lua::M.add'];
  expect(calls()).toEqual(found);
  plugins('new', 'lua', '--kind', 'language');
  plugins('link', 'lua');
  expect(calls()).toEqual(found);
  writeFiles(home, { 'lua/uses.scm': '' });
  expect(calls()).toEqual([]);
  plugins('uninstall', 'lua');
  expect(calls()).toEqual(found);
});

test('a git URL installs, a tarball upgrades, and an upgrade for another API is refused by name', () => {
  const { home, env, plugins, factor } = setUp();
  const source = repositoryOf(factorPlugin(saying('from git')));
  plugins('install', `git+file://${source}`);
  expect(factor('mine').reason).toBe('from git');
  writeFiles(source, factorPlugin(saying('from a tarball')));
  commitAll(source);
  git(source, 'archive', '--prefix=package/', `--output=${path.join(home, 'mine.tgz')}`, 'HEAD');
  plugins('install', 'mine.tgz');
  writeFiles(source, factorPlugin(saying('too new'), 99));
  expect(crg(home, ['plugins', 'install', source], env)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/"mine" is for plugin API 99/),
  });
  expect(factor('mine').reason).toBe('from a tarball');
});

test('a factor that fails is named and trips the gate, and a plugin that is gone can still be removed', () => {
  const { home, root, env, ask, plugins } = setUp();
  writeFiles(path.join(home, 'mine'), factorPlugin(saying('fine')));
  plugins('link', 'mine');
  for (const assess of ["() => { throw new Error('no luck'); }", "() => ({ value: 1, score: 'high', reason: '' })"]) {
    writeFiles(path.join(home, 'mine'), factorPlugin(assess));
    expect(ask('detect-changes').warnings.join()).toContain('mine');
    expect(crg(root, ['detect-changes', '--fail-on', 'critical'], env).status).toBe(3);
  }
  fs.rmSync(path.join(home, 'mine'), { recursive: true });
  expect(crg(root, ['detect-changes'], env).stderr).toContain('crg plugins uninstall mine');
  plugins('uninstall', 'mine');
  expect(ask('detect-changes').warnings).toEqual([]);
});
