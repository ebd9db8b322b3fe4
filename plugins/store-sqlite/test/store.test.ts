import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { createGraph, SLOTS_PER_FILE } from '@crg/core';
import { sqliteStore } from '../src/index.js';

const address = (file, slot) => file * SLOTS_PER_FILE + slot;
const resolution = ({ edges = [], links = [], ...rest } = {}) => ({
  nodes: '[]',
  edges: Int32Array.from(edges.flat()),
  links: Int32Array.from(links),
  lookups: new Int32Array(),
  testSlots: [],
  undispatchedSlots: [],
  ...rest,
});

let folder, store;
const opened = [];
const open = async (name = 'index') => opened[opened.push(await sqliteStore.open(folder, name)) - 1];

beforeEach(async () => {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), 'crg-store-'));
  store = await open();
  store.tryBeginWrite();
  for (const kind of ['CALLS', 'OVERRIDES']) store.addEdgeType({ kind });
});
afterEach(() => {
  for (const one of opened.splice(0)) one.close();
  fs.rmSync(folder, { recursive: true });
});

test('there is one writer, a reader keeps its state, and a rollback leaves nothing', async () => {
  const other = await open();
  store.setValue('state', 'first');
  expect(other.tryBeginWrite()).toBe(false);
  store.commit();
  other.beginRead();
  expect(other.value('state')).toBe('first');
  store.tryBeginWrite();
  store.setValue('state', 'second');
  store.commit();
  expect(other.value('state')).toBe('first');
  other.commit();
  expect(other.tryBeginWrite()).toBe(true);
  other.setValue('state', 'third');
  other.addEdgeType({ kind: 'MINE' });
  other.rollback();
  other.rollback();
  other.beginRead();
  expect([other.value('state'), other.value('absent'), other.edgeTypes().length]).toEqual(['second', undefined, 2]);
});

test('content is written once, and only the oldest spares are trimmed', () => {
  const keys = ['used', 'old', 'renewed', 'new', 'taken back'];
  for (const key of keys) store.putContent(key, { note: key, data: Uint8Array.of(0, 1) });
  store.putContent('used', { note: 'other', data: Uint8Array.of(9) });
  for (const key of ['taken back', 'renewed', 'old', 'new', 'renewed']) store.setSpare(key, true);
  store.setSpare('taken back', false);
  store.trimSpares(2);
  expect(keys.map((key) => store.contentNote(key))).toEqual(['used', undefined, 'renewed', 'new', 'taken back']);
  expect([...store.contentData('used')]).toEqual([0, 1]);
});

test('edges are found by target, and by source if they were found in another file', () => {
  store.putResolution(
    1,
    resolution({
      edges: [
        [0, 1, 5, 2, 7, 10],
        [1, 3, 4, 2, 8, 11],
      ],
    }),
  );
  const own = [0, address(1, 5), address(2, 7), 1, 10];
  const elsewhere = [1, address(3, 4), address(2, 8), 1, 11];
  expect(store.edgesAt(2, 'target')).toEqual([...own, ...elsewhere]);
  expect(store.edgesAt(2, 'target', 7)).toEqual(own);
  expect([store.edgesAt(1, 'source'), store.edgesAt(3, 'source')]).toEqual([[], elsewhere]);
  expect(store.sql.run('SELECT line FROM edges WHERE overrides')).toEqual([[11]]);
});

test.each([0, 1, 8, 63, 64, 137])('a resolution with %i edges and tests replaces the last', (length) => {
  const slots = Array.from({ length }, (_, slot) => slot);
  store.putResolution(1, resolution({ edges: [[0, 1, 900, 2, 900, 1]], testSlots: [900] }));
  store.putResolution(1, resolution({ edges: slots.map((slot) => [0, 1, 0, 2, slot, 3]), testSlots: slots }));
  expect(store.edgesAt(2, 'target')).toEqual(slots.flatMap((slot) => [0, address(1, 0), address(2, slot), 1, 3]));
  expect(store.sql.run('SELECT node FROM tests').flat()).toEqual(slots.map((slot) => address(1, slot)));
});

test("deleting a file takes all that is its own, and nothing of another's", () => {
  for (const file of [1, 2]) {
    store.putFileRecord(file, { file });
    store.setProvidedKeys(file, ['shared', 'shared']);
    store.putResolution(file, resolution({ edges: [[0, file, 0, 3, 0, 1]], undispatchedSlots: [0] }));
  }
  store.deleteFile(1);
  expect([store.fileRecords(), store.providers('shared')]).toEqual([[{ file: 2 }], [2]]);
  expect([store.nodesOf(1), store.edgesOf(1), store.nodesOf(2)]).toEqual([undefined, undefined, '[]']);
  expect(store.edgesAt(3, 'target')).toEqual([0, address(2, 0), address(3, 0), 2, 1]);
  expect(store.sql.run('SELECT node FROM undispatched')).toEqual([[address(2, 0)]]);
});

test("every file's numbers are visited, across pages, whatever bytes they are", () => {
  const written = Array.from({ length: 2100 }, (_, file) => [file, file % 3 ? [0, -file, 2 ** 31 - 1] : []]);
  for (const [file, links] of written) store.putResolution(file, resolution({ links }));
  const seen = [];
  store.forEachFile('links', (file, numbers) => seen.push([file, [...numbers]]));
  expect(seen).toEqual(written);
});

test('search ranks a name above a path, matches the start of a word, and takes operators as words', () => {
  const graph = createGraph({
    nodes: ['user.py::save', 'a.py::getUser', 'b.py::other'].map((name) => ({ qualified_name: name })),
  });
  const found = (query) => store.search(graph, query).flatMap(({ node }) => (node.kind === 'File' ? [] : node.name));
  expect(found('user')).toEqual(['getUser', 'save']);
  expect([found('getus'), found('"sav" NOT *'), found('*')]).toEqual([['getUser'], ['save'], []]);
});

test('a file that is no database is a fault, and a wrong statement is not', async () => {
  fs.writeFileSync(path.join(folder, 'junk.db'), 'junk'.repeat(100));
  expect(await open('junk').catch(sqliteStore.isFault)).toBe(true);
  expect(
    await Promise.resolve()
      .then(() => store.sql.run('SELEKT'))
      .catch(sqliteStore.isFault),
  ).toBe(false);
});
