import { createGraph } from '@crg/core';
import { betweennessOf } from '../src/structure/betweenness.js';
import { degreesOf } from '../src/structure/degrees.js';
import { surprises } from '../src/structure/weak-spots.js';

/** Each use is `source target`. */
function graphOf(uses, details = {}) {
  const pairs = uses.map((use) => use.split(' '));
  return createGraph({
    nodes: [...new Set(pairs.flat())].map((name) => ({ qualified_name: `a::${name}`, ...details[name] })),
    edges: pairs.map(([source, target]) => ({ kind: 'CALLS', source: `a::${source}`, target: `a::${target}` })),
  });
}
const times = (length, use) => Array.from({ length }, (_, n) => use(n));

describe('betweenness is the share of shortest paths through a symbol, over (n - 1)(n - 2) pairs', () => {
  test.each([
    ['a chain', ['a b', 'b c', 'c d', 'd e'], { c: 4 / 12, b: 3 / 12, d: 3 / 12 }],
    ['a diamond', ['a b', 'a c', 'b d', 'c d', 'd e'], { d: 3 / 12, b: 1 / 12, c: 1 / 12 }],
    ['a shortcut', ['a b', 'b c', 'a c'], {}],
    ['a cycle', ['a b', 'b c', 'c a'], { a: 1 / 2, b: 1 / 2, c: 1 / 2 }],
    [
      'repeated uses, recursion and tests',
      ['a b', 'a b', 'b b', 'b d', 'a c', 'c d', 'check a'],
      { b: 1 / 12, c: 1 / 12 },
    ],
    ['two symbols', ['a b'], {}],
  ])('%s', (_, uses, expected) => {
    const { ranked, isSampled } = betweennessOf(graphOf(uses, { check: { kind: 'Test' } }));
    expect(ranked.map(({ node, betweenness }) => [node.name, betweenness])).toEqual(
      Object.entries(expected).map(([name, value]) => [name, expect.closeTo(value, 5)]),
    );
    expect(isSampled).toBe(false);
  });

  test('and is estimated from samples in a large graph', () => {
    const { ranked, isSampled } = betweennessOf(
      graphOf([...times(3000, (n) => `in${n} hub`), ...times(3000, (n) => `hub out${n}`)]),
    );
    expect([isSampled, ranked.length, ranked[0].betweenness]).toEqual([true, 1, expect.closeTo(0.25, 2)]);
  });
});

describe('a use is surprising', () => {
  function found(uses, details, homes = {}) {
    const graph = graphOf(uses, details);
    return surprises({ graph }, degreesOf(graph), { of: ({ name }) => homes[name] }).map(
      ({ source, target, surprise_score: score, reasons }) =>
        `${source} ${target} ${score} ${reasons}`.replaceAll('a::', ''),
    );
  }

  test('across a community, a language or into test code, and the reasons add up', () => {
    const details = { both: { language: 'go' }, foreign: { language: 'go' }, helper: { is_test: true } };
    const uses = ['a near', 'a helper', 'a helper', 'a foreign', 'a far', 'a both', 'helper far'];
    expect(found(uses, details, { far: 2, both: 2, helper: 3 })).toEqual([
      'a both 0.5 cross-community,cross-language',
      'a far 0.3 cross-community',
      'a foreign 0.2 cross-language',
      'a helper 0.15 cross-test-boundary',
    ]);
  });

  test('between a symbol of at most two neighbours and one of at least ten', () => {
    const star = (length) => times(length, (n) => `s${n} hub`);
    expect(found(star(9))).toEqual([]);
    expect(found([...star(10), 's0 x', 's0 y', 's1 x'])).toEqual(
      times(9, (n) => `s${n + 1} hub 0.2 peripheral-to-hub`),
    );
  });
});
