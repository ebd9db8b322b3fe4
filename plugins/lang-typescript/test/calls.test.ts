import { edges } from './support.js';

const PETS = 'class Cat { speak() {} }\nclass Dog { speak() {} }\n';

describe('a receiver keeps its type through', () => {
  test.each([
    [
      'a chain of returns',
      'class Box { cat(): Cat {} self() { return this; } }\nfunction f(b: Box) { b.self().cat().speak(); }',
    ],
    ['await', 'async function get() { return new Cat(); }\nasync function f() { (await get()).speak(); }'],
    ['a promise callback', 'function f(p: Promise<Cat>) { p.then((c) => c).then((c) => c.speak()); }'],
    ['a loop over a map', 'function f(m: Map<Dog, Cat>) { for (const [, c] of m) c.speak(); }'],
    [
      'array methods',
      'function f(ds: { cat: Cat }[]) { ds.map((d) => d.cat).filter(Boolean).forEach((c) => c.speak()); }',
    ],
    ['a record', 'function f(r: Record<string, Cat>) { r.tom.speak(); Object.values(r)[0].speak(); }'],
    ['destructuring', 'function f({ pair: [, c] }: { pair: [Dog, Cat] }) { c.speak(); }'],
    ['a generic function', 'declare function first<T>(xs: T[]): T;\nfunction f(cs: Cat[]) { first(cs).speak(); }'],
    [
      'a generic base',
      'class Pen<T> { pet: T }\nclass CatPen extends Pen<Cat> {}\nfunction f(p: CatPen) { p.pet.speak(); }',
    ],
    ['an index signature', 'function f(r: { [name: string]: Cat }) { for (const c of Object.values(r)) c.speak(); }'],
    ['a shape', 'declare function open<T>(box: { pet: T }): T;\nfunction f() { open({ pet: new Cat() }).speak(); }'],
    [
      'a mixin',
      'const Loud = (Base) => class extends Base {};\nclass Lion extends Loud(Cat) {}\nfunction f() { new Lion().speak(); }',
    ],
    ['a bound', 'function f<T extends Cat>(c: T) { c.speak(); }'],
    ['a class as an argument', 'declare function make<T>(type: new () => T): T;\nfunction f() { make(Cat).speak(); }'],
    [
      'an overload',
      'declare function pick(n: number): Dog;\ndeclare function pick(s: string): Cat;\nfunction f() { pick("").speak(); }',
    ],
    ['instanceof', 'function f(p: Cat | Dog) { if (!(p instanceof Cat)) return; p.speak(); }'],
    ['a type guard', 'declare function isCat(p): p is Cat;\nfunction f(p: unknown) { return isCat(p) && p.speak(); }'],
    ['a cast', 'function f(p: Dog) { (p as unknown as Cat).speak(); }'],
    ['a later assignment', 'let c;\nfunction start() { c = new Cat(); }\nfunction f() { c.speak(); }'],
    ['a spread', 'const base = { cat: new Cat() };\nfunction f() { ({ ...base }).cat.speak(); }'],
    [
      'a declared this',
      'declare function on(g: (this: Cat) => void);\nfunction f() { on(function () { this.speak(); }); }',
    ],
    [
      'the result that a call is expected to have',
      `interface Op<A, B> { (a: A): B }
      declare function map<A, B>(g: (a: A) => B): Op<A, B>;
      declare class Stream<T> { pipe<A, B>(one: Op<T, A>, two: Op<A, B>): Stream<B> }
      function f(s: Stream<{ cat: Cat }>) { s.pipe(map((x) => x.cat), map((c) => c.speak())); }`,
    ],
    [
      "React's context",
      "import React, { useContext } from 'react';\nconst Pet = React.createContext<Cat | null>(null);\n" +
        'const usePet = () => useContext(Pet);\nfunction f() { usePet().speak(); }',
    ],
    ["React's state", "import { useState } from 'react';\nfunction f() { const [c] = useState<Cat>(); c.speak(); }"],
    [
      "React's memo and ref",
      "import * as R from 'react';\nfunction f() { R.useRef(R.useMemo(() => new Cat(), [])).current.speak(); }",
    ],
    [
      "Vue's refs",
      "import { computed, ref } from 'vue';\nfunction f() { computed(() => ref(new Cat()).value).value.speak(); }",
    ],
    [
      "Pinia's store",
      "import { defineStore } from 'pinia';\nconst useHome = defineStore('home', () => ({ cat: new Cat() }));\n" +
        'function f() { useHome().cat.speak(); }',
    ],
    [
      "Angular's injection and signals",
      "import { inject, signal } from '@angular/core';\nfunction f() { signal(inject(Cat))().speak(); }",
    ],
  ])('%s', async (_, code) => {
    expect((await edges(PETS + code)).filter((edge) => edge.endsWith('.speak'))).toEqual(['f → Cat.speak']);
  });

  test('JSDoc', async () => {
    expect(await edges(`${PETS}/** @param {Cat[]} cs */\nfunction f(cs) { cs[0].speak(); }`, 'CALLS', 'a.js')).toEqual([
      'f → Cat.speak',
    ]);
  });
});

describe('no call is invented for', () => {
  test.each([
    ['an untyped receiver', 'function f(p) { p.speak(); }'],
    ['a parameter that hides a function', 'function g() {}\nfunction f(g) { g(); }'],
    ["a parameter's default", 'function g() {}\nfunction f(h = g) { h(); }'],
    [
      'a variable that may hold either of two',
      'function g() {}\nfunction h() {}\nfunction f(c) { const k = c ? g : h; k(); }',
    ],
    ['a method called by its bare name', 'class A { g() {} f() { g(); } }'],
    ['this in a nested function', 'class A { g() {} f() { [].map(function () { this.g(); }); } }'],
    ['a static method on an instance', 'class A { static g() {} f() { this.g(); } }'],
    ['an element of the markup', 'function div() {}\nconst f = () => <div />;'],
  ])('%s', async (_, code) => expect(await edges(PETS + code, 'CALLS', 'a.tsx')).toEqual([]));
});

test('a call goes through an alias, call and apply, and to a variable that wraps a function', async () => {
  const code = 'function g() {}\nconst alias = g;\nconst View = memo(() => 1);\nconst same: typeof g = g;\n';
  expect(
    await edges(`${code}function a() { alias(); }\nfunction b() { g.call(null); }\nfunction c() { View(); same(); }`),
  ).toEqual(['a → g', 'b → g', 'c → View', 'c → g']);
});

test('overloads are one symbol, and a namespace merges with its function', async () => {
  const code =
    'function g(a: 1);\nfunction g(a: 2);\nfunction g(a) {}\nnamespace g { export function h() {} }\nfunction f() { g(1); g.h(); }';
  expect(await edges(code)).toEqual(['f → g', 'f → h']);
});

test('a table that is indexed or passed on uses its functions, and one that is asked for a member does not', async () => {
  const code = `const on: Record<string, () => void> = { add() {}, deep: { drop: () => {} } };
    function f(k) { on[k](); }\nfunction g() { register(on); }\nfunction h() { on.add(); }`;
  expect((await edges(code, 'REFERENCES')).filter((edge) => edge.includes('on.'))).toEqual([
    'f → on.add',
    'f → on.deep.drop',
    'g → on.add',
    'g → on.deep.drop',
  ]);
});

test('prototypes inherit', async () => {
  const code = `function A() {}\nA.prototype.go = function () {};\nfunction B() { A.call(this); }
    B.prototype = Object.create(A.prototype);\nB.prototype.run = function () { this.go(); };`;
  expect(await edges(code, 'CALLS', 'a.js')).toEqual(['B → A', 'B.run → A.go']);
  expect(await edges(code, 'INHERITS', 'a.js')).toEqual(['B → A']);
});

test('a method overrides the nearest one, through classes, interfaces and typed objects', async () => {
  const code = `interface I { m(): void }\nclass A { m() {} private p() {} }\nclass B extends A implements I {}
    class C extends B { m() {} p() {} }\nconst o: I = { m() {} };`;
  expect(await edges(code, 'OVERRIDES')).toEqual(['A.m → I.m', 'C.m → A.m', 'o.m → I.m']);
});

test('properties, decorators, types and constants are references', async () => {
  const code =
    'const N = 1;\ntype T = {};\nfunction d() {}\nclass A { get p() { return 1; } @d m(t: T) { return this.p + N; } }';
  expect(await edges(code, 'REFERENCES')).toEqual(['A.m → A.p', 'A.m → N', 'A.m → T', 'A.m → d']);
});

test.each([
  [
    'Page.vue',
    '<template><pet-card :n="count(1)" v-for="idle in xs" @click="idle()" /></template>\n<script setup>\nIMPORTS\n</script>\n',
  ],
  [
    'Page.svelte',
    '<script>\nIMPORTS\n</script>\n{#each xs as idle}<PetCard n={count(1)} on:click={() => idle()} />{/each}\n',
  ],
])('the markup of %s calls components and functions', async (path, text) => {
  const card = path.replace('Page', 'PetCard');
  const files = { [card]: '<p>cat</p>\n', 'n.js': 'export function count() {}\nexport function idle() {}' };
  const imports = `import PetCard from './${card}';\nimport { count, idle } from './n.js';`;
  expect(await edges({ ...files, [path]: text.replace('IMPORTS', imports) })).toEqual([
    `${path} → ${card}`,
    `${path} → n.js::count`,
  ]);
});

test('chained assignments export a variable, and give a method several names', async () => {
  const files = {
    'a.js': 'var res = exports = module.exports = {};\nres.set = res.header = function () {};',
    'b.js': "const res = require('./a');\nfunction one() { res.set(); }\nfunction two() { res.header(); }",
  };
  expect(await edges(files)).toEqual(['b.js::one → a.js::res.set', 'b.js::two → a.js::res.set']);
});

test('the markup sees the methods of a Vue component', async () => {
  const script = 'export default { methods: { title() {}, idle() {} } };';
  const files = { 'Page.vue': `<template>{{ title() }}</template>\n<script>\n${script}\n</script>\n` };
  expect(await edges(files)).toEqual(['Page.vue → Page.vue::default.methods.title']);
});

test.each([
  ['a function', 'export function Tabs() {}\nTabs.Item = Item;\nTabs.Hints = { Hint };'],
  ['an arrow function', 'const Tabs = () => null;\nTabs.Item = Item;\nTabs.Hints = { Hint };\nexport { Tabs };'],
  ['Object.assign', 'export const Tabs = Object.assign(() => null, { Item, Hints: { Hint } });'],
])('a component has the parts that are attached to %s', async (_, tabs) => {
  const files = {
    'tabs.tsx': `function Item() {}\nfunction Hint() {}\n${tabs}`,
    'page.tsx': "import { Tabs } from './tabs';\nconst Page = () => <Tabs.Item><Tabs.Hints.Hint /></Tabs.Item>;",
  };
  expect(await edges(files)).toEqual(['page.tsx::Page → tabs.tsx::Hint', 'page.tsx::Page → tabs.tsx::Item']);
});

test("a type uses the enum whose member it is, and an inferred type's bound", async () => {
  const text =
    'enum Kind { Open }\nclass Cell {}\ntype A = Kind.Open;\ntype B<T> = T extends [infer C extends Cell] ? C : 1;';
  expect(await edges(text, 'REFERENCES')).toEqual(['A → Kind', 'B → Cell']);
});

test("a function that is only named like a well-known package's gives no type", async () => {
  const code = "import { inject } from 'other';\nfunction f() { inject(Cat).speak(); }";
  expect(await edges(PETS + code)).toEqual([]);
});
