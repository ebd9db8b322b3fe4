import fs from 'node:fs';
import c from '@crg/lang-c';
import java from '@crg/lang-java';
import typescript from '@crg/lang-typescript';
import { createResolver, nameAt } from '@crg/resolver';
import { builtInPlugins } from '../../preset/src/plugins.js';
import { EVENING_CALLS_GLOW, HOME, PYTHON, RULES, Repo, entriesOf, lamp } from './support.js';
import { toyFramework } from './toy-framework.js';

const NO_WORK = { parsed: 0, resolved: 0 };

async function indexed(files: Record<string, string> = HOME) {
  const repo = Repo.of(files);
  await repo.look();
  return repo;
}

describe('the work of a refresh', () => {
  test('a first question parses and resolves every file, and a second none', async () => {
    const repo = Repo.of();
    const first = await repo.look();
    expect(first.work).toEqual({ parsed: 2, resolved: 2 });
    expect(first.graph.edges).toContain(EVENING_CALLS_GLOW);
    expect(await repo.look({}, repo.open())).toEqual({ ...first, work: NO_WORK });
  });

  test('an edit inside a body parses one file and resolves one', async () => {
    const repo = await indexed();
    repo.write({ 'home/lamp.py': '\n\ndef glow():\n    print("on")\n    return 1\n' });
    expect((await repo.look()).work).toEqual({ parsed: 1, resolved: 1 });
  });

  test('a new export that nobody asked for resolves one file, and keeps the edges into it', async () => {
    const repo = await indexed();
    const { work, graph } = await repo.write({ 'home/lamp.py': `def dim():\n    pass\n${lamp(1)}` }).look();
    expect(work).toEqual({ parsed: 1, resolved: 1 });
    expect(graph.edges).toContain(EVENING_CALLS_GLOW);
  });

  test('a change of inferred type resolves its users, and no others', async () => {
    const classes = 'class A:\n    def on(self): pass\nclass B:\n    def on(self): pass\n';
    const repo = await indexed({
      'make.py': `${classes}def make():\n    return A()\n`,
      'user.py': 'from make import make\nmake().on()\n',
      'other.py': 'from make import A\nA().on()\n',
    });
    const { work, graph } = await repo.write({ 'make.py': `${classes}def make():\n    return B()\n` }).look();
    expect(work).toEqual({ parsed: 1, resolved: 2 });
    expect(graph.edges).toContain('CALLS user.py make.py::B.on user.py:2');
  });

  test('a touched file is not parsed, and leaves the graph the same object', async () => {
    const repo = await indexed();
    const graphNow = () => repo.index.read({ rules: RULES }, async ({ graph }, work) => ({ graph, work }));
    const before = await graphNow();
    fs.utimesSync(repo.at('home/lamp.py'), 1, 1);
    const after = await graphNow();
    expect(after.work).toEqual(NO_WORK);
    expect(after.graph).toBe(before.graph);
  });

  test('an undone edit and a commit that was seen before are not parsed again', async () => {
    const repo = await indexed();
    const commit = repo.git('rev-parse', 'HEAD');
    await repo.write({ 'home/lamp.py': 'def dim(): pass\n' }).look();
    const atCommit = await repo.look({ commit });
    expect(atCommit.work.parsed).toBe(0);
    expect(atCommit.graph.edges).toContain(EVENING_CALLS_GLOW);
    const back = await repo.look();
    expect(back.work.parsed).toBe(0);
    expect(back.graph.edges).not.toContain(EVENING_CALLS_GLOW);
  });

  test('a rebuild and a new version of a language start from nothing', async () => {
    const repo = await indexed();
    expect((await repo.look({ rebuild: true })).work.parsed).toBe(2);
    const languages = [{ language: PYTHON, version: '2' }];
    expect((await repo.look({}, repo.open({ languages }))).work.parsed).toBe(2);
  });
});

test('a syntax error, which makes a missing name uncertain, reaches the files that rested on its absence', async () => {
  const maker = 'class Maker { static File make() { return null; } }';
  const user = 'class User { void take(File f) {} void take(Path p) {} void use() { take(Maker.make()); } }';
  const repo = Repo.of({ 'Maker.java': maker, 'User.java': user }, { languages: entriesOf(java.languages!) });
  const before = await repo.look();
  const after = await repo.write({ 'Maker.java': `${maker}\n)` }).look();
  expect(after.graph.edges).not.toEqual(before.graph.edges);
  expect(after.graph).toEqual((await repo.look({ rebuild: true })).graph);
});

test('ignore rules and test globs take effect without an edit', async () => {
  const repo = await indexed({
    ...HOME,
    'test_lamp.py': 'def test_on(): pass\n',
    'node_modules/x/a.py': '',
    'dist/b.py': '',
  });
  expect((await repo.look({ rules: { ...RULES, ignore: 'home/\n!dist' } })).files).toEqual([
    'dist/b.py',
    'test_lamp.py',
  ]);
  const rules = { ...RULES, testGlobs: ['home/room.py'], productionGlobs: ['test_*'] };
  const names = ['home/room.py::evening', 'test_lamp.py::test_on'];
  const nodes = await repo.index.read({ rules }, async ({ graph }) => names.map((name) => graph.node(name)));
  expect(nodes).toMatchObject([{ is_test: true }, { is_test: false, kind: 'Function' }]);
});

test('a comparison has the base, with the callers of what was deleted', async () => {
  const repo = await indexed({ ...HOME, 'apart.py': 'x = 1\n' });
  const base = repo.git('rev-parse', 'HEAD');
  repo.write({ 'home/lamp.py': null, 'notes.txt': 'new' });
  await repo.index.read({ rules: RULES }, async (head) => {
    const comparison = await repo.index.compare(head, base);
    expect(comparison.changes).toEqual([
      { path: 'home/lamp.py', status: 'deleted' },
      { path: 'notes.txt', status: 'added', untracked: true },
    ]);
    expect(comparison.affected).toEqual(['home/room.py']);
    expect(comparison.textOf('home/lamp.py')).toBe(lamp(1));
    const graph = comparison.graph();
    expect(graph.callersOf(graph.node('home/lamp.py::glow')!)).toMatchObject([{ name: 'evening' }]);
  });
});

test('a file whose wiring alone read a change is linked again, and its code is not affected', async () => {
  const pages = (page) => `def page():\n    return '${page}'\n`;
  const frameworks = [{ framework: toyFramework, version: '1' }];
  const view = 'import toy\nfrom pages import page\ndef view():\n    render(page())\n';
  const repo = Repo.of({ 'pages.py': pages('a.tpl'), 'a.tpl': '', 'b.tpl': '', 'view.py': view }, { frameworks });
  await repo.look();
  const base = repo.git('rev-parse', 'HEAD');
  repo.write({ 'pages.py': pages('b.tpl') });
  expect((await repo.look()).graph.edges).toContainEqual(expect.stringMatching(/ view.py::view b.tpl /));
  await repo.index.read({ rules: RULES }, async (head) => {
    const { affected, rewired } = await repo.index.compare(head, base);
    expect({ affected, rewired }).toEqual({ affected: ['pages.py'], rewired: ['pages.py', 'view.py'] });
  });
});

test('the base is resolved only where a name may lead elsewhere, or to what is gone', async () => {
  const lib = (made, members) =>
    `class A:\n    def on(self): pass\n${members}class B(A): pass\ndef make():\n    return ${made}()\n`;
  const repo = await indexed({
    'lib.py': lib('A', '    def off(self): pass\n'),
    'hub.py': 'from lib import A as Part\n',
    'makes.py': 'from lib import make\ndef run():\n    make().on()\n',
    'loses.py': 'from lib import make\ndef run():\n    make().off()\n',
    'follows.py': 'from hub import Part\ndef run():\n    Part()\n',
  });
  const base = repo.git('rev-parse', 'HEAD');
  repo.write({ 'lib.py': lib('dict', ''), 'hub.py': 'from lib import B as Part\n' });
  await repo.index.read({ rules: RULES }, async (head) => {
    const comparison = await repo.index.compare(head, base);
    expect(comparison.affected).toEqual(['follows.py', 'hub.py', 'lib.py', 'loses.py', 'makes.py']);
    expect(comparison.redirected()).toEqual(['follows.py', 'hub.py', 'lib.py', 'loses.py']);
    const graph = comparison.graph();
    expect(graph.callersOf(graph.node('lib.py::A.off')!)).toMatchObject([{ file_path: 'loses.py' }]);
  });
});

test('a cancelled refresh leaves the index usable', async () => {
  const repo = Repo.of();
  const controller = new AbortController();
  await expect(repo.look({ signal: controller.signal, onProgress: () => controller.abort() })).rejects.toThrow(/abort/);
  expect((await repo.look()).graph.edges).toContain(EVENING_CALLS_GLOW);
});

test('an edit whose refresh was cancelled, and which is then undone, leaves no trace', async () => {
  const files = { 'A.java': 'class A { static void on() {} }', 'B.java': 'class B { void use() { A.on(); } }' };
  const repo = Repo.of(files, { languages: entriesOf(java.languages!) });
  const { graph } = await repo.look();
  const index = repo.open();
  const commit = repo.git('rev-parse', 'HEAD');
  const other = repo
    .write({ 'A.java': 'class C { void use() { A.on(); } }', 'B.java': `${files['B.java']} ` })
    .commit();
  const onProgress = (phase: string) => {
    if (phase === 'resolve') throw new Error('stop');
  };
  await expect(repo.look({ commit: other, onProgress }, index)).rejects.toThrow('stop');
  const targets = await index.read({ rules: RULES, commit }, async ({ world }) =>
    createResolver(world)
      .resolveFile('B.java')
      .edges.map((edge) => nameAt(world, edge.target)),
  );
  expect(targets).toContain('A.java::A.on');
  expect((await repo.look({ commit }, index)).graph).toEqual(graph);
});

test('search goes by the words of identifiers, and takes no operators', async () => {
  const repo = Repo.of({ 'auth.py': 'def checkUserToken(): pass\ndef user_name(): pass\ndef other(): pass\n' });
  const search = (query: string) =>
    repo.index.read({ rules: RULES }, async ({ store, graph }) =>
      store.search(graph, query).map(({ node }) => node.name),
    );
  expect(await search('user token')).toEqual(['checkUserToken', 'user_name']);
  expect(await search('checkuser')).toEqual(['checkUserToken']);
  expect(await search('"name" NOT (')).toEqual(['user_name']);
  repo.write({ 'auth.py': 'def token_age(): pass\n' });
  expect(await search('tok')).toEqual(['token_age']);
});

test('an open index keeps the nodes of files that an edit leaves alone, and corrects the edges that it has read', async () => {
  const many = Array.from({ length: 20 }, (_, at) => `def spare${at}(): pass\n`).join('');
  const user = (body: string) => `from home.lamp import glow, spare1\n\n${body}\n`;
  const repo = Repo.of({ 'home/lamp.py': lamp(1) + many, 'home/attic.py': user('def night(): glow()') });
  const look = (name: string) =>
    repo.index.read({ rules: RULES }, async ({ graph }) => {
      const node = graph.node(`home/lamp.py::${name}`)!;
      return {
        node,
        callers: graph
          .callersOf(node)
          .map((caller) => caller.name)
          .sort(),
        withTests: graph.filesWithTests(),
      };
    });
  const before = await look('glow');
  expect(before).toMatchObject({ callers: ['night'], withTests: [] });
  repo.write({
    'home/attic.py': user('def dusk(): glow()\ndef dawn(): glow(); spare1()'),
    'test_a.py': 'def test_a(): pass\n',
  });
  const after = await look('glow');
  expect(after.node).toBe(before.node);
  expect(after).toMatchObject({ callers: ['dawn', 'dusk'], withTests: ['test_a.py'] });
  expect((await look('spare1')).callers).toEqual(['dawn']);
  repo.write({ 'home/attic.py': null });
  expect((await look('glow')).callers).toEqual([]);
});

test('a header that includes another one changes what its users mean', async () => {
  const files = {
    'quiet.h': '#define note(text) 0\n',
    'loud.h': '#define note(text) 1\n',
    'all.h': '#include "quiet.h"\n',
    'main.c': '#include "all.h"\nint main(void) { return note(""); }\n',
  };
  const repo = Repo.of(files, { languages: entriesOf(c.languages!) });
  const callsOf = async () => (await repo.look()).graph.edges.filter((edge) => edge.includes('CALLS'));
  expect(await callsOf()).toEqual([expect.stringContaining('quiet.h::note')]);
  repo.write({ 'all.h': '#include "loud.h"\n' });
  expect(await callsOf()).toEqual([expect.stringContaining('loud.h::note')]);
});

test('a new export resolves no file whose wiring only read the other ones', async () => {
  const files = {
    'paths.ts': 'export function home(): string {\n  throw new Error();\n}\nexport declare const base: string;\n',
    'app.ts': "import { base, home } from './paths';\nfetch(base);\nfetch(home());\n",
  };
  const frameworks = builtInPlugins
    .flatMap((one) => one.frameworks ?? [])
    .map((framework) => ({ framework, version: '1' }));
  const repo = Repo.of(files, { languages: entriesOf(typescript.languages!), frameworks });
  await repo.look();
  repo.write({ 'paths.ts': `${files['paths.ts']}export const away = '/away';\n` });
  expect((await repo.look()).work).toEqual({ parsed: 1, resolved: 1 });
});
