import fs from 'node:fs';
import path from 'node:path';
import { neighbours } from '../src/index.js';
import { open, Repo, scratch } from './support.js';

beforeEach(() => (process.env.CRG_HOME = scratch()));
afterEach(() => delete process.env.CRG_HOME);

const sitesOf = ({ breaking_changes }) =>
  breaking_changes.flatMap(({ sites }) =>
    sites.map(({ repository, file_path, line }) => `${repository} ${file_path}:${line}`),
  );
const abroad = ({ impacted_nodes }) =>
  impacted_nodes
    .filter(({ repository }) => repository)
    .map(({ name, impact_score, depth }) => [name, impact_score, depth]);

async function pair(library, change, user) {
  const other = Repo.of(user);
  await (await neighbours()).register(other.root, 'app');
  return open(Repo.of(library).write(change));
}

test.each([
  [
    'npm',
    { 'package.json': '{"name": "money", "main": "src/index.ts"}', 'lib/x.ts': '' },
    ['src/index.ts', 'export function round(n: number) {}\n', 'n: number', 'n: number, places: number'],
    { 'package.json': '{"dependencies": {"money": "file:../lib"}}' },
    ['use.ts', "import { round } from 'money';\nfunction pay() { round(1); }\nfunction buy() { pay(); }\n"],
  ],
  [
    'Python',
    { 'pyproject.toml': '[project]\nname = "money"\n' },
    ['src/money/__init__.py', 'def round(n): pass\n', '(n)', '(n, places)'],
    {},
    ['use.py', 'from money import round\ndef pay(): round(1)\ndef buy(): pay()\n'],
  ],
  [
    'Go',
    { 'go.mod': 'module example.com/money\n' },
    ['m.go', 'package money\nfunc Round(n int) {}\n', 'n int', 'n, places int'],
    { 'go.mod': 'module example.com/app\nreplace example.com/money => ../money\n' },
    ['use.go', 'package app; import "example.com/money"\nfunc pay() { money.Round(1) }\nfunc buy() { pay() }\n'],
  ],
])(
  'a change to a package breaks and reaches its %s importers',
  async (_, manifest, [file, text, from, to], own, [path_, use]) => {
    const repository = await pair(
      { ...manifest, [file]: text },
      { [file]: text.replace(from, to) },
      { ...own, [path_]: use },
    );
    const found = await repository.detectChanges({ with: ['app'], failOn: 'breaking' });
    expect([found.verdict, found.gate.tripped, sitesOf(found)]).toEqual(['broken', true, [`app ${path_}:2`]]);
    expect(abroad(await repository.impact({ with: ['app'] }))).toEqual([
      ['pay', 0.5, 1],
      ['buy', 0.25, 2],
    ]);
  },
);

test('hops here count there, a deleted symbol keeps its users, and a report quotes the other checkout', async () => {
  const library = { 'money.py': 'def inner(): return 1\ndef outer(): inner()\ndef old(): pass\n' };
  const user = { 'use.py': 'import money\ndef pay(): money.outer()\ndef buy(): pay()\ndef late(): money.old()\n' };
  const repository = await pair(library, { 'money.py': 'def inner(): return 2\ndef outer(): inner()\n' }, user);
  expect(abroad(await repository.impact({ with: ['app'] }))).toEqual([
    ['late', 0.5, 1],
    ['pay', 0.25, 2],
  ]);
  const { content } = await repository.review({ with: ['app'], format: 'text' });
  expect(content).toMatch(/app:use.py:4 .*money.old\(\)/);
  expect(content).toContain('app: pay use.py:2');
  await expect(repository.impact({ with: ['.'] })).rejects.toThrow('is this repository');
});

test('no answer is kept that rests on another checkout, or on what an alias means', async () => {
  const { register, unregister } = await neighbours();
  const calling = (args) => ({ 'use.py': `import money\ndef pay(): money.round(${args})\n` });
  const library = Repo.of({ 'money.py': 'def round(n, places=0): pass\n' });
  const base = library.git('rev-parse', 'HEAD');
  library.write({ 'money.py': 'def round(n, places): pass\n' }).commit();
  const [repository, app, fork] = [await open(library), Repo.of(calling('1')), Repo.of(calling('1'))];
  const verdicts = async () => [
    (await repository.detectChanges({ base, with: ['app'] })).verdict === 'broken',
    (await repository.review({ base, head: 'HEAD', with: ['app'] })).verdict === 'broken',
  ];
  await register(app.root, 'app');
  expect(await verdicts()).toEqual([true, true]);
  app.write(calling('1, 2'));
  expect(await verdicts()).toEqual([false, false]);
  await unregister('app');
  await register(fork.root, 'app');
  expect(await verdicts()).toEqual([true, true]);
});

test('requests follow routes, except to another host', async () => {
  const api = (url, value) =>
    `from fastapi import FastAPI\napp = FastAPI()\n@app.get("${url}")\ndef a(): return 1\n` +
    `@app.get("/items/{id}")\ndef b(id): return ${value}\n`;
  const repository = await pair(
    { 'api.py': api('/users', 1) },
    { 'api.py': api('/people', 2) },
    {
      'web.ts':
        "function users() { fetch('/users'); }\nfunction item(id) { fetch(`/items/${id}`); }\n" +
        "function other() { fetch('https://example.com/users'); }\n",
    },
  );
  expect(sitesOf(await repository.detectChanges({ with: ['app'] }))).toEqual(['app web.ts:1']);
  expect(abroad(await repository.impact({ with: ['app'] }))).toEqual([
    ['item', 0.45, 1],
    ['users', 0.45, 1],
  ]);
});

test('a checkout with no link to this one is named', async () => {
  const repository = await pair({ 'a.py': 'def f(): pass\n' }, {}, { 'b.py': 'def f(): pass\ndef g(): f()\n' });
  expect(await repository.impact({ symbol: 'f', with: ['app'] })).toMatchObject({
    impacted_nodes: [],
    warnings: [expect.stringMatching(/^app: No import/)],
  });
});

test('the registry keeps aliases apart and unknown keys, and leaves a newer version alone', async () => {
  const { register, registered, unregister } = await neighbours();
  const [one, two] = [scratch(), scratch()];
  const file = path.join(process.env.CRG_HOME, 'repos.json');
  fs.writeFileSync(file, '\ufeff{"version": 1, "repos": [], "note": "mine"}\r\n');
  await register(one, 'a');
  await expect(register(two, 'a')).rejects.toThrow('Choose another');
  await expect(register(two, '../a')).rejects.toThrow('An alias holds only');
  await register(two, 'b');
  await register(one, 'c');
  fs.rmSync(two, { recursive: true });
  await unregister(two);
  expect(JSON.parse(fs.readFileSync(file, 'utf8'))).toEqual({
    version: 1,
    repos: [{ alias: 'c', path: one }],
    note: 'mine',
  });
  fs.writeFileSync(file, '{"version": 2}');
  expect(registered).toThrow('it has version 2');
  await expect(register(one)).rejects.toThrow('left alone');
  expect(fs.readdirSync(process.env.CRG_HOME)).toEqual(['repos.json']);
});
