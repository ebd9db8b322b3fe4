import fs from 'node:fs';
import path from 'node:path';
import { writeFiles } from '@crg/testkit';
import { crg, output, repositoryOf, scratch } from './scratch.js';

const OCLIF = new URL('../node_modules/@oclif/core/lib/index.js', import.meta.url);
const HOOKS = ['init', 'prerun', 'postrun'];
const PLUGIN = {
  'package.json': JSON.stringify({
    name: 'greeter',
    version: '1.0.0',
    type: 'module',
    oclif: { commands: './commands', hooks: Object.fromEntries(HOOKS.map((name) => [name, `./${name}.js`])) },
  }),
  'commands/greet/warmly.js': `import { Command, Flags } from '${OCLIF}';
    export default class extends Command {
      static summary = 'Says hello.';
      static flags = { name: Flags.string() };
      async run() {
        this.log('Hello, ' + (await this.parse()).flags.name);
        this.exit(7);
      }
    }`,
  ...Object.fromEntries(
    HOOKS.map((name) => [
      `${name}.js`,
      `export default ({ id, Command }) => console.error('${name}', id ?? Command.id);`,
    ]),
  ),
};

const root = repositoryOf({ 'a.py': 'def a(): pass\ndef b(): a()\n' }, { 'a.py': 'def b(): a()\n' });
const env = { CRG_PLUGINS_DIR: scratch(), CRG_DATA_DIR: scratch() };

beforeAll(() => {
  const folder = scratch();
  writeFiles(folder, PLUGIN);
  output(root, ['plugins', 'install', folder], env);
});

test("an installed plugin's command runs, and is in the help", () => {
  expect(crg(root, ['greet', 'warmly', '--name', 'world'], env)).toMatchObject({
    status: 7,
    stdout: 'Hello, world\n',
    stderr: 'init greet:warmly\nprerun greet:warmly\n',
  });
  expect(output(root, ['greet', '--help'], env)).toContain('Says hello.');
});

test("its hooks run around crg's own commands, whose index stays where it was asked for", () => {
  expect(crg(root, ['build'], env).stderr).toBe('init build\nprerun build\npostrun build\n');
  expect(fs.readdirSync(env.CRG_DATA_DIR)).not.toEqual([]);
  expect(fs.existsSync(path.join(root, '.crg'))).toBe(false);
});

test.each([
  ['impact a.py --depth 1', 0],
  ['search b', 0],
  ['detect-changes --fail-on breaking', 3],
  ['impact --dept 1', 2],
  ['query callers_of a.py::b', 0],
  ['review --base nowhere', expect.any(Number)],
])('"%s" answers through oclif as on the quick path', (line, status) => {
  const quick = crg(root, line.split(' '), { CRG_DATA_DIR: env.CRG_DATA_DIR });
  const hooked = crg(root, line.split(' '), env);
  expect(quick.status).toEqual(status);
  expect(hooked).toMatchObject({ status: quick.status, stdout: quick.stdout });
  expect(hooked.stderr).toMatch(/^init /);
  expect(hooked.stderr.replace(/^(init|prerun|postrun) .*\n/gm, '')).toBe(quick.stderr);
});

test('a hook that ends every command does not stop the removal of its plugin', () => {
  writeFiles(env.CRG_PLUGINS_DIR, { 'node_modules/greeter/init.js': 'process.exit(9);' });
  expect(crg(root, ['status'], env).status).toBe(9);
  output(root, ['plugins', 'uninstall', 'greeter'], env);
  expect(crg(root, ['status'], env)).toMatchObject({ status: 0, stderr: '' });
});
