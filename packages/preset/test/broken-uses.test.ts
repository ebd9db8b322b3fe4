import { findBreaks } from '@crg/resolver';
import { worldOf } from '@crg/testkit';
import { builtInPlugins } from '../src/plugins.js';

const languages = builtInPlugins.flatMap((plugin) => plugin.languages ?? []);

/** `lib` is the library before and after; the user's file stays as it is. */
async function breaks([libPath, before, after], [userPath, user]) {
  const worldWith = (lib) => worldOf(languages, { 'go.mod': 'module m\n', [libPath]: lib, [userPath]: user });
  return findBreaks(await worldWith(before), await worldWith(after), [userPath])
    .filter(({ isDoubtful }) => !isDoubtful)
    .map(({ cause, line }) => `${cause} ${line}`)
    .sort();
}

const ts = (before, after, user, extension = 'ts') => [
  [`lib.${extension}`, before, after],
  [`use.${extension}`, user],
];
const py = (before, after, user) => [
  ['lib.py', before, after],
  ['use.py', `import lib\n${user}`],
];
const java = (before, after, user) => [
  ['p/Lib.java', `package p; ${before}`, `package p; ${after}`],
  ['p/Use.java', `package p;\n${user}`],
];
const go = (before, after, user) => [
  ['lib.go', `package m\n${before}\n`, `package m\n${after}\n`],
  ['use.go', `package m\n${user}\n`],
];
const F = "import { f } from './lib';\n";
const A = "import { A } from './lib';\n";

test.each([
  ['a deleted export', ts('export function f() {}', 'export {};', `${F}f();`), ['missing 1', 'missing 2']],
  [
    'a hidden export',
    ts('export function f() {}', 'function f() {}\nexport {};', `${F}f();`),
    ['hidden 1', 'hidden 2'],
  ],
  [
    'a new required parameter',
    ts('export function f(a) {}', 'export function f(a, b) {}', `${F}f(1);`),
    ['arguments 2'],
  ],
  ['a constructor', ts('export class A {}', 'export class A { constructor(x) {} }', `${A}new A();`), ['arguments 2']],
  [
    'a private method',
    ts('export class A { m() {} }', 'export class A { private m() {} }', `${A}new A().m();`),
    ['hidden 2'],
  ],
  [
    'a method that an interface gained',
    ts('export interface A {}', 'export interface A { m(): void }', `${A}class B implements A {}`),
    ['unimplemented 2'],
  ],
  [
    'a CommonJS export',
    ts('exports.f = () => 1;', 'exports.g = () => 1;', "const lib = require('./lib');\nlib.f();", 'js'),
    ['missing 2'],
  ],
  ['a renamed keyword', py('def f(a): pass', 'def f(b): pass', 'lib.f(a=1)\nlib.f(1)'), ['arguments 2']],
  ['a deleted method', py('class A:\n def m(self): pass', 'class A: pass', 'lib.A().m()'), ['missing 2']],
  [
    'a lost overload',
    java(
      'class Lib { void m() {} void m(int a) {} }',
      'class Lib { void m() {} }',
      'class Use { void u(Lib l) { l.m(1); } }',
    ),
    ['arguments 2'],
  ],
  [
    'a Java interface',
    java('interface Lib {}', 'interface Lib { void m(); }', 'class Use implements Lib {}'),
    ['unimplemented 2'],
  ],
  ['a deleted enum member', ts('export enum A { X, Y }', 'export enum A { X }', `${A}A.X;\nA.Y;`), ['missing 3']],
  [
    'a renamed field',
    go('type T struct { a int }', 'type T struct { b int }', 'func u(t T) int { return t.a }'),
    ['missing 2'],
  ],
  ['a Go function', go('func F() {}', 'func F(a int) {}', 'func u() { F() }'), ['arguments 2']],
])('%s is a break', async (_, [lib, user], expected) => expect(await breaks(lib, user)).toEqual(expected));

test.each([
  ['an optional parameter', ts('export function f(a) {}', 'export function f(a, b?, c = 1, ...d) {}', `${F}f(1);`)],
  ['a spread call', ts('export function f(a) {}', 'export function f(a, b) {}', `${F}f(...xs);`)],
  ['plain JavaScript', ts('export function f(a) {}', 'export function f(a, b) {}', `${F}f(1);`, 'js')],
  [
    'a method that is now inherited',
    ts('export class A { m() {} }', 'class Z { m() {} }\nexport class A extends Z {}', `${A}new A().m();`),
  ],
  [
    'a base from outside',
    ts('export class A { m() {} }', "import Z from 'z';\nexport class A extends Z {}", `${A}new A().m();`),
  ],
  ['an export that may come from outside', ts('export function f() {}', "export * from 'z';", `${F}f();`)],
  ['a use that was broken before', ts('export function f(a, b) {}', 'export function f(a, b, c) {}', `${F}f(1);`)],
  [
    'an optional method',
    ts('export interface A {}', 'export interface A { m?(): void }', `${A}class B implements A {}`),
  ],
  ['a syntax error', ts('export function f() {}', 'export funtion f( {', `${F}f();`)],
  [
    'a class with __getattr__',
    py('class A:\n def m(self): pass', 'class A:\n def __getattr__(self, n): pass', 'lib.A().m()'),
  ],
  [
    'an import whose failure is handled',
    py('def f(): pass', '', 'try:\n from lib import f\nexcept ImportError:\n f = None\nif f: f()'),
  ],
  [
    'a method that a subclass still has',
    py('class A:\n def m(self): pass', 'class A: pass', 'class B(lib.A):\n def m(self): pass\ndef u(a: lib.A): a.m()'),
  ],
  [
    'an implementer with a syntax error',
    java('interface Lib {}', 'interface Lib { void m(); }', 'class Use implements Lib { void m( }'),
  ],
  ['a field in plain JavaScript', ts('export class A { x = 1 }', 'export class A {}', `${A}new A().x;`, 'js')],
  [
    'a field that a subtype has',
    ts(
      'export interface A { x: 1 }',
      'export interface A {}',
      `${A}interface B extends A { x: 1 }\n(a: A) => is(a.b) && a.x;`,
    ),
  ],
  ['an export from a generated module', ts('export function f() {}', "export { f } from './generated';", `${F}f();`)],
  ['an unknown decorator', py('def f(): pass', 'import z\n@z.inject\ndef f(a): pass', 'lib.f()')],
  [
    'a default method',
    java('interface Lib {}', 'interface Lib { default void m() {} }', 'class Use implements Lib {}'),
  ],
])('%s is no break', async (_, [lib, user]) => expect(await breaks(lib, user)).toEqual([]));

test('a class that is swapped for one from outside is no break, and one whose import stays is', async () => {
  const use = (from) => ({ 'u/Use.java': `package u;\nimport ${from}.Lib;\nclass Use { void u() { Lib.m(); } }` });
  const base = await worldOf(languages, {
    ...use('p'),
    'p/Lib.java': 'package p; public class Lib { public static void m() {} }',
  });
  const lines = async (from) =>
    findBreaks(base, await worldOf(languages, use(from)), ['u/Use.java']).map(({ line }) => line);
  expect([await lines('org.outside'), new Set(await lines('p'))]).toEqual([[], new Set([2, 3])]);
});

test('a partial class may get a new method from a generator', async () => {
  const lib = ['Lib.cs', 'interface ILib {}', 'interface ILib { void M(); }'];
  expect(await breaks(lib, ['Use.cs', 'partial class A : ILib {}\nclass B : ILib {}'])).toEqual(['unimplemented 2']);
});
