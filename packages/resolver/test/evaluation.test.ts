import { Flag } from '@crg/core';
import { createResolver } from '../src/index.js';
import { targetsIn, worldOf } from './support.js';

const callsOf = (sketch, semantics?, kind?) => targetsIn(worldOf({ a: sketch }, semantics), 'a', kind);

test('a call follows an import, a result and a base class', () => {
  const world = worldOf({
    base: (s) => s.function('run', [], { parent: s.class('Base') }),
    lib: (s) => {
      s.import('Base', 'base');
      s.class('Job', { bases: [s.instance('Base')] });
      s.function('make', [], { type: s.instance('Job') });
    },
    main: (s) => {
      s.import('make', 'lib');
      s.call(0, s.facts.member(s.call(0, 'make'), 'run'));
    },
  });
  expect(targetsIn(world, 'main')).toEqual(['lib::make', 'base::Base.run']);
  expect(targetsIn(world, 'main', 'IMPORTS_FROM')).toEqual(['lib']);
  expect(targetsIn(world, 'lib', 'INHERITS')).toEqual(['base::Base']);
});

test('a parameter hides a function of its name', () => {
  const sketch = (parameter) => (s) => {
    s.function('f');
    s.call(s.function('g', [parameter]), 'f');
  };
  expect(callsOf(sketch('other'))).toEqual(['a::f']);
  expect(callsOf(sketch('f'))).toEqual([]);
});

test('a call through other names reaches the function, and refers to each name', () => {
  const sketch = (s) => {
    s.function('f');
    s.variable('g', s.name('f'));
    s.variable('h', s.name('g'));
    s.call(0, 'h');
  };
  expect(callsOf(sketch)).toEqual(['a::f']);
  expect(callsOf(sketch, {}, 'REFERENCES')).toEqual(['a::h', 'a::g']);
});

test('a method of an unknown receiver is a possible call and no edge', () => {
  const world = worldOf({
    a: (s) => {
      const f = s.function('f', ['thing']);
      s.function('run', [], { parent: s.class('Job') });
      s.call(f, s.facts.member(s.name('thing', f), 'run'));
    },
  });
  expect(createResolver(world).resolveFile('a')).toMatchObject({ edges: [], possibleCalls: new Map([[1, ['run']]]) });
});

test('a cycle of imports costs only the use that needs it', () => {
  const world = worldOf(
    {
      a: (s) => {
        s.import('f', 'b');
        s.function('g');
        s.call(0, 'f');
        s.call(0, 'g');
      },
      b: (s) => s.import('f', 'a'),
    },
    { importsAreMembers: true },
  );
  expect(targetsIn(world, 'a')).toEqual(['a::g']);
});

describe('the three meanings of `overloads`', () => {
  /** Declares `f` once for each type, and calls it. */
  const overloaded = (types, argumentOf) => (s) => {
    s.class('Cat');
    s.class('Dog');
    s.function('run', [], { parent: s.interface('Task'), flags: Flag.Abstract });
    for (const type of types)
      s.function('f', [{ name: 'x', type: type ? s.instance(type) : 0 }], { overloadKey: type });
    s.call(0, 'f', [argumentOf(s)]);
  };
  const cat = (s) => s.instance('Cat');
  const constructing = (s) => {
    s.class('Cat');
    s.call(0, cat(s));
  };
  const lambda = (s) => s.facts.expression(['declared', s.facts.declare({ kind: 'function', name: '', parent: 0 })]);

  test.each([
    ['namesakesOverload', overloaded(['Cat', 'Dog'], cat), ['a::f(Cat)'], ['a::f(Dog)']],
    ['nominalTypes', constructing, ['a::Cat'], []],
    ['functionalInterfaces', overloaded(['Task', ''], lambda), ['a::f(Task)'], ['a::f()']],
  ])('%s is switched by its own flag, which `overloads` is the default of', (flag, sketch, on, off) => {
    expect(callsOf(sketch, { overloads: true })).toEqual(on);
    expect(callsOf(sketch, { namesakesOverload: true, [flag]: true })).toEqual(on);
    expect(callsOf(sketch, { overloads: true, [flag]: false })).toEqual(off);
  });
});
