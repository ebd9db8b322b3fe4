import fs from 'node:fs';
import fc from 'fast-check';
import { openIndex } from '@crg/indexer';
import pythonPlugin from '@crg/lang-python';
import { sqliteStore } from '@crg/store-sqlite';
import { RULES } from '../../indexer/test/support.js';
import { QUESTIONS } from '../src/index.js';
import { HOME, lamp, open, Repo, scratch } from './support.js';

const VERSIONS = {
  'home/lamp.py': [lamp(1), lamp(2), 'def glow(watts): pass\n', null],
  'home/room.py': [HOME['home/room.py'], 'def evening(): pass\n'],
  'test_room.py': ['from home.room import evening\ndef test_it():\n    evening()\n', null],
  'lamp.test.js': ['test("it", () => {});', 'import { test } from "node:test";\ntest("it", () => {});'],
  'package.json': ['{"devDependencies":{"jest":"1"},"dependencies":{"a":"*"}}', '{"dependencies":{"a":"*"}}'],
  'package-lock.json': [1, 2, 3].map((major) => `{"packages":{"node_modules/a":{"version":"${major}.0.0"}}}`),
  'data.bin': ['a', 'b', null],
};
const FIRST = Object.fromEntries(Object.entries(VERSIONS).map(([path, [text]]) => [path, text]));

test('after any edits, commits and questions about commits, a kept answer equals one from nothing', async () => {
  const edits = Object.entries(VERSIONS).flatMap(([path, texts]) => texts.map((text) => ({ [path]: text })));
  const step = fc.tuple(
    fc.constantFrom(...edits, 'commit', 'commit', 'nothing'),
    fc.constantFrom('review', 'review', 'tests', 'detectChanges'),
    fc.constantFrom(undefined, undefined, 'HEAD'),
  );
  const repo = Repo.of(FIRST);
  const base = repo.git('rev-parse', 'HEAD');
  repo.write({ 'home/lamp.py': lamp(5) }).commit();
  const warm = await open(repo);
  for (const [edit, question, head] of fc.sample(step, { seed: Number(process.env.SEED ?? 3), numRuns: 14 })) {
    if (edit === 'commit') repo.commit();
    else if (edit !== 'nothing') repo.write(edit);
    const expected = await (await open(repo, { dataDir: scratch() }))[question]({ base, head });
    for (let asked = 0; asked < 2; asked++) expect(await warm[question]({ base, head })).toEqual(expected);
  }
}, 120_000);

test('a lockfile that changes again is read again', async () => {
  const repo = Repo.of(FIRST);
  const repository = await open(repo);
  for (const major of [2, 3, 2]) {
    repo.write({ 'package-lock.json': VERSIONS['package-lock.json'][major - 1] });
    expect((await repository.detectChanges()).changed_dependencies).toMatchObject([{ after: `${major}.0.0` }]);
  }
});

test('no question that writes, or that may ask an endpoint, is kept', () => {
  const goesOutside = ({ writes, params }) => writes || params.apply || params.endpoint;
  expect(Object.values(QUESTIONS).filter((one) => one.isKept && goesOutside(one))).toEqual([]);
});

test('a coverage report is read at every question', async () => {
  const repo = Repo.of(HOME).write({ 'home/lamp.py': lamp(2) });
  const [repository, coverage] = [await open(repo), `${scratch()}/lcov.info`];
  for (const hits of [0, 1]) {
    fs.writeFileSync(coverage, `SF:home/lamp.py\nDA:1,1\nDA:2,${hits}\nend_of_record\n`);
    expect((await repository.detectChanges({ coverage })).test_gaps).toHaveLength(1 - hits);
  }
});

test('an answer comes back with its state, and the index stays where it is', async () => {
  const repo = Repo.of(HOME);
  const base = repo.git('rev-parse', 'HEAD');
  const languages = [{ language: pythonPlugin.languages![0], version: '1' }];
  const index = openIndex({ root: repo.root, dataDir: scratch(), store: sqliteStore, languages });
  const keeping = { subject: Promise.resolve('subject'), base: async () => base, isLasting: () => true };
  const answer = (value, commit?) => index.read({ rules: RULES, commit, keeping }, async () => value);
  const filesResolved = () => index.read({ rules: RULES }, async (_, { resolved }) => resolved);
  expect([await answer(1), await answer(2)]).toEqual([1, 1]);
  const commit = repo.write({ 'home/lamp.py': lamp(7) }).commit();
  expect([await answer(3), await answer(4, commit), await answer(5, commit)]).toEqual([3, 4, 4]);
  repo.git('checkout', '-q', base);
  expect(await answer(6)).toBe(1);
  repo.git('checkout', '-q', commit);
  expect(await filesResolved()).toBe(0);
  await index.close();
});
