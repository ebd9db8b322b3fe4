import { createGraph, hopFactor, keepBest, splitWords } from '../src/index.js';

const graphOf = (nodes, edges, more = {}) =>
  createGraph({
    nodes: nodes.map((node) => (typeof node === 'string' ? { qualified_name: node } : node)),
    edges: edges.map(([source, kind, target, exact]) => ({ source, kind, target, exact })),
    ...more,
  });
const names = (nodes) => nodes.map((node) => node.qualified_name);

describe('a graph', () => {
  const graph = graphOf(
    [
      'a::base',
      'a::middle',
      'a::leaf',
      'b::any',
      'b::exact',
      'b::maker',
      'b::mention',
      { qualified_name: 'a::hiding', traits: ['static'] },
      { qualified_name: 'a::Lamp', kind: 'Class' },
      { qualified_name: 'a::Lamp.init', parent: 'a::Lamp', traits: ['constructor'] },
      { qualified_name: 't::check', kind: 'Test' },
    ],
    [
      ['a::middle', 'OVERRIDES', 'a::base'],
      ['a::leaf', 'OVERRIDES', 'a::middle'],
      ['a::hiding', 'OVERRIDES', 'a::base'],
      ['a::leaf', 'CALLS', 'a::leaf'],
      ['b::any', 'CALLS', 'a::base'],
      ['b::exact', 'CALLS', 'a::base', true],
      ['b::mention', 'REFERENCES', 'a::base'],
      ['b::maker', 'CALLS', 'a::Lamp', true],
      ['t::check', 'CALLS', 'a::base'],
    ],
    { constructors: [{ type: 'a::Lamp', constructor: 'a::Lamp.init' }] },
  );

  test.each([
    ['dispatchTargets', 'a::base', ['a::middle', 'a::leaf']],
    ['dispatchTargets', 'a::Lamp', ['a::Lamp.init']],
    ['dispatchSources', 'a::leaf', ['a::middle', 'a::base']],
    ['dispatchSources', 'a::hiding', []],
    ['callersOf', 'a::base', ['b::any', 'b::exact']],
    ['callersOf', 'a::leaf', ['b::any']],
    ['callersOf', 'a::Lamp.init', ['b::maker']],
    ['childrenOf', 'a::Lamp', ['a::Lamp.init']],
  ])('gives %s %s', (method, name, expected) => expect(names(graph[method](graph.node(name)))).toEqual(expected));

  test('counts the links between production files', () => {
    expect([graph.files(), graph.filesWithTests(), graph.fileLinks()]).toEqual([
      ['a', 'b', 't'],
      ['t'],
      [['b', 'a', 4]],
    ]);
  });

  test('ends a cycle of overrides', () => {
    const cyclic = graphOf(
      ['a::x', 'a::y'],
      [
        ['a::x', 'OVERRIDES', 'a::y'],
        ['a::y', 'OVERRIDES', 'a::x'],
      ],
    );
    expect(names(cyclic.dispatchTargets(cyclic.node('a::x')))).toEqual(['a::y']);
  });

  test('refuses a name twice, and an edge to nowhere', () => {
    expect(() => graphOf(['a::x', 'a::x'], [])).toThrow('two nodes named a::x');
    expect(() => graphOf(['a::x'], [['a::x', 'CALLS', 'a::y']])).toThrow('no node named a::y');
  });
});

test("a hop's weight is a test's, else a dispatch's, else its kind's", () => {
  const request = {
    decay: 0.5,
    kindWeights: { CALLS: 1, TESTED_BY: 0.75 },
    otherKindWeight: 0.125,
    dispatchWeights: { override: 0.5 },
  };
  expect([
    hopFactor(request, { kind: 'CALLS' }, { toTest: true, dispatch: 'override' }),
    hopFactor(request, { kind: 'CALLS' }, { toTest: false, dispatch: 'override' }),
    hopFactor(request, { kind: 'CALLS', weight: 3 }, { toTest: false }),
    hopFactor(request, { kind: 'toString' }, { toTest: false }),
  ]).toEqual([0.375, 0.25, 1.5, 0.0625]);
});

test('the best way is kept, and only a higher score asks for more walking', () => {
  const best = new Map();
  const way = (score, depth) => ({ qualifiedName: 'a', score, depth });
  expect([way(0.25, 1), way(0.5, 3), way(0.5, 2), way(0.25, 1)].map((one) => keepBest(best, one))).toEqual([
    true,
    true,
    false,
    false,
  ]);
  expect(best.get('a')).toEqual(way(0.5, 2));
});

test('names split into words', () => {
  expect(splitWords('src/parseHTTPHeader_v2.Größe')).toEqual(['src', 'parse', 'http', 'header', 'v', '2', 'größe']);
});
