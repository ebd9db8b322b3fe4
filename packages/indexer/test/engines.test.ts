import {
  compareEdges,
  createGraph,
  type GraphInput,
  type Language,
  type Reached,
  type TraversalRequest,
} from '@crg/core';
import { graphEngine } from '@crg/engine-graph';
import { sqlEngine } from '@crg/engine-sql';
import { sqliteStore } from '@crg/store-sqlite';
import fc from 'fast-check';
import { GraphWriter } from '../src/graph/graph-writer.js';
import { StoredGraph } from '../src/graph/stored-graph.js';
import type { IndexedWorld } from '../src/indexed-world.js';

const FILES = ['a.x', 'b.x', 'c.x'];
const SIZE = 9;
const nameOf = (n: number) => `${FILES[n % FILES.length]}::n${n}`;
const fileOf = (name: string) => name.split('::')[0];
const anyNode = fc.nat(SIZE - 1).map(nameOf);

const anyGraph = fc
  .record({
    nodes: fc
      .array(
        fc.record({
          kind: fc.constantFrom('Function', 'Function', 'Function', 'Class', 'Test'),
          traits: fc.constantFrom([], [], [], [], ['static' as const]),
        }),
        { minLength: SIZE, maxLength: SIZE },
      )
      .map((nodes) => nodes.map((node, n) => ({ ...node, qualified_name: nameOf(n) }))),
    edges: fc.array(
      fc.record({
        kind: fc.constantFrom(
          'CALLS',
          'CALLS',
          'CALLS',
          'OVERRIDES',
          'OVERRIDES',
          'REFERENCES',
          'INHERITS',
          'toString',
        ),
        source: anyNode,
        target: anyNode,
        file_path: fc.constantFrom(...FILES),
        line: fc.nat(2),
        weight: fc.constantFrom(undefined, undefined, 0.3, 0.5, 1, 1.5),
        exact: fc.constantFrom(false, false, true),
      }),
      { minLength: 6, maxLength: 24 },
    ),
    constructors: fc.array(fc.record({ type: anyNode, constructor: anyNode }), { minLength: 4, maxLength: 10 }),
  })
  .map((graph) => {
    const kindOf = (name: string) => graph.nodes.find((node) => node.qualified_name === name)!.kind;
    const constructors = graph.constructors.filter(
      (link) => kindOf(link.type) === 'Class' && kindOf(link.constructor) === 'Function',
    );
    return { ...graph, constructors };
  });
type RandomGraph = typeof anyGraph extends fc.Arbitrary<infer T> ? T : never;

const anyRequest: fc.Arbitrary<TraversalRequest> = fc.record({
  seeds: fc.array(anyNode, { maxLength: 3 }),
  firstHops: fc.array(
    fc
      .tuple(anyNode, fc.constantFrom(0.25, 0.5))
      .map(([source, score]) => ({
        qualifiedName: source,
        score,
        depth: 1,
        via: { kind: 'CALLS', source, target: 'a.x::gone', file_path: 'a.x', line: 1 },
      })),
    { maxLength: 2 },
  ),
  maxDepth: fc.nat(4),
  decay: fc.constantFrom(0.5, 0.8, 1),
  floor: fc.constantFrom(0, 0.05, 0.25),
  kindWeights: fc.constant({ CALLS: 1, OVERRIDES: 0.9, INHERITS: 0.9, TESTED_BY: 0.7, REFERENCES: 0.6 }),
  otherKindWeight: fc.constant(0.5),
  dispatchWeights: fc.constant({ override: 0.9, constructor: 1 }),
});

/** Tries every path. It shares no code with the engines or the graphs, but for the order of edges. */
function bruteForce({ nodes, edges, constructors }: RandomGraph, request: TraversalRequest): Reached[] {
  const nodeOf = (name: string) => nodes.find((node) => node.qualified_name === name)!;
  const isVirtual = (name: string) => nodeOf(name).kind === 'Function' && !nodeOf(name).traits.length;
  const ways: Reached[] = [];
  const arrive = (way: Reached) => {
    if (way.score <= request.floor || way.depth > request.maxDepth || request.seeds.includes(way.qualifiedName)) return;
    ways.push(way);
    leave(way.qualifiedName, way.score, way.depth);
  };
  const leave = (name: string, score: number, depth: number) => {
    const overridden = new Set(isVirtual(name) ? [name] : []);
    for (const method of overridden) {
      for (const { kind, source, target } of edges) {
        if (kind === 'OVERRIDES' && source === method && isVirtual(target)) overridden.add(target);
      }
    }
    for (const { exact, weight, ...via } of edges) {
      const weights = [];
      if (via.target === name) weights.push(via.kind === 'toString' ? 0.5 : request.kindWeights[via.kind]);
      else if (via.kind === 'CALLS' && !exact && overridden.has(via.target)) weights.push(0.9);
      if (via.kind === 'CALLS' && constructors.some((link) => link.type === via.target && link.constructor === name))
        weights.push(1);
      for (const kindWeight of weights) {
        const factor = (nodeOf(via.source).kind === 'Test' ? 0.7 : kindWeight) * (weight ?? 1) * request.decay;
        arrive({ qualifiedName: via.source, score: score * factor, depth: depth + 1, via: { ...via, weight } });
      }
    }
  };
  for (const seed of request.seeds) leave(seed, 1, 0);
  request.firstHops.forEach(arrive);
  ways.sort((a, b) => b.score - a.score || a.depth - b.depth || compareEdges(a.via, b.via));
  return nodes
    .map((node) => node.qualified_name)
    .sort()
    .flatMap((name) => ways.find((way) => way.qualifiedName === name) ?? []);
}

/** Writes the graph as the indexer would. */
async function stored({ nodes, edges, constructors }: RandomGraph) {
  const store = await sqliteStore.open(undefined, 'test');
  const records = FILES.map((path, at) => ({ id: at + 1, path, content: '', stamp: 0, parsed: true as const }));
  const files = new Map(records.map((record) => [record.path, record]));
  const symbolsOf = (path: string) =>
    [{ kind: 'File', qualified_name: path }, ...nodes]
      .filter((node) => fileOf(node.qualified_name) === path)
      .map((node) => ({
        ...node,
        name: '',
        localName: node.qualified_name.slice(path.length + 2),
        parent: 0,
        lineStart: 1,
        lineEnd: 1,
      }));
  const world = {
    files,
    languageOf: () => ({ id: 'x' }) as Language,
    factsOf: (path: string) => ({ symbols: symbolsOf(path) }),
  };
  const placeOf = (name: string) => ({
    file: fileOf(name),
    symbol: symbolsOf(fileOf(name)).findIndex((symbol) => symbol.qualified_name === name),
  });
  const writer = new GraphWriter(
    store,
    world as unknown as IndexedWorld,
    world as unknown as IndexedWorld,
    files,
    () => undefined,
  );
  const written = records.map((record) => ({
    ...record,
    ...writer.write(record, {
      isTest: false,
      possibleCalls: new Map(),
      outsideCalls: new Map(),
      lookups: new Int32Array(),
      edges: edges
        .filter((edge) => edge.file_path === record.path)
        .map((edge) => ({ ...edge, source: placeOf(edge.source), target: placeOf(edge.target) })),
      constructors: constructors
        .filter((link) => fileOf(link.type) === record.path)
        .map((link) => ({ type: placeOf(link.type), constructor: placeOf(link.constructor) })),
    }),
  }));
  return { store, graph: new StoredGraph(store, written, [], () => undefined) };
}

test('both engines equal a search over all paths, on stored graphs and those in memory', async () => {
  let reached = 0;
  await fc.assert(
    fc.asyncProperty(anyGraph, anyRequest, async (input, request) => {
      const expected = bruteForce(input, request);
      reached += expected.length;
      const index = await stored(input);
      expect(await sqlEngine.traverse(request, index)).toEqual(expected);
      expect(await graphEngine.traverse(request, index)).toEqual(expected);
      expect(await graphEngine.traverse(request, { ...index, graph: createGraph(input as GraphInput) })).toEqual(
        expected,
      );
      index.store.close();
    }),
    { seed: 20, numRuns: 400 },
  );
  expect(reached).toBeGreaterThan(600);
});

test('the sql engine refuses a graph that is not in SQLite', async () => {
  const store = await sqliteStore.open(undefined, 'test');
  const [request] = fc.sample(anyRequest, { seed: 1, numRuns: 1 });
  await expect(sqlEngine.traverse(request, { store, graph: createGraph({ nodes: [] }) })).rejects.toThrow(
    '--engine graph',
  );
  store.close();
});
