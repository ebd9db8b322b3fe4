import { withRepository } from '../../preset/src/testkit.js';

const placesOf = (uses) =>
  uses.flatMap(({ sites }) => sites.map(({ file_path, line }) => `${file_path}:${line}`)).sort();

async function brokenAndDoubtful(files, change) {
  const report = await withRepository([], { files, change }, (repository) =>
    repository.detectChanges({ base: 'HEAD' }),
  );
  return [placesOf(report.breaking_changes), placesOf(report.doubtful_uses)];
}

test('files that never name what changed are judged too', async () => {
  const files = {
    'types.ts':
      'export interface A { a(): void }\nexport interface O { x?: 1 }\nexport function take(o: O) {}\nexport interface F { (): 1 }\n',
    'class.ts': "import { A } from './types';\nclass B implements A { a() {} }\n",
    'object.ts': "import { A } from './types';\nconst b: A = { a() {} };\n",
    'literal.ts': "import { take } from './types';\ntake({ x: 1 });\n",
    'lambda.ts': "import { F } from './types';\nexport const f = (): F => () => {};\n",
    'i.go': 'package m\ntype I interface { A() }\nfunc put(i I) {}\n',
    'p.go': 'package m\ntype P struct{}\nfunc (P) A() {}\n',
    'u.go': 'package m\nfunc u() { put(P{}) }\n',
  };
  const change = {
    'types.ts': files['types.ts']
      .replace('void }', 'void; b(): void }')
      .replace('x?', 'y?')
      .replace('(): 1', '$&; c: 1'),
    'p.go': files['p.go'].replace('A()', 'B()'),
  };
  expect(await brokenAndDoubtful(files, change)).toEqual([
    ['class.ts:2', 'lambda.ts:2', 'literal.ts:2', 'object.ts:2', 'u.go:2'],
    [],
  ]);
});

test('a guarded use is doubtful, and a module that git ignores may be built', async () => {
  const files = {
    '.gitignore': '_version.py\n',
    'p/__init__.py': '',
    'p/lib.py': 'def old(): pass\nv = 1\n',
    'p/a.py': 'from .lib import v\n',
    'p/b.py': 'from .lib import v\n',
    'p/d.py': 'from . import lib\nlib.old()  # type: ignore[attr-defined]\n',
    'p/c.py': "from . import lib\nif hasattr(lib, 'old'):\n    lib.old()\n",
  };
  const change = { 'p/lib.py': 'v = 1\n', 'p/a.py': 'from ._version import v\n', 'p/b.py': 'from .lob import v\n' };
  expect(await brokenAndDoubtful(files, change)).toEqual([['p/b.py:1'], ['p/c.py:3', 'p/d.py:2']]);
});

test("Ruby's own method takes the place of a deleted one of its name", async () => {
  const files = { 'lib/a.rb': 'def warn(text); end\ndef shout(text); end\n', 'lib/b.rb': "warn 'a'\nshout 'b'\n" };
  expect(await brokenAndDoubtful(files, { 'lib/a.rb': '' })).toEqual([['lib/b.rb:2'], ['lib/b.rb:1']]);
});
