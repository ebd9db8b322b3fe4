import fs from 'node:fs';
import { PluginHost } from '@crg/core/host';
import { configSchema } from '@crg/review';
import { builtInPlugins } from '../../preset/src/plugins.js';
import { edited, functions, HOME, lamp, numberedNames, open, Repo, withEnvironment } from './support.js';
import Ajv from 'ajv';
import fc from 'fast-check';

const BRIGHTER = { 'home/lamp.py': lamp(2) };
const scores = (report) =>
  Object.fromEntries(report.changed_functions.map(({ name, risk_score }) => [name, risk_score]));
const factorOf = (report, id) => report.changed_functions[0].factors.find((factor) => factor.id === id);
const withConfig = (config) =>
  edited({ ...HOME, 'crg.config.json': typeof config === 'string' ? config : JSON.stringify(config) }, BRIGHTER);
const withFactor = (assess) =>
  edited(HOME, BRIGHTER, { plugins: [{ name: 'odd', apiVersion: 1, riskFactors: [{ id: 'mood', assess }] }] });

describe('scores', () => {
  test('follow the formulas', async () => {
    const calc = (n) => ({
      'calc.py':
        functions(['plain', 'check_password', 'author_of_design', 'twice', 'often', 'single', 'popular'], n) +
        functions(['user'], 'single() + single()') +
        functions(['one', 'two', 'three'], 'popular()'),
    });
    const tests = `from calc import *\n${functions(['test_a', 'test_b'], 'twice()')}${functions(numberedNames('test_', 6), 'often()')}`;
    const report = await (await edited({ ...calc(0), 'test_calc.py': tests }, calc(1))).detectChanges();
    expect(scores(report)).toEqual({
      popular: 0.65,
      single: 0.51,
      check_password: 0.5,
      plain: 0.3,
      author_of_design: 0.3,
      twice: 0.2,
      often: 0.05,
    });
    expect([report.risk_score, report.risk_level, report.test_gaps.length]).toEqual([0.65, 'medium', 5]);
  });

  test('count callers in another community', async () => {
    const member = (side, own) => {
      const others = numberedNames(side, 4).filter((other) => other !== own);
      return [
        `${own}.py`,
        `import ${others.join(', ')}\n${functions(['f'], others.map((other) => `${other}.f()`).join(' + '))}`,
      ];
    };
    const files = Object.fromEntries(
      ['east', 'west'].flatMap((side) => numberedNames(side, 4).map((own) => member(side, own))),
    );
    files['west0.py'] += `import east0\n${functions(['visit'], 'east0.f()')}`;
    const repository = await edited(files, { 'east0.py': files['east0.py'].replace('return', 'return 1 +') });
    expect(factorOf(await repository.detectChanges(), 'community-crossing')).toMatchObject({ value: 1, score: 0.05 });
  });

  test("count a file's recent commits across renames, when asked to", async () => {
    const repo = new Repo();
    repo.git('init', '-q', '-b', 'main');
    const body = (n) => functions(numberedNames('keep', 9), 0) + lamp(n);
    repo.write({ 'old.py': body(0) }).git('add', '-A');
    const tree = repo.git('write-tree');
    const longAgo = 'test <test@example.com> 1000000000 +0000';
    repo.write({ '.git/first': `tree ${tree}\nauthor ${longAgo}\ncommitter ${longAgo}\n\nStart\n` });
    repo.git('update-ref', 'HEAD', repo.git('hash-object', '-t', 'commit', '-w', '.git/first'));
    for (const files of [{ 'old.py': body(1) }, { 'old.py': null, 'né w.py': body(1) }, { 'né w.py': body(2) }])
      repo.write(files).commit();
    const repository = await open(repo.write({ 'né w.py': body(3) }));
    expect(factorOf(await repository.detectChanges(), 'change-frequency')).toBeUndefined();
    expect(factorOf(await repository.detectChanges({ includeChurn: true }), 'change-frequency')).toMatchObject({
      value: 3,
      score: 0.045,
    });
  });

  test('never rise when a test is added', async () => {
    const uses = [
      'f0()',
      'f1()',
      'f2()',
      'f3(Left())',
      'f3(Right())',
      'f4(Left())',
      'f4(None)',
      'Right().turn()',
      'f5()',
    ];
    const body = fc.subarray(uses, { maxLength: 2 }).map((calls) => `[${calls.join(', ')}]`);
    const repo = Repo.of({ 'app.py': '' });
    const repository = await open(repo);
    const test = (index, calls) => ({ [`test_${index}.py`]: `from app import *\n${functions(['test_it'], calls)}` });
    await fc.assert(
      fc.asyncProperty(fc.array(body, { minLength: 6, maxLength: 6 }), async ([a, b, c, d, old, added]) => {
        const app =
          'class Side:\n    def turn(self):\n        raise NotImplementedError\n' +
          `class Left(Side):\n    def turn(self):\n        return ${a}\nclass Right(Side):\n    def turn(self):\n        return 1\n` +
          'def f3(side: Side):\n    return side.turn()\ndef f4(thing):\n    return thing.turn()\n' +
          functions(['f0'], b) +
          functions(['f1'], c) +
          functions(['f2'], d) +
          functions(['f5'], 1);
        repo.write({ 'app.py': app, ...test(0, old), 'test_1.py': null });
        const before = (await repository.detectChanges()).changed_functions;
        repo.write(test(1, added));
        const after = new Map(
          (await repository.detectChanges()).changed_functions.map((symbol) => [
            symbol.qualified_name,
            symbol.risk_score,
          ]),
        );
        expect(before.length).toBe(13);
        for (const symbol of before) expect(after.get(symbol.qualified_name)).toBeLessThanOrEqual(symbol.risk_score);
      }),
      { seed: 7, numRuns: 15 },
    );
  });
});

describe('a gate', () => {
  const trips = async (repository, failOn) => (await repository.detectChanges({ failOn })).gate.tripped;

  test('trips at its level, or on a broken use', async () => {
    const repository = await edited(HOME, { 'home/lamp.py': 'def glow(watts):\n    return watts\n' });
    expect([
      await trips(repository, 'medium'),
      await trips(repository, 'high'),
      await trips(repository, 'breaking'),
    ]).toEqual([true, false, true]);
    expect(await trips(await edited(HOME, { ...BRIGHTER, 'notes.md': '' }), 'breaking')).toBe(false);
  });

  test.each([
    [
      'throws',
      () => {
        throw new Error('no mood');
      },
      /no mood/,
    ],
    ['gives NaN', () => ({ value: 1, score: NaN, reason: '' }), /NaN, not a number/],
    ['gives text', async () => ({ value: 1, score: '0.1', reason: '' }), /"0.1", not a number/],
    ['gives nothing', () => undefined, /not a number/],
  ])('never passes if a factor %s, and the result names it', async (_, assess, cause) => {
    const report = await (await withFactor(assess)).detectChanges({ failOn: 'critical' });
    expect(report).toMatchObject({ complete: false, gate: { tripped: true } });
    expect(report.warnings).toEqual([expect.stringMatching(/"mood" of the plugin "odd"/)]);
    expect(factorOf(report, 'mood')).toMatchObject({ failed: true, score: 0, reason: expect.stringMatching(cause) });
  });

  test.each([
    ['skipped', 'a\0b'],
    ['newly malformed', 'def glow(:\n'],
  ])('never passes if a changed source is %s', async (_, text) => {
    const report = await (await edited(HOME, { 'home/lamp.py': text })).detectChanges({ failOn: 'critical' });
    expect(report).toMatchObject({
      complete: false,
      gate: { tripped: true, reason: expect.stringContaining('home/lamp.py') },
    });
  });
});

describe('plugins', () => {
  test('add to the score, which is clamped', async () => {
    expect((await (await withFactor(() => ({ value: 1, score: 2, reason: 'grim' }))).detectChanges()).risk_score).toBe(
      1,
    );
  });

  test('of another API version, or of the wrong shape, are refused by name', async () => {
    const repo = Repo.of();
    await expect(open(repo, { plugins: [{ name: 'future', apiVersion: 2 }] })).rejects.toThrow(
      /"future" is for plugin API 2/,
    );
    await expect(open(repo, { plugins: [{ name: 'bare', apiVersion: 1, engines: [{ id: 'x' }] }] })).rejects.toThrow(
      /"bare".*traverse/,
    );
    await expect(open(repo, { plugins: [repo.at('absent.mjs')] })).rejects.toThrow(/absent\.mjs could not be loaded/);
  });

  test('whose engine or analysis throws are named in the error', async () => {
    const fails = () => Promise.reject(new Error('out of coal'));
    const plugins = [
      {
        name: 'old',
        apiVersion: 1,
        engines: [{ id: 'steam', traverse: fails }],
        analyses: [{ id: 'flows', run: fails }],
      },
    ];
    const repository = await edited(HOME, BRIGHTER, { plugins });
    await expect(repository.impact({ engine: 'steam' })).rejects.toThrow('The engine "steam" failed: out of coal');
    await expect(repository.detectChanges()).rejects.toThrow('The analysis "flows" failed: out of coal');
  });

  test('with an unmet need do not run, and name it', async () => {
    const repo = Repo.of().write(BRIGHTER);
    const report = async (lists) =>
      (await open(repo, { plugins: [{ name: 'needy', apiVersion: 1, ...lists }] })).detectChanges();
    const factor = { id: 'tall', needs: ['height'], assess: () => ({ value: 1, score: 1, reason: 'tall' }) };
    expect(await report({ riskFactors: [factor] })).toMatchObject({
      complete: false,
      warnings: [expect.stringMatching(/plugin "needy" failed: "tall" needs the analysis "height"/)],
    });
    await expect(
      report({ analyses: [{ id: 'test-reach', needs: ['height'], run: () => ({ count: () => 0 }) }] }),
    ).rejects.toThrow('"test-reach" needs the analysis "height"');
  });

  test('keep a cached value for as long as its input is the same, across processes', async () => {
    let runs = 0;
    const analysis = { id: 'size', run: ({ graph, cached }) => cached(graph.files(), async () => ++runs) };
    const factor = {
      id: 'size',
      assess: async (_, context) => ({ value: await context.analysis('size'), score: 0, reason: '' }),
    };
    const repo = Repo.of().write(BRIGHTER);
    const plugins = [{ name: 'sizes', apiVersion: 1, analyses: [analysis], riskFactors: [factor] }];
    const value = async () => factorOf(await (await open(repo, { plugins })).detectChanges(), 'size').value;
    expect([await value(), await value()]).toEqual([1, 1]);
    repo.write({ 'more.py': '' });
    expect(await value()).toBe(2);
  });
});

describe('settings', () => {
  test('come from a flag, else the environment, else the config, which may have a BOM, CRLF and comments', async () => {
    const repository = await withConfig('\ufeff{\r\n  // Stay close.\r\n  "max_depth": 0, "decay": 0.8,\r\n}\r\n');
    const found = async (options = {}) =>
      (await repository.impact(options)).impacted_nodes.map((node) => node.impact_score);
    expect(await found()).toEqual([]);
    await withEnvironment({ CRG_MAX_IMPACT_DEPTH: '1', CRG_BFS_ENGINE: 'NetworkX' }, async () => {
      expect([await found(), await found({ maxDepth: 0 })]).toEqual([[0.8], []]);
    });
    await withEnvironment({ CRG_MAX_IMPACT_DEPTH: 'far' }, () =>
      expect(found()).rejects.toThrow(/CRG_MAX_IMPACT_DEPTH must be a whole/),
    );
  });

  test('set weights and keywords, and switch a factor off', async () => {
    const repository = await withConfig({
      factors: {
        'test-coverage': { enabled: false },
        'flow-participation': { cap: 0 },
        'caller-count': { divisor: 10 },
      },
      analyses: { 'security-keywords': { keywords: ['low'], substring: true } },
      edge_weights: { CALLS: 0.5 },
    });
    const report = await repository.detectChanges();
    expect([report.risk_score, factorOf(report, 'test-coverage')]).toEqual([0.3, undefined]);
    expect((await repository.impact()).impacted_nodes[0].impact_score).toBe(0.25);
  });

  test.each([
    ['{\n"decay": }', /not valid JSON.*line 2/],
    ['[]', /must be an object/],
    ['{"depth": 1}', /unknown key "depth".*max_depth/],
    ['{"plugins": ["./evil.js"]}', /unknown key "plugins"/],
    ['{"decay": 2}', /"decay" in crg.config.json must be a number from 0 to 1, not 2/],
    ['{"engine": "steam"}', /no engine "steam": choose from sql, graph/],
    ['{"factors": {"caller-count": {"cap": "big"}}}', /"cap" in "caller-count"/],
    ['{"risk_levels": {"medium": 0.9}}', /must rise/],
    ['{\0}\0', /not UTF-8/],
  ])('refuse %j', async (config, message) => {
    await expect((await withConfig(config)).impact()).rejects.toThrow(message);
  });

  test('are described by the published schema', () => {
    const { $schema, title, ...published } = JSON.parse(
      fs.readFileSync(new URL('../../../crg.schema.json', import.meta.url), 'utf8'),
    );
    const schema = configSchema(new PluginHost(builtInPlugins.map((plugin) => ({ plugin }))), {
      allowsOtherPlugins: true,
    });
    expect(published).toEqual(JSON.parse(JSON.stringify(schema)));
    const isValid = new Ajv().compile({ $schema, title, ...published });
    expect(
      [{ max_depth: 3, factors: { theirs: { cap: 1 } } }, { max_depth: 'far' }].map((config) => isValid(config)),
    ).toEqual([true, false]);
  });
});
