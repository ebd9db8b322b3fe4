import { withRepository } from '../../preset/src/testkit.js';
import { signatureIn } from '../src/change/signatures.js';

const ask = (files, change, use, config?) => withRepository([], { files, change, config }, use);
const reportOn = (files, change, options = {}, config?) =>
  ask(files, change, (repository) => repository.detectChanges({ base: 'HEAD', ...options }), config);
const placesOf = (uses) => uses.flatMap(({ sites }) => sites.map(({ file_path, line }) => `${file_path}:${line}`));
const manifest = (dependencies, devDependencies = {}) => ({
  'package.json': JSON.stringify({ dependencies, devDependencies }),
});

describe('unknowns', () => {
  const USER = { 'a.js': "import ms from 'ms';\nexport const wait = () => ms(1);" };

  test.each([
    ['a file that nothing reads', { 'data/a.dat': '1' }, { 'data/a.dat': '2' }, ['data/a.dat']],
    [
      'prose and settings',
      { 'a.txt': '' },
      { 'README.MD': '', LICENSE: '', '.github/workflows/a.yml': '', 'docs/a.png': '' },
      [],
    ],
    [
      'data that code imports',
      { 'a.js': "import a from './a.json';\nexport const b = a;", 'a.json': '1' },
      { 'a.json': '2' },
      [],
    ],
    ['a minor upgrade of a package in use', { ...USER, ...manifest({ ms: '^2.0.0' }) }, manifest({ ms: '^2.1.0' }), []],
    [
      'a range whose upper bound moves to the end',
      { ...USER, ...manifest({ ms: '<3 >=2.0' }) },
      manifest({ ms: '>=2.1 <3' }),
      [],
    ],
    ['a major one', { ...USER, ...manifest({ ms: '^2.0.0' }) }, manifest({ ms: '^3.0.0' }), ['package.json']],
    ['an upgrade with no known user', manifest({ ms: '2.0.0' }), manifest({ ms: '2.0.1' }), ['package.json']],
    ['an upgrade of a tool', manifest({}, { eslint: '8' }), manifest({}, { eslint: '9' }), []],
    ['a broken manifest', manifest({}), { 'package.json': '{' }, ['package.json']],
    ['a new syntax error', { 'a.js': 'f();' }, { 'a.js': 'f(;' }, ['a.js']],
    [
      'what a stray import may mean',
      { 'a.js': "import { b } from '~x/lib/b';\nb();", 'lib/b.js': 'f();' },
      { 'lib/b.js': 'g();' },
      ['lib/b.js'],
    ],
    [
      'what an alias does lead to, and passes on from nowhere known',
      {
        'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./*"] } } }',
        'a.ts': "import { screen } from '@/lib/b';\nscreen.show();",
        'lib/b.ts': 'export { screen };\nf();',
      },
      { 'lib/b.ts': 'export { screen };\ng();' },
      [],
    ],
    [
      'the namesake of a declared package',
      { ...USER, ...manifest({ ms: '2' }), 'lib/ms.js': 'f();' },
      { 'lib/ms.js': 'g();' },
      [],
    ],
    [
      'the namesake of a standard one',
      { 'a.py': 'import json\njson.loads', 'lib/json.py': 'f()' },
      { 'lib/json.py': 'g()' },
      [],
    ],
  ])('%s', async (_, files, change, expected) => {
    const { unknowns, verdict, gate, summary } = await reportOn(files, change, { failOn: 'unknown' });
    expect(unknowns.map(({ file_path }) => file_path)).toEqual(expected);
    expect([verdict, gate.tripped]).toEqual(expected.length > 0 ? ['unknown', true] : ['low', false]);
    expect(summary).toMatch(expected.length > 0 ? /^Unknown/ : /^Risk low/);
  });

  test('a setting makes more files inert', async () => {
    expect((await reportOn({ 'a.dat': '1' }, { 'a.dat': '2' }, {}, { inert_globs: ['*.dat'] })).verdict).toBe('low');
  });
});

describe('routes', () => {
  const app = (lines) => ({
    'app.js': `import express from 'express';\nexport const app = express();\nfunction show() {}\n${lines}`,
  });
  const request = (path) =>
    `import request from 'supertest';\nimport { app } from './app.js';\ntest('a', () => request(app).get('${path}'));`;
  const files = { ...app("app.get('/boats/:id', show);"), 'a.test.js': request('/boats/1') };

  test('a moved route breaks its requests, and is an API change', async () => {
    const report = await reportOn(files, app("app.get('/ships/:id', show);"));
    expect(placesOf(report.breaking_changes)).toEqual(['a.test.js:3']);
    expect(report.api_changes).toMatchObject([{ before: 'GET /boats/{id}', after: 'GET /ships/{id}' }]);
    expect(report.summary).toMatch(/^Broken: 1 broken use\./);
  });

  test('a renamed parameter changes nothing', async () => {
    const report = await reportOn(files, app("app.get('/boats/:number', show);"));
    expect([...report.breaking_changes, ...report.api_changes]).toEqual([]);
  });

  test('a handler that is registered in another way leaves only a doubt', async () => {
    const report = await reportOn(files, app('register(app, { show });'));
    expect([report.breaking_changes, report.api_changes, placesOf(report.doubtful_uses)]).toEqual([
      [],
      [],
      ['a.test.js:3'],
    ]);
  });

  test("another test's own route is no contract", async () => {
    const own = {
      'b.test.js': "import express from 'express';\ntest('b', () => express().get('/boats/:id', () => {}));",
    };
    const user = { 'a.test.js': "test('a', () => fetch('/boats/1'));" };
    const report = await reportOn({ ...own, ...user }, { 'b.test.js': null });
    expect(report.breaking_changes).toEqual([]);
  });

  test('a new test may show that a route is gone', async () => {
    const report = await reportOn(files, { ...app(''), 'a.test.js': null, 'gone.test.js': request('/boats/2') });
    expect([report.breaking_changes, placesOf(report.doubtful_uses)]).toEqual([[], ['gone.test.js:3']]);
  });

  test.each([
    [['api', 'high'], 'api,high', true],
    ['High, breaking', 'high,breaking', false],
    [['none', 'unknown'], 'unknown', false],
  ])('the gates %j', async (failOn, joined, tripped) => {
    const { gate } = await reportOn(files, { ...app(''), 'a.test.js': null }, { failOn });
    expect(gate).toMatchObject({ fail_on: joined, tripped });
  });
});

test('a deleted file breaks its import', async () => {
  const report = await reportOn(
    { 'a.js': "import a from './a.json';\nexport const b = a;", 'a.json': '1' },
    { 'a.json': null },
  );
  expect(placesOf(report.breaking_changes)).toEqual(['a.js:2']);
});

test.each([
  [
    'f',
    '@route("/a:b")\ndef f(\n    a: int,  # why\n    b={1: 2},\n) -> int:\n    pass',
    '@route("/a:b") def f(a: int, b={1: 2}) -> int',
  ],
  ['f', 'export function f(a): { b: 1 } {\n}', 'export function f(a): { b: 1 }'],
  ['f', 'export const f = async (a = () => 1) => a;', 'export const f = async (a = () => 1)'],
  [
    'f',
    '@Override\npublic int f(int a)\n    throws IOException {}',
    '@Override public int f(int a) throws IOException',
  ],
  ['F', 'func (t *T) F(a int) (int, error) {\n}', 'func (t *T) F(a int) (int, error)'],
  ['f', 'def f(a, b: 1)\n  a\nend', 'def f(a, b: 1)'],
])('the signature of %s in %j', (name, text, signature) => {
  expect(signatureIn(text, { name, lineStart: 1, lineEnd: 99 })).toBe(signature);
});
