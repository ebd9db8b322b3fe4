import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import {
  edited,
  functions,
  HOME,
  lamp,
  names,
  numberedNames,
  open,
  Repo,
  tokensOf,
} from '../../review/test/support.js';
import { code, mermaidLabel, prose } from '../src/output/markdown.js';
import { shellWord } from '../src/output/text.js';
import { fitPacket } from '../src/packet/fit.js';
import { RENDERERS } from '../src/packet/render.js';
import Ajv from 'ajv';
import fc from 'fast-check';

const FORMATS = ['text', 'markdown', 'json'];
const printed = (packet) => packet.content ?? RENDERERS.json(packet);
const NEEDS_WATTS = { 'home/lamp.py': 'def glow(watts):\n    return watts\n' };

test('no packet exceeds its budget, and each tells its own size', async () => {
  const name = fc.string({ unit: fc.constantFrom(...'aé_日本語𠮷Жก'), minLength: 1, maxLength: 30 });
  const shape = fc.record({
    stem: name,
    targets: fc.integer({ min: 1, max: 12 }),
    callers: fc.nat(30),
    breaks: fc.boolean(),
  });
  const budgets = fc.array(fc.oneof(fc.constant(300), fc.integer({ min: 300, max: 2500 })), {
    minLength: 2,
    maxLength: 2,
  });
  await fc.assert(
    fc.asyncProperty(shape, budgets, async ({ stem, targets, callers, breaks }, sizes) => {
      const own = numberedNames(`f${stem}`, targets);
      const calls = `[${own.map((target) => `${target}()`).join(', ')}, "<|endoftext|>"]`;
      const users = (prefix, count) => `from core import *\n${functions(numberedNames(prefix + stem, count), calls)}`;
      const before = {
        'core.py': functions(own, 0),
        [`${stem}/use.py`]: users('use', callers),
        [`test_${stem}.py`]: users('test_', 1),
      };
      const after = { 'core.py': functions(own, 1).replaceAll('()', breaks ? '(x)' : '()'), [`${stem}.txt`]: '' };
      const repository = await edited(before, after);
      for (const [maxTokens, format] of sizes.flatMap((size) => FORMATS.map((one) => [size, one]))) {
        const packet = await repository.review({ maxTokens, format });
        expect(tokensOf(printed(packet))).toBeLessThanOrEqual(maxTokens);
        expect(packet.tokens.packet).toBe(tokensOf(printed(packet)));
        const named = packet.callers.flatMap(({ sites }) => sites).length;
        expect(named + (packet.left_out.callers ?? 0)).toBe(targets * callers);
      }
    }),
    { seed: 3, numRuns: 8 },
  );
});

test.each(FORMATS)('the least budget holds the longest verdict, as %s', async (format) => {
  const many = (item) => Array(12_345).fill(item);
  const node = {
    qualified_name: 'a.py::f',
    file_path: 'a.py',
    line_start: 1,
    change: 'added',
    risk_score: 0.8888,
    factors: [],
    defect_reasons: [],
  };
  const commit = 'a1b2c3d4e5'.repeat(4);
  const assessment = {
    summary:
      '12345 broken uses. Risk critical (0.89): 12345 symbols changed (12345 in tests, 12345 only moved), 12345 files. ' +
      '12345 test gaps. 12345 files not analysed. The analysis is incomplete: see the warnings.',
    change: { revisions: { base: commit, head: commit }, unanalysed: many({ file_path: 'a.txt' }) },
    gate: { fail_on: 'breaking,api,unknown,critical', tripped: true, reason: 'The change has 12345 broken uses.' },
    breaks: [
      {
        qualified_name: 'a.py::f',
        reason: '',
        sites: many({ file_path: 'a.py', line: 1, reason: '' }),
        sites_total: 12_345,
      },
    ],
    verdict: 'broken',
    doubtful: [{ sites: many({ file_path: 'a.py', line: 1, reason: '' }), sites_total: 12_345 }],
    apiChanges: many({ qualified_name: 'a.py::f', reason: '', before: 'f()', after: null }),
    unknowns: many({ file_path: 'a.txt', reason: '' }),
    riskScore: 0.8888,
    riskLevel: 'critical',
    complete: false,
    warnings: many('Odd.'),
    production: many(node),
    gaps: many(node),
    forecast: { defect_likelihood: 0.8888, defect_reasons: [] },
  };
  const uses = many({ target: node, user: node, edge: { kind: 'CALLS', file_path: 'a.py', line: 1 } });
  const lists = {
    uses,
    reading: many({ lead: node, others: [], possibleCallers: () => [] }),
    gaps: many(node),
    notable: many({ kind: 'new route', subjects: ['GET /a'] }),
    withoutCommand: many('t.py'),
    routes: many({ name: 'GET /a' }),
    dependencies: many({ name: 'a', before: '1', after: '2' }),
    rewired: many(node),
    testFiles: many('t.py'),
    commands: many('t'),
  };
  const packet = await fitPacket(
    { assessment, radius: { nodes: uses }, ...lists, readingTokens: 1e7, quote: () => '', roleOf: () => undefined },
    300,
    RENDERERS[format],
  );
  expect(tokensOf(RENDERERS[format](packet))).toBeLessThanOrEqual(300);
});

test.each(FORMATS)('2,000 tokens of %s name each of 25 callers', async (format) => {
  const callers = numberedNames('prepare_the_quarterly_settlement_', 25);
  const call = `glow() + len("${'a long line of text '.repeat(20)}")`;
  const files = callers.map((name) => [
    `services/accounting/${name}.py`,
    `from home.lamp import glow\n${functions([name], call)}`,
  ]);
  const repository = await edited(
    { 'home/lamp.py': lamp(1), ...Object.fromEntries(files) },
    { 'home/lamp.py': lamp(2) },
  );
  const text = printed(await repository.review({ maxTokens: 2000, format }));
  for (const name of callers) expect(text).toContain(`${name}.py`);
});

test('a packet quotes broken sites and callers, and a comment gets two lines', async () => {
  const packet = await (await edited(HOME, NEEDS_WATTS)).review({ format: 'markdown' });
  expect(packet.breaking_changes[0].sites).toMatchObject([
    { file_path: 'home/room.py', line: 5, code: 'return glow()' },
  ]);
  expect(packet.content).toMatch(
    /^Broken: 1 broken use\..* Risk otherwise medium[^]*```mermaid\nflowchart LR\n {2}n0\["evening"\] --> n1\["glow"\]/,
  );
  const { content } = await (await edited(HOME, { 'home/lamp.py': `# Warm.\n${lamp(1)}` })).review({ format: 'text' });
  expect(content.trim().split('\n').length).toBe(2);
});

test('a packet lists the makers of a class once, and only a few unquoted mentions of it', async () => {
  const kiln = (n) => ({
    'kiln.py': `class Kiln:\n    size = ${n}\n    def __init__(self):\n        self.heat = ${n}\n`,
  });
  const mentions = numberedNames('takes', 40).map((name) => `def ${name}(kiln: Kiln):\n    pass\n`);
  const users = { 'use.py': `from kiln import Kiln\n${functions(['make'], 'Kiln()')}${mentions.join('')}` };
  const packet = await (await edited({ ...kiln(1), ...users }, kiln(2))).review();
  const quoted = packet.callers.flatMap(({ sites }) => sites).filter((site) => site.code);
  expect([names(quoted), packet.left_out]).toEqual([['use.py::make'], { callers: 30 }]);
});

describe('names and source stay text', () => {
  const ODD = 'a `b` @here </script> [x](y) {0} "q" \u001b[31m';

  test('in Markdown and Mermaid', () => {
    expect(code('a `` b')).toBe('``` a `` b ```');
    expect(prose('ask @here about #1, <b>x</b> or www.example.com now')).toBe(
      'ask `@here` about `#1, <b>x</b>` or `www.example.com` now',
    );
    expect(mermaidLabel('a"]-->b_c `_')).toBe('"a#34;#93;#45;#45;#62;b_c#32;#96;#95;"');
  });

  test('in a shell', () => {
    fc.assert(
      fc.property(
        fc.array(fc.string({ unit: fc.constantFrom(...'a=$`\'"\\ \n*~;(é') }), { minLength: 20, maxLength: 20 }),
        (words) => {
          const output = execFileSync('sh', ['-c', `printf '%s\\0' ${words.map(shellWord).join(' ')}`], {
            encoding: 'utf8',
          });
          expect(output.split('\0').slice(0, -1)).toEqual(words);
        },
      ),
      { seed: 1, numRuns: 10 },
    );
  });

  test('in every format, and SARIF fits its schema', async () => {
    const file = `${ODD.replace('/', '')}.py`;
    const user = { [file]: `from home.lamp import glow\n${functions(['user'], `glow(), '${ODD}'`)}` };
    const repository = await edited({ ...HOME, ...user }, { ...NEEDS_WATTS, '{x}.txt': '' });
    const content = async (format) => printed(await repository.review({ format }));
    for (const format of [...FORMATS, 'sarif']) expect(await content(format)).not.toContain('\u001b');
    const outsideCode = (await content('markdown')).replace(/(`+)[^]*?(?<!`)\1(?!`)/g, '');
    expect(await content('markdown')).toContain('@here');
    expect(outsideCode).not.toMatch(/[@<[`]/);

    const {
      $schema: _draft,
      id: _id,
      ...schema
    } = createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
    const isValid = new Ajv({ strict: false, unicodeRegExp: false, validateFormats: false }).compile(schema);
    const log = JSON.parse(await content('sarif'));
    expect([isValid(log), isValid({ ...log, version: '2' })]).toEqual([true, false]);
    const { results } = log.runs[0];
    expect(results.map(({ ruleId }) => ruleId)).toEqual([
      'breaking-change',
      'breaking-change',
      'risky-change',
      'unknown',
      'test-gap',
    ]);
    expect(results[0].locations[0].physicalLocation.artifactLocation.uri).toBe(encodeURIComponent(file));
  });
});

describe('test selection', () => {
  const FILES = {
    ...HOME,
    'tests/helpers.py': `from home.room import evening\n${functions(['dusk'], 'evening()')}`,
    'tests/test_far.py': `from tests.helpers import dusk\n${functions(['test_far'], 'dusk()')}`,
    "tests/test_near's $HOME.py": `from home.lamp import glow\n${functions(['test_near'], 'glow()')}`,
    'tests/test_idle.py': `import home.room\n${functions(['test_idle'], 1)}`,
    'tests/test_other.py': functions(['test_other'], 1),
  };

  test('is nearest first, with a quoted command, and the safe one adds importers', async () => {
    const repository = await edited(FILES, { 'home/lamp.py': lamp(2) });
    const { test_files, commands } = await repository.tests();
    expect(test_files).toEqual(["tests/test_near's $HOME.py", 'tests/test_far.py']);
    expect(commands).toEqual([
      String.raw`python -m pytest 'tests/test_near'\''s $HOME.py::test_near' tests/test_far.py::test_far`,
    ]);
    expect((await repository.tests({ safe: true })).test_files).toEqual([...test_files, 'tests/test_idle.py']);
  });

  test('the safe map has importers, and every test for a class that nothing loads', async () => {
    const repository = await edited({ ...FILES, 'home/plug.py': 'class Plug:\n    pass\n' }, {});
    const map = await repository.export({ format: 'test-map', safe: true });
    expect(map['home/lamp.py::glow']).toEqual([
      'tests/test_far.py',
      'tests/test_idle.py',
      "tests/test_near's $HOME.py",
    ]);
    expect(map['home/plug.py::Plug']).toHaveLength(4);
  });

  test.each([{ changedFiles: ['home/lamp.py'] }, { symbol: 'glow' }])('answers %j for an edit', async (options) => {
    const repository = await edited(FILES, { 'tests/test_other.py': functions(['test_other'], 2) });
    expect((await repository.tests(options)).test_files).toEqual(["tests/test_near's $HOME.py", 'tests/test_far.py']);
  });

  test('runs the folders of more files than a command can name', async () => {
    const paths = Array.from(
      { length: 120 },
      (_, at) => `tests/${at % 2 ? 'odd' : 'even'}/test_${'x'.repeat(60)}${at}.py`,
    );
    const many = paths.map((path) => [path, FILES["tests/test_near's $HOME.py"]]);
    const repository = await edited({ ...HOME, ...Object.fromEntries(many) }, { 'home/lamp.py': lamp(2) });
    expect((await repository.tests()).commands).toEqual(['python -m pytest tests/even tests/odd']);
  });

  test.each([
    ['files', 10, (paths) => `python -m pytest ${paths.join(' ')}`],
    ['outermost folders', 30, () => 'python -m pytest tests/a'],
  ])('gives a packet the %s where naming the tests would fill it', async (_, length, commandFor) => {
    const paths = Array.from(
      { length },
      (_, at) => `tests/a/${at % 2 ? 'b/' : ''}test_${'x'.repeat(40)}${at}.py`,
    ).sort();
    const text = `from home.lamp import glow\n${functions(['test_on', 'test_off'], 'glow()')}`;
    const tests = Object.fromEntries(paths.map((path) => [path, text]));
    const repository = await edited({ 'home/lamp.py': lamp(1), ...tests }, { 'home/lamp.py': lamp(2) });
    expect((await repository.review({ format: 'json' })).commands).toEqual([commandFor(paths)]);
    const exact = `${paths[0]}::test_off`;
    expect((await repository.tests()).commands).toEqual([expect.stringContaining(exact)]);
    expect((await repository.review({ format: 'html' })).content).toContain(exact);
  });

  test("asks a plugin's runner first, and names a file that none knows", async () => {
    const launch = { cwd: 'tests', env: { MODE: 'a b' }, argv: ['try'], select: (all) => all.map(({ file }) => file) };
    const runners = [{ id: 'own', launchFor: ({ file }) => (file.endsWith('.py') ? launch : undefined) }];
    const added = { 'tests/test_new.py': functions(['test_new'], 1), 'a.test.js': "it('a', () => {});" };
    const repository = await edited(HOME, added, { plugins: [{ name: 'own', apiVersion: 1, runners }] });
    expect(await repository.tests()).toMatchObject({
      commands: ["(cd ./tests && MODE='a b' try test_new.py)"],
      warnings: [expect.stringContaining('a.test.js')],
    });
  });

  test('has a changed test, and the users of a changed helper', async () => {
    const changed = { 'tests/helpers.py': functions(['dusk'], 0), 'tests/test_other.py': functions(['test_other'], 2) };
    expect(names((await (await edited(FILES, changed)).tests()).tests)).toEqual([
      'tests/test_other.py::test_other',
      'tests/test_far.py::test_far',
    ]);
  });

  test('has the tests that reach a use which broke although no symbol changed', async () => {
    const repository = await edited(
      { ...FILES, 'home/lamp.py': 'from home.bulb import glow\n', 'home/bulb.py': lamp(1) },
      { 'home/lamp.py': '' },
    );
    expect((await repository.tests()).test_files).toContain('tests/test_far.py');
  });

  test.each([
    ['return getattr(self, name)()', 1],
    ['return getattr(self, name)', 0],
    ['import requests; return getattr(requests, name)()', 0],
  ])(
    'follows a name of which nothing is known only if it is called, and not on an outside module: %j',
    async (body, count) => {
      const desk = (n) => ({
        'desk.py': `class Desk:\n    def run(self, name):\n        ${body}\n    def open(self):\n        return ${n}\n`,
      });
      const test = { 'test_desk.py': `from desk import Desk\n${functions(['test_open'], 'Desk().run("open")')}` };
      expect((await (await edited({ ...desk(1), ...test }, desk(2))).tests()).tests).toHaveLength(count);
    },
  );

  test('has the files of classes that inherit a selected test', async () => {
    const repo = Repo.of({
      ...HOME,
      'tests/shared.py': 'from home.lamp import glow\nclass Shared:\n    def test_glow(self):\n        glow()\n',
      'tests/test_red.py': 'from tests.shared import Shared\nclass TestRed(Shared):\n    pass\n',
    });
    expect((await (await open(repo.write({ 'home/lamp.py': lamp(2) }))).tests()).test_files).toContain(
      'tests/test_red.py',
    );
  });
});
