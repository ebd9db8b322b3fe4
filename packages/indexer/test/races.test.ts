import fs from 'node:fs';
import path from 'node:path';
import { Git } from '@crg/indexer';
import { sqliteStore } from '@crg/store-sqlite';
import { DataDir } from '../src/data-dir.js';
import { EVENING_CALLS_GLOW, HOME, RULES, Repo, lamp, scratch } from './support.js';

// Each test lets another process act at the one moment when that does harm.

const { jest } = import.meta;
afterEach(() => jest.restoreAllMocks());

/** Runs `act` once, straight after the first call of `fs[method]` whose path matches. */
function after(method, pattern, act) {
  const real = fs[method];
  const spy = jest.spyOn(fs, method).mockImplementation((file, ...rest) => {
    const result = real(file, ...rest);
    if (pattern.test(file)) {
      spy.mockRestore();
      act(file);
    }
    return result;
  });
}

describe("the index folder's .gitignore", () => {
  test.each(['.crg', 'build/index'])('is no change when git lists %s while it is being made', async (folder) => {
    const repo = Repo.of();
    await repo.look({}, repo.open({ dataDir: repo.at(folder) }));
    const file = repo.at(`${folder}/.gitignore`);
    const text = fs.readFileSync(file);
    const { fields } = Git.prototype;
    jest.spyOn(Git.prototype, 'fields').mockImplementation(async function (args) {
      if (args[0] !== 'ls-files') return fields.call(this, args);
      // git has looked for its rules too early, and finds the file all the same.
      fs.truncateSync(file);
      return fields.call(this, args).finally(() => fs.writeFileSync(file, text));
    });
    expect(await repo.write({ 'home/lamp.py': lamp(2) }).changes()).toEqual(['modified home/lamp.py']);
  });

  test("is a change when it is the user's", async () => {
    const root = Repo.of().write({ 'build/.gitignore': '*.o\n' }).root;
    expect(await new Repo(root, { dataDir: path.join(root, 'build') }).changes()).toEqual(['added build/.gitignore']);
  });

  test('is whole after a write that broke off', async () => {
    const repo = Repo.of();
    after('writeFileSync', /\.crg/, (file) => {
      fs.truncateSync(file);
      throw new Error('no space left on device');
    });
    await repo.look();
    expect(fs.readdirSync(repo.at('.crg'))).toEqual([]);
    await repo.look({}, repo.open());
    expect(repo.git('status', '--porcelain')).toBe('');
  });
});

describe('a rebuild by another process', () => {
  test.each(['fails', 'succeeds'])(
    'three times over, while opening the store %s, is no reason to leave the disk',
    async (opening) => {
      const notices = [];
      let rebuilds = 0;
      const store = {
        ...sqliteStore,
        async open(dataDir, name) {
          if (rebuilds++ >= 3) return sqliteStore.open(dataDir, name);
          await repo.look({ rebuild: true }, repo.open({ store: sqliteStore }));
          const opened = await sqliteStore.open(dataDir, name);
          if (opening === 'fails') opened.sql.run('PRAGMA query_only = true');
          return opened;
        },
      };
      const repo = Repo.of(HOME, { store, onNotice: (notice) => notices.push(notice) });
      const { graph, work } = await repo.look();
      expect(graph.edges).toContain(EVENING_CALLS_GLOW);
      expect({ notices, parsed: work.parsed }).toEqual({ notices: [], parsed: 0 });
    },
  );

  test('twice over, while a store is in use and fails, is no reason either', async () => {
    const notices = [];
    const repo = Repo.of(HOME, { onNotice: (notice) => notices.push(notice) });
    let rebuilds = 0;
    const parsed = await repo.index.read({ rules: RULES }, async ({ store }, work) => {
      if (rebuilds++ >= 2) return work.parsed;
      await repo.look({ rebuild: true }, repo.open());
      store.sql.run('PRAGMA query_only = true');
      return store.setValue('key', 'value');
    });
    expect({ notices, parsed }).toEqual({ notices: [], parsed: 0 });
  });

  test.each([
    ['marker', /\.id$/],
    ['first file', /\.crg/],
  ])('may delete the %s as soon as it is made', async (_what, pattern) => {
    const notices = [];
    const repo = Repo.of(HOME, { onNotice: (notice) => notices.push(notice) });
    after('writeFileSync', pattern, (file) => fs.unlinkSync(file));
    await repo.look();
    expect({ notices, status: repo.git('status', '--porcelain') }).toEqual({ notices: [], status: '' });
  });

  test('keeps its new store when it comes in the middle of a sweep', () => {
    const location = scratch();
    const [mine, theirs] = [1, 2].map(() => new DataDir('/repository', location, 'version'));
    const create = () => fs.writeFileSync(path.join(location, `${theirs.storeName()}.db`), '');
    create();
    after('existsSync', /./, () => {
      theirs.retire();
      create();
    });
    mine.sweep();
    expect(fs.readdirSync(location).filter((name) => name.endsWith('.db'))).toEqual([`${theirs.storeName()}.db`]);
  });

  test('that never stops leaves the answer to memory, with a notice', async () => {
    const notices = [];
    const store = {
      ...sqliteStore,
      open(dataDir, name) {
        if (dataDir) fs.rmSync(path.join(dataDir, name.replace(/-\w+$/, '.id')));
        return sqliteStore.open(dataDir, name);
      },
    };
    const repo = Repo.of(HOME, { store, onNotice: (notice) => notices.push(notice) });
    expect((await repo.look()).graph.edges).toContain(EVENING_CALLS_GLOW);
    expect(notices).toEqual([expect.stringContaining('it keeps being replaced')]);
  });

  test('deletes the marker first and the database last', async () => {
    const repo = Repo.of();
    await repo.look();
    const unlink = jest.spyOn(fs, 'unlinkSync');
    await repo.look({ rebuild: true }, repo.open());
    expect(unlink.mock.calls.map(([file]) => path.extname(file))).toEqual(['.id', '.db-wal', '.db-shm', '.db']);
  });
});
