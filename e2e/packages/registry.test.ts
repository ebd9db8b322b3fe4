import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { ENV, ROOT, SLOW, editedRepository, expectMainJob, expectTypedLibrary, folderOf, run } from './support.js';

/** The last release that runs on Node.js 20. */
const VERDACCIO = 'verdaccio@6.8.0';

const SERVER = `
  const config = { storage: './storage', self_path: './', configPath: './config.yaml', max_body_size: '100mb', log: { level: 'fatal' },
    web: { enable: false }, uplinks: {}, packages: { '@crg/*': { access: '$all', publish: '$all' } } };
  require('verdaccio').runServer(config).then((server) => server.listen(0, '127.0.0.1', () => process.send(server.address().port)));`;

const PLUGIN = {
  'package.json': JSON.stringify({
    name: '@crg/risk-sample',
    version: '1.0.0',
    type: 'module',
    main: 'index.js',
    oclif: {},
    dependencies: { '@crg/core': '*' },
  }),
  'index.js': `import { PLUGIN_API_VERSION } from '@crg/core';
    const factor = { id: 'sample', assess: () => ({ value: 1, score: 0.01, reason: 'from the registry' }) };
    export default { name: '@crg/risk-sample', apiVersion: PLUGIN_API_VERSION, riskFactors: [factor] };`,
};

const project = folderOf({ 'package.json': '{ "private": true }' });
const crg = path.join(project, 'node_modules/.bin/crg');
let server: ChildProcess | undefined;
/** Sends the @crg scope, and only that, to the local registry. */
let scoped: NodeJS.ProcessEnv;

beforeAll(async () => {
  const home = folderOf({ 'package.json': '{ "private": true }', 'server.cjs': SERVER });
  run(home, ['npm', 'install', '--ignore-scripts', VERDACCIO]);
  server = spawn('node', ['server.cjs'], { cwd: home, env: ENV, stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
  const ended = once(server, 'exit').then(() => Promise.reject(new Error('verdaccio ended')));
  const [port] = await Promise.race([once(server, 'message'), ended]);
  const globalConfig = run(home, ['npm', 'config', 'get', 'globalconfig']).trim();
  const inherited = fs.existsSync(globalConfig) ? fs.readFileSync(globalConfig, 'utf8') : '';
  // npm will not publish without a token, though this registry asks for none.
  const settings = [inherited, `@crg:registry=http://127.0.0.1:${port}/`, `//127.0.0.1:${port}/:_authToken=none`];
  fs.writeFileSync(path.join(home, 'npmrc'), settings.join('\n'));
  scoped = { npm_config_globalconfig: path.join(home, 'npmrc') };
  expect(run(home, ['npm', 'config', 'get', '@crg:registry'], scoped)).toContain(`127.0.0.1:${port}`);
  run(ROOT, ['npm', 'run', 'publish:workspaces', '--', `--registry=http://127.0.0.1:${port}/`], scoped);
  run(folderOf(PLUGIN), ['npm', 'publish', `--registry=http://127.0.0.1:${port}/`], scoped);
  run(project, ['npm', 'install', '@crg/cli', '@crg/preset', '@crg/mcp', '@crg/testkit'], scoped);
}, SLOW);

afterAll(() => server?.kill());

test('the published command does the main job', () => expectMainJob(crg));

test('the published libraries work unbundled, with their types', () => {
  expectTypedLibrary(project, '@crg/preset');
  const names = fs.readdirSync(path.join(project, 'node_modules/@crg')).map((name) => `@crg/${name}`);
  expect(names).toHaveLength(['packages', 'plugins'].flatMap((group) => fs.readdirSync(path.join(ROOT, group))).length);
  run(project, [
    'node',
    '--input-type=module',
    '-e',
    `for (const name of ${JSON.stringify(names)}) await import(name);`,
  ]);
});

test('a plugin is installed from the registry, used and removed', () => {
  const repo = editedRepository();
  run(repo, [crg, 'plugins', 'install', '@crg/risk-sample'], scoped);
  expect(run(repo, [crg, 'detect-changes'])).toContain('from the registry');
  run(repo, [crg, 'plugins', 'uninstall', '@crg/risk-sample'], scoped);
  expect(run(repo, [crg, 'detect-changes'])).not.toContain('from the registry');
});
