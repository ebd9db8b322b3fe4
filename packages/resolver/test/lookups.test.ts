import { Flag } from '@crg/core';
import { changedLookups, createResolver } from '../src/index.js';
import { Recorder } from '../src/lookups/recorder.js';
import { worldOf } from './support.js';

const user = (s) => {
  s.import('make', 'lib');
  s.call(0, s.facts.member(s.call(0, 'make'), 'run'));
};

function classes(s) {
  for (const name of ['A', 'B']) s.function('run', [], { parent: s.class(name) });
}

/** A library whose `make` has these fields. */
const libraryWith =
  (fieldsOf, parameters = []) =>
  (s) => {
    classes(s);
    return s.function('make', parameters, fieldsOf(s));
  };
const returnsA = (s) => ({ type: s.instance('A') });
const library = libraryWith(returnsA);

/** Whether `user` must be resolved again when `lib` changes. Undefined stands for no file. */
function isStale(...versions) {
  const [before, after] = versions.map((lib) => worldOf(lib ? { user, lib } : { user }));
  const changed = changedLookups(before, after, ['lib']);
  return createResolver(before)
    .resolveFile('user')
    .lookups.some((key) => changed.has(key));
}

test.each([
  ['its result', libraryWith((s) => ({ type: s.instance('B') }))],
  ['its flags', libraryWith((s) => ({ ...returnsA(s), flags: Flag.Hidden }))],
  ['its parameters', libraryWith(returnsA, ['size'])],
  ['its removal', classes],
  ['the removal of its file', undefined],
  ['the method of its result', (s) => (s.class('A'), s.function('make', [], returnsA(s)))],
])("a function's user is resolved again after a change to %s", (_, edited) => {
  expect(isStale(library, edited)).toBe(true);
  // A look-up that found nothing is recorded too.
  expect(isStale(edited, library)).toBe(true);
});

test.each([
  ['a symbol before it, which moves every line and id', (s) => (s.variable('other', s.name('B')), library(s))],
  ['a call in its body', (s) => s.call(library(s), 'B')],
  ['what it returns, where it declares a type', libraryWith((s) => ({ ...returnsA(s), value: s.instance('B') }))],
])("a function's user is left alone after %s", (_, edited) => {
  expect(isStale(library, edited)).toBe(false);
});

test('an inferred result is followed through locals', () => {
  const returning = (type) => (s) => {
    const make = libraryWith(() => ({}))(s);
    s.facts.declare({ kind: 'variable', name: 'made', parent: make, value: s.instance(type) });
    s.facts.declarations[make].value = s.name('made', make);
  };
  expect(isStale(returning('A'), returning('B'))).toBe(true);
  expect(isStale(returning('A'), returning('A'))).toBe(false);
});

test("a file's result and look-ups do not depend on what was resolved before it", () => {
  const world = worldOf({ first: user, second: user, lib: library });
  const resolver = createResolver(world);
  resolver.resolveFile('first');
  expect(resolver.resolveFile('second')).toEqual(createResolver(world).resolveFile('second'));
});

describe('the recorder', () => {
  test('charges a memoised result to each user, and computes it once', () => {
    const [recorder, table] = [new Recorder(), []];
    let runs = 0;
    const shared = () => recorder.memo(table, 0, () => (runs++, [7, 3, 7].forEach((key) => recorder.note(key))));
    expect([...recorder.record(() => (recorder.note(5), shared()))]).toEqual([3, 5, 7]);
    expect([...recorder.record(shared)]).toEqual([3, 7]);
    expect(runs).toBe(1);
  });

  test('keeps a result that met a cycle for one recording only', () => {
    const [recorder, table] = [new Recorder(), []];
    const visit = (key) => recorder.memo(table, key, () => `${key}${visit(1 - key) ?? ''}`);
    const results = [];
    for (const key of [0, 1]) recorder.record(() => results.push(visit(key)));
    expect(results).toEqual(['01', '10']);
  });

  test('gives up a step that nests too deep, and passes other errors on', () => {
    const [recorder, table] = [new Recorder(), []];
    const descend = (key) => recorder.memo(table, key, () => (key ? descend(key - 1) : 'bottom'));
    expect(recorder.attempt(descend, 1000)).toBeUndefined();
    expect(recorder.attempt(descend, 10)).toBe('bottom');
    expect(() => recorder.attempt(() => JSON.parse('{'))).toThrow('JSON');
  });
});
