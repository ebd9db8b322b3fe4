import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { EVENING_CALLS_GLOW, HOME, PYTHON, RULES, Repo, lamp } from './support.js';

const databases = (repo) => fs.readdirSync(repo.at('.crg')).filter((name) => name.endsWith('.db'));
const version = (number) => ({ languages: [{ language: PYTHON, version: String(number) }] });

test('versions that share a folder keep their indexes, and only the oldest of many goes', async () => {
  const repo = Repo.of();
  for (const number of [1, 2]) await repo.look({ rebuild: true }, repo.open(version(number)));
  for (const number of [1, 2]) expect((await repo.look({}, repo.open(version(number)))).work.parsed).toBe(0);
  for (const number of [3, 4, 5, 6]) await repo.look({}, repo.open(version(number)));
  expect(databases(repo)).toHaveLength(4);
  expect((await repo.look({}, repo.open(version(5)))).work.parsed).toBe(0);
});

test('a question about a commit leaves the index at the working tree, and a second in a row moves it', async () => {
  const repo = Repo.of();
  const commit = repo.git('rev-parse', 'HEAD');
  repo.write({ 'home/lamp.py': 'def dim(): pass\n' });
  const here = await repo.look();
  const resolved = async (options) => (await repo.look(options)).work.resolved;
  expect((await repo.look({ commit })).graph.edges).toContain(EVENING_CALLS_GLOW);
  expect(await repo.look()).toEqual({ ...here, work: { parsed: 0, resolved: 0 } });
  expect((await repo.look({ commit })).work).toEqual({ parsed: 0, resolved: 2 });
  expect([await resolved({ commit }), await resolved({ commit }), await resolved({})]).toEqual([2, 0, 2]);
});

test('a large first build that is stopped keeps what it had parsed', async () => {
  const files = Object.fromEntries(
    Array.from({ length: 20 }, (_, at) => [`m${at}.py`, lamp(at) + '\n'.repeat(70_000)]),
  );
  const repo = Repo.of({ ...files, ...HOME }, { manyFiles: 10 });
  const stop = new AbortController();
  const onProgress = (_, done) => done === 12 && stop.abort();
  await expect(repo.look({ signal: stop.signal, onProgress })).rejects.toThrow();
  const { graph, work } = await repo.look({}, repo.open());
  expect([work.parsed, graph.edges]).toEqual([9, expect.arrayContaining([EVENING_CALLS_GLOW])]);
});

test('a wait for the lock is announced', async () => {
  const repo = Repo.of();
  const store = await repo.index.read({ rules: RULES }, async (snapshot) => snapshot.store);
  store.tryBeginWrite();
  const notices = [];
  const look = repo.write({ 'a.py': '' }).look({}, repo.open({ onNotice: (notice) => notices.push(notice) }));
  while (notices.length === 0) await sleep(50);
  store.commit();
  expect([(await look).work.parsed, notices]).toEqual([1, [expect.stringContaining('Waiting for another process')]]);
});
