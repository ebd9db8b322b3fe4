import fc from 'fast-check';

/** Files whose lines are drawn from a few templates and fewer names, so that most uses meet some declaration. */
export interface ProjectShape {
  paths: string[];
  header?(path: string): string;
  /** `$T` is a type's name, `$f` a function's, `$m` a method's and `$M` a module's. Each is drawn on its own. */
  statements: string[];
  modules: string[];
  configs: Record<string, string[]>;
}

const NAMES = { T: ['Lamp', 'Room', 'Door'], f: ['Make', 'Find'], m: ['On', 'Off'] };
const folderOf = (path: string) => path.split('/').at(-2)!;

export const SHAPES: Record<string, ProjectShape> = {
  python: {
    paths: [
      'app/__init__.py',
      'app/a.py',
      'app/b.py',
      'app/a/__init__.py',
      'src/app/b.py',
      'tests/test_a.py',
      'tests/conftest.py',
    ],
    modules: ['app', 'app.a', 'app.b'],
    statements: [
      'from $M import $T, $f',
      'from $M import $T as $T',
      'from $M import *',
      'from . import *',
      'import $M as mod',
      "__all__ = ['$T', '$f']",
      'class $T:\n    def $m(self): return $T()',
      'class $T($T):\n    def $m(self): return super().$m()',
      'class $T($T, $T): pass',
      'class $T:\n    def __init__(self): self.part = $f()\n    def $m(self): return self.part.$m()',
      'def $f(): return $T()',
      'def $f(x: "$T") -> $T: return x.$m()',
      'def $f():\n    local = $f()\n    return local.$m()',
      '$f = mod.$f',
      '$f().$m().$m()',
      'mod.$T().part.$m()',
      'import pytest\n@pytest.fixture\ndef thing(): return $T()',
      'def test_it(thing): thing.$m()',
    ],
    configs: { 'pyproject.toml': ['', '[tool.pytest.ini_options]\npythonpath = ["src"]\n'] },
  },
  typescript: {
    paths: ['src/index.ts', 'src/a.ts', 'src/a.js', 'src/b.ts', 'src/b/index.ts', 'lib/a.ts', 'src/a.test.ts'],
    modules: ['./a', './b', '.', '@/a', 'home'],
    statements: [
      "import { $T, $f } from '$M';",
      "import $T from '$M';",
      "import * as mod from '$M';",
      "export * from '$M';",
      "export { $T as $T } from '$M';",
      'export default $T;',
      'export class $T { $m() { return new $T(); } }',
      'export class $T extends $T { constructor() { super(); } $m() { return super.$m(); } }',
      'export class $T extends mod.$T {}',
      'export class $T { part = $f(); $m() { return this.part.$m(); } }',
      'export function $f() { return new $T(); }',
      'export const $f = () => { const local = $f(); return local.$m(); };',
      'function $f() { return { $m() { return $f(); } }; }',
      '$f().$m().$m();',
      'new mod.$T().part.$m();',
      "it('works', () => $f().$m());",
    ],
    configs: {
      'tsconfig.json': ['src', 'lib'].map(
        (folder) => `{ "compilerOptions": { "paths": { "@/*": ["./${folder}/*"] } } }`,
      ),
      'package.json': ['src/index.ts', 'lib/a.ts'].map((main) => `{ "name": "home", "main": "${main}" }`),
    },
  },
  application: {
    paths: ['app/a.py', 'app/b.py', 'app/c.py', 'tests/test_a.py', 'tests/conftest.py'],
    header: (path) =>
      'from fastapi import APIRouter, Depends, FastAPI\nfrom fastapi.testclient import TestClient\n' +
      `from app import a, b, c\nfrom app.${path.endsWith('a.py') ? 'b' : 'a'} import *\nRoom = APIRouter()\nMake = '/Off'\n`,
    modules: ['a.', 'b.', 'c.', ''],
    statements: [
      '$T = FastAPI()',
      "$T = APIRouter(prefix='/$m')",
      "$f = '/$m'",
      '$M$T.include_router($M$T, prefix=$M$f)',
      "@$MRoom.get('/$m')\ndef $m(user=Depends($M$m)): return render('$T.tpl')",
      "@$M$T.get($M$f + '/{id}')\ndef $m(): return load('data/$m.json')",
      "def $m(router): router.add_api_route('/$m', lambda: send($M$T))",
      '$M$m($M$T)',
      'def $m(): return $M$T',
      'listen($M$T, $M$m)',
      "def test_$m(): TestClient($M$m()).get('/$m')",
      'def test_$m(): TestClient($M$T).get($M$f)',
    ],
    configs: {
      'toy.deps': ['toy 1\nfastapi 1', 'fastapi 2'],
      'app/toy.deps': ['toy 1', 'fastapi 1'],
      'app/Lamp.tpl': ['include Room.tpl\nlink /On', 'run app.a.On'],
      'Room.tpl': ['link /Off\nrun app.b.Off', 'include Lamp.tpl'],
      'data/On.json': ['1'],
      'data/Off.json': ['2'],
    },
  },
  go: {
    paths: ['a/one.go', 'a/two.go', 'a/one_test.go', 'b/one.go', 'b/two.go'],
    header: (path) => `package ${folderOf(path)}\nimport mod "home/${folderOf(path) === 'a' ? 'b' : 'a'}"\n`,
    modules: ['mod.', ''],
    statements: [
      'type $T struct{ part $M$T }',
      'type $T struct{ $M$T }',
      'type $T interface{ $m() $M$T }',
      'type $T interface{ $M$T }',
      'type $T = $M$T',
      'func (x $T) $m() $M$T { return x.part.$m() }',
      'func (x *$T) $m() {}',
      'func $f() $M$T { return $M$T{} }',
      'func init() { $M$f().$m().$m() }',
      'var shared = $M$f()',
      'func TestIt() { shared.$m() }',
    ],
    configs: { 'go.mod': ['module home\n', 'module home\n\ngo 1.22\n', 'module away\n'] },
  },
  java: {
    paths: ['a/One.java', 'a/Two.java', 'a/OneTest.java', 'b/One.java', 'b/Two.java'],
    header: (path) => `package ${folderOf(path)};\nimport a.*;\nimport static b.Door.*;\n`,
    modules: ['a.', 'b.', ''],
    statements: [
      'class $T { $M$T $m() { return new $T(); } }',
      'class $T extends $M$T { $T $m() { return super.$m(); } }',
      'interface $T { $T $m(); }',
      'class $T implements $T { $T part; $T $m(int x) { return part.$m(); } }',
      'class $T { static $T $f() { return $f().$m(); } }',
      'class User { void use($T x) { x.$m().$m(1); $M$T.$f().$m(); $f(); } }',
    ],
    configs: { 'pom.xml': ['<project/>'] },
  },
};

export type Step =
  | { do: 'add' | 'replace'; path: string; line: number; statement: string }
  | { do: 'drop'; path: string; line: number }
  | { do: 'delete'; path: string }
  | { do: 'rename'; path: string; to: string }
  | { do: 'config'; path: string; text: string | null }
  | { do: 'switch' | 'head' };

export function arbitrariesOf({ paths, statements, modules, configs }: ProjectShape) {
  const pools: Record<string, string[]> = { ...NAMES, M: modules };
  const anyPicks = fc.array(fc.nat(29), { minLength: 12, maxLength: 12 });
  const statement = fc.tuple(fc.constantFrom(...statements), anyPicks).map(([template, picks]) => {
    let at = 0;
    return template.replace(/\$([TfmM])/g, (_, pool: string) => pools[pool][picks[at++] % pools[pool].length]);
  });
  const [path, line] = [fc.constantFrom(...paths), fc.nat(7)];
  const configSteps = Object.entries(configs).flatMap(([path, texts]) =>
    [...texts, null].map((text) => ({ do: 'config', path, text })),
  );
  const step = fc.oneof(
    { weight: 6, arbitrary: fc.record({ do: fc.constantFrom('add', 'replace'), path, line, statement }) },
    { weight: 2, arbitrary: fc.record({ do: fc.constant('drop'), path, line }) },
    { weight: 1, arbitrary: fc.record({ do: fc.constant('delete'), path }) },
    { weight: 1, arbitrary: fc.record({ do: fc.constant('rename'), path, to: path }) },
    { weight: 1, arbitrary: fc.constantFrom(...configSteps) },
    { weight: 1, arbitrary: fc.record({ do: fc.constantFrom('switch', 'head') }) },
  ) as fc.Arbitrary<Step>;
  return {
    step,
    files: fc.record(
      Object.fromEntries(paths.map((path) => [path, fc.array(statement, { minLength: 3, maxLength: 7 })])),
    ),
  };
}
