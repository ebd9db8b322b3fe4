import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Language } from '@crg/core';
import { FactsBuilder } from '@crg/resolver';
import fc from 'fast-check';
import { decodeFacts, encodeFacts } from '../src/facts-codec.js';
import { parseBatch, parseTree } from '../src/git/objects.js';
import { FileParser } from '../src/parse/parse-task.js';
import { toDiskPath, toRepoPath } from '../src/paths.js';
import { parseRawDiff } from '../src/source/differences.js';
import { EVENING_CALLS_GLOW, HOME, PYTHON, RULES, Repo, WORKER_URL, entriesOf, scratch } from './support.js';

const languageThat = (parse: (path: string, text: string) => never): Language => ({
  id: 'odd',
  extensions: ['.odd'],
  createParser: async () => ({ parse }),
});

describe('files as people save them', () => {
  test.each<[string, (text: string) => string | Buffer]>([
    ['a byte-order mark', (text) => `\uFEFF${text}`],
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['CR', (text) => text.replaceAll('\n', '\r')],
    ['no final newline', (text) => text.trimEnd()],
    ['a Latin-1 byte in a comment', (text) => Buffer.from(text.replace('\n', ' # café\n'), 'latin1')],
  ])('%s changes nothing', async (_how, save) => {
    const repo = Repo.of();
    const { graph } = await repo.look();
    repo.write(Object.fromEntries(Object.entries(HOME).map(([file, text]) => [file, save(text)])));
    expect(await repo.look()).toMatchObject({ graph, skipped: [] });
  });

  test('an extension in upper case is read', async () => {
    expect((await Repo.of({ 'OLD.PY': 'x = 1\n' }).look()).files).toEqual(['OLD.PY']);
  });

  test('an ignore file with a byte-order mark and CRLF works', async () => {
    const rules = { ...RULES, ignore: '\uFEFFlamp.py\r\nroom.py\r\n' };
    expect((await Repo.of().look({ rules })).files).toEqual([]);
  });
});

describe('limits', () => {
  test('a file past one is named and costs only itself, on disk and in a commit', async () => {
    const repo = Repo.of({
      ...HOME,
      'huge.py': '#'.repeat(4 * 2 ** 20 + 1),
      'wide.py': Buffer.from('\uFEFFx = 1\n', 'utf16le'),
    });
    for (const commit of [undefined, repo.git('rev-parse', 'HEAD')]) {
      const { graph, skipped } = await repo.look({ commit, rebuild: true });
      expect(graph.edges).toContain(EVENING_CALLS_GLOW);
      expect(skipped).toEqual([
        { path: 'huge.py', reason: 'larger than 4 MiB' },
        { path: 'wide.py', reason: expect.stringContaining('UTF-16') },
      ]);
    }
    expect(await repo.changes()).toEqual([]);
    expect(await repo.write({ 'huge.py': '+'.repeat(4 * 2 ** 20 + 1) }).changes()).toEqual(['modified huge.py']);
    expect((await repo.write({ 'huge.py': 'x = 1\n' }).look()).files).toContain('huge.py');
  });

  test('a parser that never ends is stopped, and the files around it are parsed', async () => {
    const language = languageThat((_path, text) => {
      while (text === 'endless');
      return new FactsBuilder('a.odd', text).finish();
    });
    const results = await new FileParser(0.2).parse(
      ['', 'endless', ''].map((text) => ({ language, path: 'a.odd', text })),
    );
    const fine = { content: expect.anything() };
    expect(results).toEqual([fine, { skipped: expect.stringContaining('seconds'), lasting: true }, fine]);
  });

  test('a parser that throws or overflows the stack costs one file, once', async () => {
    const deeper = (): never => [deeper()][0];
    const odd = languageThat((_path, text) => {
      throw text === 'deep' ? deeper() : new Error('no good\n  at somewhere');
    });
    const repo = Repo.of({ ...HOME, 'a.odd': 'deep', 'b.odd': '' }, { languages: entriesOf([PYTHON, odd]) });
    const skipped = [
      { path: 'a.odd', reason: 'nested too deeply' },
      { path: 'b.odd', reason: 'the odd parser failed: no good' },
    ];
    expect(await repo.look()).toMatchObject({ files: Object.keys(HOME), skipped });
    expect(await repo.look({}, repo.open())).toMatchObject({ skipped, work: { parsed: 0 } });
  });

  test('a parser that did not load is tried again', async () => {
    let loads = 0;
    const flaky = {
      ...PYTHON,
      createParser: () => (loads++ ? PYTHON.createParser() : Promise.reject(new Error('busy'))),
    };
    const repo = Repo.of(HOME, { languages: entriesOf([flaky]) });
    expect((await repo.look()).skipped).toMatchObject([{ reason: 'the python parser did not load: busy' }]);
    expect(await repo.look()).toMatchObject({ graph: (await Repo.of().look()).graph, skipped: [] });
  });

  test('a hook that throws leaves the file its nodes, and names it', async () => {
    const repo = Repo.of(HOME, {
      languages: entriesOf([
        {
          ...PYTHON,
          resolveModule: () => {
            throw new Error('lost');
          },
        },
      ]),
    });
    const skipped = [{ path: 'home/room.py', reason: 'its uses could not be resolved: lost' }];
    expect(await repo.look()).toMatchObject({ files: Object.keys(HOME), skipped });
  });

  test.each([
    ['exits', 'async () => ({ parse: () => process.exit(3) })', 'tried to exit'],
    ['crashes', "() => new Promise(() => setImmediate(() => { throw new Error('boom'); }))", 'thread failed: boom'],
  ])('a parser that %s its worker costs one file', async (_how, createParser, reason) => {
    const module = path.join(scratch(), 'plugin.mjs');
    fs.writeFileSync(module, `export default { languages: [{ id: 'odd', createParser: ${createParser} }] };`);
    const odd = {
      language: languageThat(() => {
        throw new Error('here');
      }),
      version: '1',
      moduleUrl: pathToFileURL(module).href,
    };
    const repo = Repo.of(
      { ...HOME, 'a.odd': '' },
      { languages: [...entriesOf([PYTHON]), odd], workerUrl: WORKER_URL, workers: 1 },
    );
    const { graph, skipped } = await repo.look();
    expect(graph.edges).toContain(EVENING_CALLS_GLOW);
    expect(skipped).toEqual([{ path: 'a.odd', reason: expect.stringContaining(reason) }]);
  });

  test('a change of 5,000 files is listed whole', async () => {
    const files = Array.from({ length: 5000 }, (_, n) => `d${n % 50}/f${n}.${n % 10 ? 'txt' : 'py'}`);
    const repo = Repo.of(Object.fromEntries(files.map((file) => [file, 'x = 1\n'])));
    for (const file of files) fs.writeFileSync(repo.at(file), 'x = 2\n');
    expect(await repo.changes()).toHaveLength(5000);
  });
});

test('paths are spelled alike on Windows, and never leave the root', () => {
  const { win32, posix } = path;
  expect(toRepoPath('C:\\repo', 'c:\\Repo\\src\\a.ts', win32)).toBe('src/a.ts');
  expect(toRepoPath('C:\\repo', 'src/deep\\..\\a.ts', win32)).toBe('src/a.ts');
  expect(toRepoPath('/repo', '..a\\b', posix)).toBe('..a\\b');
  for (const outside of ['D:\\repo\\a.ts', '..\\a.ts', 'C:\\repository\\a.ts', '\\\\host\\share\\a.ts']) {
    expect(toRepoPath('C:\\repo', outside, win32)).toBeUndefined();
  }
  expect(toDiskPath('C:\\repo', 'src/a.ts', win32)).toBe('C:\\repo\\src\\a.ts');
  for (const outside of ['../a.ts', 'src\\..\\..\\a.ts', '/a.ts'])
    expect(toDiskPath('C:\\repo', outside, win32)).toBeUndefined();
});

test("git's output is read exactly, and damaged output neither throws nor hangs", () => {
  const repo = Repo.of({ 'a b\tc': '1 blob 2\n', empty: '' });
  const tree = repo.git('ls-tree', '-r', '-z', 'HEAD');
  const entries = parseTree(tree.split('\0'));
  expect([...entries.keys()]).toEqual(['a b\tc', 'empty']);
  const { oid } = entries.get('a b\tc')!;
  const batch = `${oid} blob 9\n1 blob 2\n\nabc missing\n`;
  expect([...parseBatch(Buffer.from(batch))].map(([id, bytes]) => [id, String(bytes)])).toEqual([[oid, '1 blob 2\n']]);
  const diff = repo.write({ empty: '1' }).git('diff-index', '--raw', '-z', 'HEAD');
  const anyJunk = fc.string({ unit: 'binary-ascii' });
  fc.assert(
    fc.property(fc.constantFrom(tree, batch, diff), fc.nat(120), fc.nat(40), anyJunk, (text, at, cut, junk) => {
      const damaged = text.slice(0, at) + junk + text.slice(at + cut);
      for (const read of [
        parseTree(damaged.split('\0')),
        parseRawDiff(damaged.split('\0')),
        parseBatch(Buffer.from(damaged)),
      ]) {
        for (const key of read.keys()) expect(damaged).toContain(key);
      }
    }),
    { seed: 8, numRuns: 1000 },
  );
});

test('facts come back whole from their bytes', () => {
  const [text, number] = [fc.string({ unit: 'binary' }), fc.oneof(fc.nat(), fc.integer(), fc.constant(1.5))];
  const fieldsOf = (required, optional) =>
    fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required) });
  const lists = fc.array(fc.array(fc.oneof(text, number, fc.array(number), fc.record({ kind: text }))), {
    size: 'medium',
  });
  const ids = fc.array(fc.nat());
  const facts = fc.record({
    symbols: fc.array(
      fieldsOf(
        {
          kind: text,
          name: text,
          localName: text,
          parent: number,
          lineStart: number,
          lineEnd: number,
          tokenHash: text,
          signatureHash: text,
        },
        { parentName: text, isTest: fc.boolean(), traits: fc.array(text) },
      ),
    ),
    declarations: fc.array(
      fieldsOf(
        { kind: text, name: text, parent: number },
        {
          symbol: number,
          flags: number,
          type: number,
          value: number,
          context: number,
          package: text,
          wildcardNames: fc.array(text),
          bases: ids,
          interfaces: ids,
          typeParameters: ids,
          wildcards: ids,
          reexports: ids,
        },
      ),
    ),
    expressions: lists,
    sites: fc.array(fc.tuple(fc.oneof(text, fc.record({ kind: text, weight: number })), number, number, number)),
    errorLines: ids,
  });
  fc.assert(
    fc.property(facts, (given) => {
      const decoded = decodeFacts(encodeFacts(given));
      expect({ ...decoded, sites: decoded.sites }).toEqual(given);
    }),
    { seed: 3, numRuns: 100 },
  );
});
