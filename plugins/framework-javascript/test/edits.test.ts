import fs from 'node:fs';
import path from 'node:path';
import { withRepository } from '../../../packages/preset/src/testkit.js';

const write = (repository, file, text) => fs.writeFileSync(path.join(repository.root, file), text);
const names = async (repository) => (await repository.routes()).routes.map(({ name }) => name);

test('a global prefix that changes in one file renames the routes of another', async () => {
  const main = (prefix) => `import { NestFactory } from '@nestjs/core';
    const app = await NestFactory.create(App);
    app.setGlobalPrefix('${prefix}');`;
  const app = `import { Controller, Get, Module } from '@nestjs/common';
    @Controller('keys') class Keys { @Get() list() {} }
    @Module({ controllers: [Keys] }) export class App {}`;
  await withRepository([], { files: { 'main.ts': main('api'), 'app.ts': app } }, async (repository) => {
    expect(await names(repository)).toEqual(['GET /api/keys']);
    write(repository, 'main.ts', main('rest/v2'));
    expect(await names(repository)).toEqual(['GET /rest/v2/keys']);
  });
});

test('an import follows an edited alias, and a new file in another letter case', async () => {
  const config = (folder) => `export default { resolve: { alias: { '@': '/${folder}' } } };`;
  const G = 'export function g() {}';
  const files = {
    'vite.config.js': config('one'),
    'one/g.js': G,
    'two/h.js': G,
    'a.js': "import { g } from '@/g';\ng();",
  };
  await withRepository([], { files }, async (repository) => {
    const called = async () =>
      (await repository.export()).edges.filter(({ kind }) => kind === 'CALLS').map(({ target }) => target);
    expect(await called()).toEqual(['one/g.js::g']);
    write(repository, 'vite.config.js', config('two'));
    expect(await called()).toEqual([]);
    write(repository, 'two/G.js', G);
    expect(await called()).toEqual(['two/G.js::g']);
  });
});

test("what a set-up file's hook calls is reached by the tests of its package alone", async () => {
  const files = {
    'a/package.json': '{ "jest": { "setupFilesAfterEnv": ["./test/setup.js"] } }',
    'a/seed.js': 'exports.seed = () => 1;',
    'a/test/setup.js': "const { seed } = require('../seed');\nbeforeEach(() => seed());",
    'a/test/one.test.js': "test('one', () => {});",
    'b/two.test.js': "test('two', () => {});",
  };
  await withRepository([], { files }, async (repository) => {
    write(repository, 'a/seed.js', 'exports.seed = () => 22;');
    expect((await repository.tests()).test_files).toEqual(['a/test/one.test.js']);
  });
});

test('a damaged tsconfig is named in warnings', async () => {
  await withRepository([], { files: { 'tsconfig.json': '{ "a": 1\n "b": 2 }', 'a.ts': '' } }, async (repository) => {
    expect((await repository.deadCode()).warnings.join()).toMatch(/tsconfig\.json.*line 2/);
  });
});
