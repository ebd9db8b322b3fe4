import fs from 'node:fs';
import path from 'node:path';
import type { StoreProvider } from '@crg/core';
import { sqliteStore } from '@crg/store-sqlite';
import { EVENING_CALLS_GLOW, HOME, RULES, Repo, lamp, scratch } from './support.js';

const databaseOf = (repo: Repo) =>
  repo.at(`.crg/${fs.readdirSync(repo.at('.crg')).find((name) => name.endsWith('.db'))}`);

async function closedIndex() {
  const repo = Repo.of();
  const { graph } = await repo.look();
  await repo.index.close();
  return { repo, graph };
}

/** Real SQLite, under a setting that makes its files fail. */
const failingStore = (pragma: string): StoreProvider => ({
  ...sqliteStore,
  async open(dataDir, name) {
    const store = await sqliteStore.open(dataDir, name);
    if (dataDir) store.sql!.run(`PRAGMA ${pragma}`);
    return store;
  },
});

test.each([
  ['overwritten', (file: string) => fs.writeFileSync(file, 'damaged '.repeat(999))],
  ['cut short', (file: string) => fs.truncateSync(file, 9000)],
  ['emptied', (file: string) => fs.truncateSync(file, 0)],
  ['zeroed past its header', (file: string) => fs.writeFileSync(file, fs.readFileSync(file).fill(0, 8192))],
])('an index that was %s is rebuilt', async (_how, damage) => {
  const { repo, graph } = await closedIndex();
  damage(databaseOf(repo));
  expect(await repo.look({}, repo.open())).toMatchObject({ graph, work: { parsed: 2 } });
});

test.each([
  "UPDATE file_nodes SET data = '{'",
  'DELETE FROM file_edges',
  "UPDATE contents SET data = x'0102'",
  "UPDATE files SET record = ']'",
])('damage that SQLite cannot see is mended too: %s', async (statement) => {
  const repo = Repo.of();
  await repo.index.read({ rules: RULES }, async ({ store }) => store.sql!.run(statement));
  repo.write({ 'home/door.py': 'from home.lamp import glow\nglow()\n' });
  expect((await repo.look({}, repo.open())).graph.edges).toContain(EVENING_CALLS_GLOW);
});

test.each([
  ['a full disk', 'max_page_count = 1', /full/],
  ['a read-only one', 'query_only = true', /readonly/],
])('on %s the answer comes from memory, with a notice', async (_what, pragma, cause) => {
  const notices: string[] = [];
  const repo = Repo.of(HOME, { store: failingStore(pragma), onNotice: (notice) => notices.push(notice) });
  expect((await repo.look()).graph.edges).toContain(EVENING_CALLS_GLOW);
  expect(notices).toEqual([expect.stringMatching(cause)]);
});

test.each(['file', 'link'])('a %s where the index goes is left alone', async (kind) => {
  const [notices, elsewhere] = [[] as string[], scratch()];
  const repo = Repo.of(HOME, { onNotice: (notice) => notices.push(notice) });
  if (kind === 'file') repo.write({ '.crg': 'mine' });
  else fs.symlinkSync(elsewhere, repo.at('.crg'));
  expect((await repo.look({ rebuild: true })).graph.edges).toContain(EVENING_CALLS_GLOW);
  expect(notices).toEqual([expect.stringContaining('CRG_DATA_DIR')]);
  expect(fs.readdirSync(elsewhere)).toEqual([]);
});

test('an index that came with the repository is not opened', async () => {
  const { repo } = await closedIndex();
  repo.git('add', '-f', '.crg');
  repo.commit();
  fs.rmSync(repo.at('.crg'), { recursive: true });
  repo.git('checkout', '--', '.crg');
  expect((await repo.look({}, repo.open())).work.parsed).toBe(2);
});

test("a rebuild deletes only this repository's index from a shared folder", async () => {
  const dataDir = new Repo().write({ 'notes.db': 'mine', 'crg-index-notes.txt': 'mine' }).root;
  const [first, second] = [Repo.of(HOME, { dataDir }), Repo.of(HOME, { dataDir })];
  await Promise.all([first.look(), second.look()]);
  await first.look({ rebuild: true });
  expect((await second.look({}, second.open())).work.parsed).toBe(0);
  expect(fs.readdirSync(dataDir).filter((name) => !/^crg-index-[0-9a-f]{8}/.test(name))).toEqual([
    'crg-index-notes.txt',
    'notes.db',
  ]);
  expect(fs.readdirSync(dataDir).filter((name) => name.endsWith('.db'))).toHaveLength(3);
});

test('an index that is deleted or rebuilt under an open one is found again', async () => {
  const repo = Repo.of();
  await repo.look();
  await repo.look({ rebuild: true }, repo.open());
  expect((await repo.look()).work.parsed).toBe(0);
  fs.rmSync(repo.at('.crg'), { recursive: true });
  expect((await repo.look()).work.parsed).toBe(2);
  expect(path.extname(databaseOf(repo))).toBe('.db');
});

test('a reader keeps its state while another index writes', async () => {
  const { repo } = await closedIndex();
  await repo.open().read({ rules: RULES }, async ({ graph }) => {
    const later = await repo.write({ 'home/lamp.py': 'def dim(): pass\n' }).look({}, repo.open());
    expect(later.graph.edges).not.toContain(EVENING_CALLS_GLOW);
    expect(graph.callersOf(graph.node('home/lamp.py::glow')!)).toMatchObject([{ name: 'evening' }]);
  });
});

test('writers for different heads at once each get their own', async () => {
  const repo = Repo.of();
  const commits = [1, 2, 3, 4].map((n) => repo.write({ [`n${n}.py`]: lamp(n) }).commit());
  const answers = await Promise.all([...commits, ...commits].map((commit) => repo.look({ commit }, repo.open())));
  expect(answers.map(({ files }) => files.length)).toEqual([3, 4, 5, 6, 3, 4, 5, 6]);
});
