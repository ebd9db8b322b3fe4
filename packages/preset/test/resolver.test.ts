import typescript from '@crg/lang-typescript';
import python from '@crg/lang-python';
import rust from '@crg/lang-rust';
import { changedLookups, createResolver } from '@crg/resolver';
import { resolveFiles, worldOf } from '@crg/testkit';
import fc from 'fast-check';

const languages = [...typescript.languages, ...python.languages];

const TANGLE = {
  'a.ts': `import { B, b } from './b';\nexport class A extends B { x = b().y; m() { return this.x.m().n(); } }
    export type T = T[] | U<T>;\ntype U<X> = U<U<X>>;\nexport const a = () => b();\nfunction f(t: T) { t[0].m(); new A().n().m(); }`,
  'b.ts': `import { A, a } from './a';\nexport * from './c';\nexport class B extends A { y = new A().x ?? new B(); n() { return this.y; } }
    export const b = () => (Math.random() ? a() : new B());`,
  'c.ts':
    "export * from './b';\nimport { a, A } from './a';\nimport { z } from './c';\nexport { z };\na().n().m(); z(); new A().m();",
  'p.py':
    'from q import *\nclass P(Q):\n    def m(self):\n        self.v = self.v.m() or Q()\n        return self.v\nx = y\n',
  'q.py': 'from p import *\nclass Q(P):\n    def n(self):\n        return self.m().n()\ny = x\nP().m().n()\n',
};

test('cycles of types, imports and aliases end quietly, with the same result in any order of files', async () => {
  const world = await worldOf(languages, TANGLE);
  const paths = [...world.sources];
  const alone = new Map(paths.map((path) => [path, createResolver(world).resolveFile(path)]));
  expect(
    [...alone.values()].flatMap(({ edges }) => edges).filter(({ kind }) => kind === 'CALLS').length,
  ).toBeGreaterThan(10);
  fc.assert(
    fc.property(fc.shuffledSubarray(paths, { minLength: paths.length }), (order) => {
      const resolver = createResolver(world);
      for (const path of order) expect(resolver.resolveFile(path)).toEqual(alone.get(path));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('what was worked out inside a cycle is worked out again after it', async () => {
  const graph = await resolveFiles(languages, {
    'shop/__init__.py': 'from .cart import *\nfrom .till import *\n',
    'shop/till.py': 'from . import Cart\ndef ring():\n    Cart()\n',
    'shop/cart.py': 'class Cart: pass\n',
  });
  expect(graph.targetsOf('shop/till.py::ring')).toEqual(['shop/cart.py::Cart']);
});

test('a chain past the depth limit costs only its own end', async () => {
  const links = Array.from({ length: 1000 }, (_, i) => `const v${i + 1} = v${i};`).join('\n');
  const text = `class A { m() {} }\nconst v0 = new A();\n${links}\nfunction far() { v1000.m(); }\nfunction near() { v20.m(); }`;
  const graph = await resolveFiles(languages, { 'a.ts': text });
  expect([graph.targetsOf('a.ts::far'), graph.targetsOf('a.ts::near')]).toEqual([[], ['a.ts::A.m']]);
});

describe('a file is resolved again', () => {
  const LIB =
    'export class A { m() {} }\nexport class B { m() {} }\nexport function make() { const a = new A(); log(1); return a; }\n';
  const FILES = { 'lib.ts': LIB, 'use.ts': "import { make, later } from './lib';\nimport './new';\nmake().m();" };

  test.each([
    ['when an inferred type changes', { 'lib.ts': LIB.replace('new A', 'new B') }, true],
    ['when a name that it missed appears', { 'lib.ts': `${LIB}export function later() {}` }, true],
    ['when a file that it missed appears', { 'new.ts': '' }, true],
    ['when a config appears', { 'new/package.json': '{}', 'new/index.ts': '' }, true],
    ['not for an edit inside a body', { 'lib.ts': LIB.replace('log(1);', 'const b = 2;\nlog(b);') }, false],
    ['not for a new function above', { 'lib.ts': `export function other(x) { return x; }\n${LIB}` }, false],
    ['not for a method that it does not use', { 'lib.ts': LIB.replace('class B { m()', 'class B { m(x)') }, false],
  ])('%s', async (_, edit, isStale) => {
    const [before, after] = [await worldOf(languages, FILES), await worldOf(languages, { ...FILES, ...edit })];
    const changed = changedLookups(before, after, Object.keys(edit));
    expect(
      createResolver(before)
        .resolveFile('use.ts')
        .lookups.some((key) => changed.has(key)),
    ).toBe(isStale);
  });
});

describe('a file with a config is resolved again', () => {
  const tsconfig = (target, more = {}) => JSON.stringify({ compilerOptions: { paths: { lib: target }, ...more } });
  const FILES = {
    'tsconfig.json': tsconfig(['./a.ts']),
    'package.json': '{ "name": "app", "version": "1.0.0" }',
    'a.ts': 'export class K { constructor() {} m() {} }',
    'b.ts': 'export class K {}',
    'pass.ts': "export * from 'lib';",
    'use.ts': "import { K } from './pass';\nimport 'outside';\nnew K();",
  };

  test.each([
    ['when an import of a file that it imports leads elsewhere', { 'tsconfig.json': tsconfig(['./b.ts']) }, true],
    ['when that import tries another file first', { 'tsconfig.json': tsconfig(['./c.ts', './a.ts']) }, true],
    ['when the constructor goes', { 'a.ts': 'export class K { m() {} }' }, true],
    ['not for a new version', { 'package.json': '{ "name": "app", "version": "1.0.1" }' }, false],
    ['not for an option that moves no import', { 'tsconfig.json': tsconfig(['./a.ts'], { strict: true }) }, false],
    ['not for a new method of what it makes', { 'a.ts': 'export class K { constructor() {} m() {} n() {} }' }, false],
  ])('%s', async (_, edit, isStale) => {
    const [before, after] = [await worldOf(languages, FILES), await worldOf(languages, { ...FILES, ...edit })];
    const changed = changedLookups(before, after, Object.keys(edit));
    const { lookups } = createResolver(before).resolveFile('use.ts');
    expect(lookups.some((key) => changed.has(key))).toBe(isStale);
  });
});

describe('in Rust', () => {
  const LIB = 'pub mod user;\npub struct A;\npub struct B;\nimpl A { pub fn m(&self) {} }\n';
  const FILES = { 'src/lib.rs': LIB, 'src/user.rs': 'use crate::A;\nfn run(a: A) { a.m(); a.n(); }' };

  test.each([
    ['the users of its type', 'mod inner { impl super::A { pub fn n(&self) {} } }', true],
    ['no other user of the file', 'impl B { pub fn n(&self) {} }', false],
  ])('a new impl resolves %s again', async (_, added, isStale) => {
    const before = await worldOf(rust.languages, FILES);
    const after = await worldOf(rust.languages, { ...FILES, 'src/lib.rs': LIB + added });
    const changed = changedLookups(before, after, ['src/lib.rs']);
    const { lookups } = createResolver(before).resolveFile('src/user.rs');
    expect(lookups.some((key) => changed.has(key))).toBe(isStale);
  });

  test('wildcards that start with one name all supply theirs', async () => {
    const graph = await resolveFiles(rust.languages, {
      'Cargo.toml': '[package]\nname = "kit"',
      'src/lib.rs': 'pub mod left { pub fn near() {} }\npub mod right { pub fn far() {} }',
      'tests/a.rs': 'use kit::left::*;\nuse kit::right::*;\nfn run() { near(); far(); }',
    });
    expect(graph.targetsOf('tests/a.rs::run').sort()).toEqual(['src/lib.rs::far', 'src/lib.rs::near']);
  });
});

describe('work, in steps', () => {
  const chain = (length) => `class A:\n    def m(self) -> "A": pass\nx = A()\n${'x = x.m()\n'.repeat(length)}`;

  test('a file past the limit fails by name, and the next one is resolved', async () => {
    const resolver = createResolver(await worldOf(languages, { 'a.py': chain(100), 'b.py': chain(1) }), undefined, 500);
    expect(() => resolver.resolveFile('a.py')).toThrow('they take over 500 steps');
    expect(resolver.resolveFile('b.py').edges.filter(({ kind }) => kind === 'CALLS')).toHaveLength(2);
  });

  test('a name that is bound again and again costs a few for each line', async () => {
    const { edges } = createResolver(await worldOf(languages, { 'a.py': chain(2000) }), undefined, 60_000).resolveFile(
      'a.py',
    );
    expect(edges.filter(({ kind }) => kind === 'CALLS').length).toBeGreaterThan(50);
  });
});
