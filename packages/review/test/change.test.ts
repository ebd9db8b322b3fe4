import { PLUGIN_API_VERSION } from '@crg/core';
import { withRepository } from '../../preset/src/testkit.js';
import { changes, edited, functions, GLOW, HOME, lamp, names, numberedNames, open, Repo } from './support.js';

const ranking = (impact) => impact.impacted_nodes.map((node) => `${node.name} ${node.impact_score}`);

test('each symbol is changed by its own tokens only', async () => {
  const before =
    'LIMIT = 1\nclass Kiln:\n    def fire(self):\n        return 1\n    def cool(self):\n        return 1\n';
  const after =
    '# Hot.\nLIMIT = 1\nclass Kiln:\n    def fire(self):\n        return 2\n    def cool(self, fast):\n        return 1\n';
  const repository = await edited(
    { 'kiln.py': before + functions(['old', 'same'], 1) },
    {
      'kiln.py': `${after}def same( ):\n    """Doc."""\n    return  1\n${functions(['new'], 2)}print(LIMIT)\n`,
      'notes.md': '',
    },
  );
  const report = await repository.detectChanges();
  expect(changes(report)).toEqual([
    'added kiln.py::new',
    'deleted kiln.py::old',
    'modified kiln.py',
    'modified kiln.py::Kiln.fire',
    'signature kiln.py::Kiln.cool',
  ]);
  expect(report.unanalysed_files).toMatchObject([{ file_path: 'notes.md' }]);
});

test('a new overload deletes nothing', async () => {
  const till = (extra) => ({ 'Till.java': `class Till {\n${extra}  int add(int a) { return a; }\n}\n` });
  const repository = await edited(till(''), till('  int add(String a) { return 0; }\n'));
  expect(changes(await repository.detectChanges())).toEqual(['added Till.java::Till.add(String)']);
});

test('a moved symbol is one entry, scores 0, and is neither a seed nor a gap', async () => {
  const room = HOME['home/room.py'].replace('home.lamp', 'home.light');
  const repository = await edited(HOME, { 'home/lamp.py': null, 'home/light.py': lamp(1), 'home/room.py': room });
  const report = await repository.detectChanges();
  expect(report.changed_functions).toMatchObject([{ change: 'moved', moved_from: 'home/lamp.py', risk_score: 0 }]);
  expect([report.test_gaps, report.breaking_changes, (await repository.impact()).impacted_nodes]).toEqual([[], [], []]);
});

test('a use that a move broke is reported, and its test is selected', async () => {
  const test = { 'test_room.py': `from home.room import evening\n${functions(['test_evening'], 'evening()')}` };
  const repository = await edited({ ...HOME, ...test }, { 'home/lamp.py': null, 'home/light.py': lamp(1) });
  const sites = (await repository.detectChanges()).breaking_changes.flatMap((broken) => broken.sites);
  expect(sites).toContainEqual(expect.objectContaining({ file_path: 'home/room.py', line: 5 }));
  expect((await repository.tests()).test_files).toEqual(['test_room.py']);
});

test('deleting a top-level module breaks its importers, unless it may have become a dependency', async () => {
  const room = (from) => ({ 'room.py': `from ${from} import glow\n${functions(['evening'], 'glow()')}` });
  const lines = async (after) =>
    (
      await (await edited({ 'lamp.py': lamp(1), ...room('lamp') }, { 'lamp.py': null, ...after })).detectChanges()
    ).breaking_changes.flatMap(({ sites }) => sites.map(({ line }) => line));
  expect(new Set(await lines({}))).toEqual(new Set([1, 3]));
  expect(await lines(room('vendor'))).toEqual([]);
  expect(await lines({ 'pyproject.toml': '[project]\ndependencies = ["lamp"]\n' })).toEqual([]);
});

test('a deleted symbol is scored and followed with the dependents that survive', async () => {
  const files = {
    ...HOME,
    'home/hall.py': `from home.lamp import glow\n${functions(['gone'], 'glow()')}`,
    'home/house.py': `from home.room import evening\n${functions(['day'], 'evening()')}`,
    'test_lamp.py': `from home.lamp import glow\n${functions(['test_glow'], 'glow()')}`,
  };
  const repository = await edited(files, { 'home/lamp.py': null, 'home/hall.py': null });
  const glow = (await repository.detectChanges()).changed_functions.find(({ name }) => name === 'glow');
  expect(Object.fromEntries(glow.factors.map(({ id, value }) => [id, value]))).toMatchObject({
    'caller-count': 1,
    'test-coverage': 1,
    'flow-participation': 1,
  });
  for (const options of [{}, { engine: 'graph' }, { changedFiles: ['home/lamp.py'] }]) {
    expect(ranking(await repository.impact(options))).toEqual(['evening 0.5', 'test_glow 0.35', 'day 0.25']);
  }
  expect((await repository.impact({ maxDepth: 0 })).impacted_nodes).toEqual([]);
  expect((await repository.tests()).test_files).toEqual(['test_lamp.py']);
});

test('a deleted symbol lies in its file, though that held nothing else and is no change of its own', async () => {
  const assess = (node, { graph }) => ({ value: 0, score: 0, reason: `in ${graph.parentOf(node).name}` });
  const plugin = { name: 'holder', apiVersion: PLUGIN_API_VERSION, riskFactors: [{ id: 'holder', assess }] };
  const { changed_functions } = await withRepository(
    [plugin],
    { files: { 'kiln.py': 'def fire(): pass\n', 'other.py': '' }, change: { 'kiln.py': null } },
    (repository) => repository.detectChanges({ base: 'HEAD' }),
  );
  expect(changed_functions.map(({ name, factors }) => [name, factors.at(-1).reason])).toEqual([['fire', 'in kiln.py']]);
});

test('a deleted override impacts the callers of the method that it overrode, and breaks none', async () => {
  const day = (body) => ({ 'day.py': `from tariff import Tariff\nclass Day(Tariff):\n    rate = 1\n${body}` });
  const files = {
    'tariff.py': 'class Tariff:\n    def charge(self):\n        return 1\n',
    'bill.py': 'from tariff import Tariff\ndef bill(tariff: Tariff):\n    return tariff.charge()\n',
    ...day('    def charge(self):\n        return 2\n'),
  };
  const repository = await edited(files, day(''));
  expect(ranking(await repository.impact())).toEqual(['bill 0.45']);
  expect((await repository.detectChanges()).breaking_changes).toEqual([]);
});

test.each([
  ['another file', 'from up import fit', 'from down import fit'],
  ['an outside module', 'from up import fit', 'from math import fit'],
  ['another outside module', 'from math import floor as fit', 'from math import ceil as fit'],
])('an import that now points at %s impacts its users only', async (_, before, after) => {
  const bill = (line) => ({
    'bill.py': `${line}\n${functions(['total'], 'fit() + label()')}${functions(['label'], 1)}`,
  });
  const repository = await edited(
    { 'up.py': functions(['fit'], 1), 'down.py': functions(['fit'], 2), ...bill(before) },
    bill(after),
  );
  expect(names((await repository.impact()).impacted_nodes)).toEqual(['bill.py::total']);
  expect((await repository.detectChanges()).changed_functions).toEqual([]);
});

test('another function importing the same module rewires nothing', async () => {
  const warns = (name) => `def ${name}():\n    import warnings\n    warnings.warn('old')\n`;
  const repository = await edited({ 'a.py': warns('first') }, { 'a.py': warns('first') + warns('second') });
  expect((await repository.review()).rewired).toEqual([]);
});

test('a re-export that now points elsewhere impacts users in files that did not change', async () => {
  const files = {
    'kit/up.py': functions(['fit'], 1),
    'kit/down.py': functions(['fit'], 2),
    'kit/__init__.py': 'from .up import fit\n',
  };
  const bill = { 'bill.py': `from kit import fit\n${functions(['total'], 'fit()')}` };
  const repository = await edited({ ...files, ...bill }, { 'kit/__init__.py': 'from .down import fit\n' });
  expect(names((await repository.review()).rewired)).toEqual(['bill.py::total']);
});

test('files are named from the root or absolutely, and a wrong one is an error', async () => {
  const repo = Repo.of({ ...HOME, 'notes.md': '' });
  const repository = await open(repo);
  const impact = (file) => repository.impact({ changedFiles: [file] });
  expect(await impact(repo.at('home/lamp.py'))).toEqual(await impact('./home/lamp.py'));
  expect(names((await impact('home')).changed_nodes)).toEqual([GLOW, 'home/room.py::evening']);
  expect((await impact('notes.md')).unanalysed_files).toMatchObject([{ file_path: 'notes.md' }]);
  await expect(impact('home/lmap.py')).rejects.toThrow('Did you mean home/lamp.py?');
  await expect(impact('../lamp.py')).rejects.toThrow(/outside the repository/);
  expect(await repository.estimateFileTokens({ changedFiles: ['home/lamp.py'] })).toBe(Math.ceil(lamp(1).length / 4));
});

test('each file of the graph has a node, though a symbol was deleted from one that moved', async () => {
  const assess = (_, { graph }) => ({
    value: 0,
    score: 0,
    reason: `${graph.files().map((one) => graph.node(one).name)}`,
  });
  const plugin = { name: 'lister', apiVersion: PLUGIN_API_VERSION, riskFactors: [{ id: 'lister', assess }] };
  const kept = `${functions(numberedNames('keep', 9), 1)}print(keep0())\n`;
  const repo = Repo.of({ 'old.py': `${kept}def gone(): pass\n` });
  repo.git('mv', 'old.py', 'new.py');
  const repository = await open(repo.write({ 'new.py': kept }), { plugins: [plugin] });
  const { changed_functions } = await repository.detectChanges({ base: 'HEAD' });
  expect(changed_functions.find(({ name }) => name === 'gone').factors.at(-1).reason).toBe('new.py');
});
