import fs from 'node:fs';
import path from 'node:path';
import { jest } from '@jest/globals';
import { Git } from '@crg/indexer';
import { edited, functions, names, open, Repo, scratch } from './support.js';

const BRANCHY = 'def work(a):\n    if a and a > 1:\n        return a.split(",")\n    for b in a:\n        yield b\n';
const modelOf = (predict) => ({ plugins: [{ name: 'own', apiVersion: 1, defectModels: [{ id: 'own', predict }] }] });
const symbolOf = (report, name) => report.changed_functions.find((symbol) => symbol.name === name);

/** `hot.py` was fixed twice, under another name. */
function withFixes() {
  const repo = Repo.of({ 'old.py': functions(['hot'], 0), 'calm.py': functions(['calm'], 0) });
  for (const value of [1, 2]) repo.write({ 'old.py': functions(['hot'], value) }).git('commit', '-qam', 'Fix a crash');
  repo.write({ 'calm.py': functions(['calm'], 2) }).git('commit', '-qam', 'Fix a typo');
  repo.git('mv', 'old.py', 'hot.py');
  repo.commit();
  return repo;
}
const BOTH = { 'hot.py': functions(['hot'], 3), 'calm.py': functions(['calm'], 4) };

test('new logic outranks a small edit with more at stake, in the packet alone, and says why', async () => {
  const repository = await edited(
    { 'a.py': functions(['login'], 1) + functions(['work'], 1) },
    { 'a.py': functions(['login'], 2) + BRANCHY, 'test_a.py': functions(['test_a'], 1) },
  );
  const report = await repository.detectChanges();
  expect(names(report.review_priorities)).toEqual(['a.py::login', 'a.py::work']);
  expect(names((await repository.review()).review_priorities)).toEqual(['a.py::work', 'a.py::login']);
  expect(symbolOf(report, 'work').defect_reasons).toEqual(['5 new lines with 3 branches', 'cuts or matches text']);
  expect(symbolOf(report, 'test_a')).toMatchObject({ defect_likelihood: 0, priority: 0 });
  expect(report.defect_likelihood).toBeGreaterThan(symbolOf(report, 'work').defect_likelihood);
});

test('comments, layout and lines that moved within a file are not new, and a lost condition is named', async () => {
  const report = await (
    await edited(
      { 'a.py': `def f(a):\n    if a:\n        go('x')\n    stop(a)\n` },
      { 'a.py': `def f(a):\n    """Goes.\n    Far."""\n    # Always.\n    go( "x" )\ndef g(a):\n    stop(a)\n` },
    )
  ).detectChanges();
  expect(symbolOf(report, 'f').defect_reasons).toEqual(['removes 1 condition']);
  expect(symbolOf(report, 'g').defect_reasons).toEqual(['1 new line']);
});

test("a file's past fixes count across a rename, and no commit newer than the head does", async () => {
  const repo = withFixes();
  const head = repo.write(BOTH).commit();
  const ask = async () => (await open(repo, { dataDir: scratch() })).detectChanges({ base: `${head}~1`, head });
  const report = await ask();
  const [hot, calm] = [symbolOf(report, 'hot'), symbolOf(report, 'calm')];
  expect([hot.defect_reasons, calm.defect_reasons]).toEqual([
    expect.arrayContaining(['its file needed 2 fixes in the past year']),
    ['1 new line'],
  ]);
  expect(hot.defect_likelihood).toBeGreaterThan(calm.defect_likelihood);
  repo.write({ 'calm.py': functions(['calm'], 5) }).git('commit', '-qam', 'Fix the calm');
  expect(await ask()).toEqual(report);
});

test('history is read once for each head', async () => {
  const repo = withFixes().write(BOTH);
  const run = jest.spyOn(Git.prototype, 'run');
  const logsAfterAsking = async () => {
    await (await open(repo)).detectChanges({ base: 'HEAD' });
    return run.mock.calls.filter(([[command]]) => command === 'log').length;
  };
  expect([await logsAfterAsking(), await logsAfterAsking()]).toEqual([1, 1]);
  repo.git('commit', '-q', '--allow-empty', '-m', 'More');
  expect(await logsAfterAsking()).toBe(2);
  run.mockRestore();
});

test('a shallow clone says that history is missing and still ranks, until it is deepened', async () => {
  const clone = new Repo();
  const origin = withFixes();
  clone.git('init', '-q');
  clone.git('fetch', '-q', '--depth=1', `file://${origin.root}`);
  clone.git('checkout', '-q', 'FETCH_HEAD');
  const repository = await open(clone.write({ ...BOTH, 'new.py': BRANCHY }));
  const cut = await repository.review({ base: 'HEAD' });
  expect([cut.warnings, cut.complete]).toEqual([[expect.stringContaining('History is missing')], true]);
  expect(cut.review_priorities[0].qualified_name).toBe('new.py::work');
  clone.git('fetch', '-q', '--unshallow', `file://${origin.root}`);
  const whole = await repository.detectChanges({ base: 'HEAD' });
  expect([whole.warnings, symbolOf(whole, 'hot').defect_reasons.join()]).toEqual([
    [],
    expect.stringContaining('2 fixes'),
  ]);
});

test('a kept answer gives way when the same files get another history', async () => {
  const repo = withFixes().write(BOTH);
  const reasons = async () => symbolOf(await (await open(repo)).detectChanges({ base }), 'hot').defect_reasons.join();
  const base = repo.git('rev-parse', 'HEAD').trim();
  repo.git('commit', '-qam', 'Warm up');
  expect(await reasons()).toMatch(/^(?!.*part of a fix).*2 fixes/);
  repo.git('commit', '-q', '--amend', '-m', 'Fix the heat');
  expect(await reasons()).toContain('part of a fix');
  repo.git('replace', '--graft', 'HEAD~3');
  expect(await reasons()).toContain('1 fix in');
});

test('history that a partial clone lacks is read once it arrives', async () => {
  const repo = withFixes().write(BOTH);
  const tree = repo.git('rev-parse', 'HEAD~3^{tree}').trim();
  const file = path.join(repo.root, '.git/objects', tree.slice(0, 2), tree.slice(2));
  const warnings = async () => (await (await open(repo)).detectChanges({ base: 'HEAD' })).warnings;
  fs.renameSync(file, `${file}.away`);
  expect(await warnings()).toEqual([expect.stringContaining('git could not read it')]);
  fs.renameSync(`${file}.away`, file);
  expect(await warnings()).toEqual([]);
});

test("a plugin's model replaces the built-in one, and is given each symbol's own lines", async () => {
  const kiln = (n) => ({ 'a.py': `class Kiln:\n    size = ${n}\n    def fire(self):\n        return ${n}\n` });
  const predict = (edits) => ({
    likelihood: 0.5,
    reasons: ['a hunch'],
    edits: edits.map(({ before, after }) => ({ likelihood: 0.25, priority: 1, reasons: [...before, ...after] })),
  });
  const report = await (await edited(kiln(1), kiln(2), modelOf(predict))).detectChanges();
  expect(report).toMatchObject({ defect_likelihood: 0.5, defect_reasons: ['a hunch'] });
  expect(symbolOf(report, 'Kiln')).toMatchObject({
    priority: 1,
    defect_reasons: ['class Kiln:', '    size = 1', 'class Kiln:', '    size = 2'],
  });
});

test.each([
  ['boom', () => Promise.reject(new Error('boom'))],
  ['once for each edit', () => ({ likelihood: 0, edits: [] })],
  ['its priority is not from 0 to 1', () => ({ likelihood: 0, edits: [{ likelihood: 0, priority: NaN }] })],
])('a model that fails is named, and the risk score orders: %s', async (cause, predict) => {
  const report = await (await edited({ 'a.py': '' }, { 'a.py': BRANCHY }, modelOf(predict))).detectChanges();
  expect(report.warnings).toEqual([expect.stringMatching(new RegExp(`"own".*${cause}`))]);
  expect(symbolOf(report, 'work').priority).toBe(report.risk_score);
});
