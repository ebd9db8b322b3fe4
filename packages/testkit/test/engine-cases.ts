import { CONSTRUCTOR_LINK, createGraph, isDispatched, SLOTS_PER_FILE } from '@crg/core';
import { sqliteStore } from '@crg/store-sqlite';

const FILE = 'a.x';
const full = (name) => `${FILE}::${name}`;
const KINDS = { Lamp: 'Class', check: 'Test' };

export const request = (overrides = {}) => ({
  seeds: [full('seed')],
  firstHops: [],
  maxDepth: 3,
  decay: 0.5,
  floor: 0,
  kindWeights: { CALLS: 1, REFERENCES: 0.25, OVERRIDES: 0.5, TESTED_BY: 0.75 },
  otherKindWeight: 0.125,
  dispatchWeights: { override: 0.5, constructor: 0.25 },
  ...overrides,
});

/** A graph of one file, in memory and in a store. Each edge is `[source, kind, target, { weight, exact }]`. */
export async function indexOf(list) {
  const names = [...new Set(['seed', ...list.flatMap(([source, , target]) => [source, target])])];
  const all = list.map(([source, kind, target, more]) => ({
    source: full(source),
    kind,
    target: full(target),
    ...more,
  }));
  const graph = createGraph({
    nodes: names.map((name) => ({ qualified_name: full(name), kind: KINDS[name] ?? 'Function' })),
    edges: all.filter(({ kind }) => kind !== CONSTRUCTOR_LINK),
    constructors: all
      .filter(({ kind }) => kind === CONSTRUCTOR_LINK)
      .map(({ source, target }) => ({ type: source, constructor: target })),
  });
  const nodes = graph.nodesIn(FILE);
  const slotsOf = (test) => nodes.filter(test).map(({ id }) => id);
  const store = await sqliteStore.open(undefined, 'test');
  const types = [...new Set(all.map(({ kind, weight, exact }) => JSON.stringify({ kind, weight, exact })))];
  for (const type of types) store.addEdgeType(JSON.parse(type));
  const edges = all.flatMap(({ source, target, kind, weight, exact }) => [
    types.indexOf(JSON.stringify({ kind, weight, exact })),
    1,
    graph.node(source).id,
    1,
    graph.node(target).id,
    1,
  ]);
  store.putResolution(1, {
    nodes: '',
    edges: Int32Array.from(edges),
    links: new Int32Array(),
    lookups: new Int32Array(),
    testSlots: slotsOf(({ kind }) => kind === 'Test'),
    undispatchedSlots: slotsOf((node) => node.kind !== 'Function' || !isDispatched(node)),
  });
  const addresses = {
    addressOf: ({ id }) => SLOTS_PER_FILE + id,
    nodeAt: (address) => nodes[address - SLOTS_PER_FILE],
    pathOf: () => FILE,
  };
  return { store, graph: Object.assign(graph, addresses) };
}

/** Each way as `name score depth target`, where `target` is that of its last edge. */
export const spelled = (reached) =>
  reached.map(({ qualifiedName, score, depth, via }) =>
    `${qualifiedName} ${score} ${depth} ${via.target}`.replaceAll(full(''), ''),
  );

const calls = (...pairs) => pairs.map((pair) => pair.split(' ')).map(([source, target]) => [source, 'CALLS', target]);
const CHAIN = calls('a seed', 'b a', 'c b');
export const OVERRIDING = [
  ['seed', 'OVERRIDES', 'base'],
  ['base', 'OVERRIDES', 'root'],
  ['a', 'CALLS', 'root'],
  ['b', 'CALLS', 'base', { exact: true }],
];
const via = { kind: 'CALLS', source: full('a'), target: full('gone'), file_path: FILE, line: 1 };

/** The sentences of `TraversalEngine`'s contract, each with its worked example. */
export function describeEngine(engine) {
  test.each([
    ['each hop decays', CHAIN, {}, ['a 0.5 1 seed', 'b 0.25 2 a', 'c 0.125 3 b']],
    ['a walk ends at the depth', CHAIN, { maxDepth: 1 }, ['a 0.5 1 seed']],
    ['depth 0 reaches nothing', CHAIN, { maxDepth: 0 }, []],
    ['a score at the floor is out', CHAIN, { floor: 0.25 }, ['a 0.5 1 seed']],
    ['no path returns to a seed', calls('a seed', 'seed a'), {}, ['a 0.5 1 seed']],
    [
      'a longer path may score better',
      [...CHAIN.slice(0, 2), ['b', 'REFERENCES', 'seed']],
      {},
      ['a 0.5 1 seed', 'b 0.25 2 a'],
    ],
    ['a tie goes to the shorter path', calls('a seed', 'b a', 'b seed'), { decay: 1 }, ['a 1 1 seed', 'b 1 1 seed']],
    [
      'and then to the least edge',
      calls('b seed', 'a seed', 'c b', 'c a'),
      {},
      ['a 0.5 1 seed', 'b 0.5 1 seed', 'c 0.25 2 a'],
    ],
    ["an unknown kind and an edge's own weight count", [['a', 'MINE', 'seed', { weight: 2 }]], {}, ['a 0.125 1 seed']],
    ['a test has its own weight', calls('check seed'), {}, ['check 0.375 1 seed']],
    ['a call reaches an override unless it is exact', OVERRIDING, {}, ['a 0.25 1 root']],
    [
      'making a class runs its constructor',
      [
        ['Lamp', CONSTRUCTOR_LINK, 'seed'],
        ['a', 'CALLS', 'Lamp'],
      ],
      {},
      ['a 0.125 1 Lamp'],
    ],
    [
      'a walk goes on from a first hop',
      calls('b a'),
      { seeds: [], firstHops: [{ qualifiedName: full('a'), score: 0.5, depth: 1, via }] },
      ['a 0.5 1 gone', 'b 0.25 2 a'],
    ],
  ])('%s', async (_, edges, overrides, expected) => {
    const index = await indexOf(edges);
    // An earlier walk must leave nothing behind.
    await engine.traverse(request({ decay: 1 }), index);
    expect(spelled(await engine.traverse(request(overrides), index))).toEqual(expected);
    index.store.close();
  });
}
