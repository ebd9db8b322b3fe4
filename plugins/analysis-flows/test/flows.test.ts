import { createGraph } from '@crg/core';
import { defaults, FlowFinder } from '../src/flow-finder.js';

function flowsOf(nodes, calls) {
  const graph = createGraph({
    nodes,
    edges: calls.map(([source, target, kind = 'CALLS']) => ({ kind, source, target })),
  });
  const reach = { count: (node) => Number(node.name === 'tested') };
  return {
    graph,
    flows: new FlowFinder(graph, defaults, reach, { in: (node) => (node.name === 'login' ? ['login'] : []) }),
  };
}
const named = (...names) => names.map((qualified_name) => ({ qualified_name }));
const names = (nodes) => nodes.map(({ name }) => name);

test('criticality weighs files, outside calls, keywords, untested members and depth', () => {
  const { graph, flows } = flowsOf(
    [{ qualified_name: 'a::start', outsideCalls: 2 }, ...named('b::login', 'c::tested', 'c::last')],
    [
      ['a::start', 'b::login'],
      ['b::login', 'c::tested'],
      ['b::login', 'c::last'],
      ['c::last', 'b::login'],
    ],
  );
  const flow = flows.flow(graph.node('a::start'));
  expect(flow).toMatchObject({ depth: 2, nodeCount: 4, fileCount: 3 });
  expect(flow.criticality).toBeCloseTo(0.3 * (2 / 4) + 0.2 * (2 / 5) + 0.25 / 4 + 0.15 * (3 / 4) + 0.1 * (2 / 10), 4);
  expect(flows.flow(graph.node('a::start'), true).criticality).toBeCloseTo(flow.criticality - 0.15 * (3 / 4), 4);
});

test('an entry point has no production caller, or is a route or has a known name, and calls something', () => {
  const { graph, flows } = flowsOf(
    [
      ...named('a::top', 'a::main', 'a::inner', 'a::leaf', 'a::alone'),
      { qualified_name: 'a::route', traits: ['entry'] },
      { qualified_name: 't::test', kind: 'Test' },
    ],
    [
      ['t::test', 'a::top'],
      ...['main', 'inner', 'route'].flatMap((name) => [
        ['a::top', `a::${name}`],
        [`a::${name}`, 'a::leaf'],
      ]),
    ],
  );
  expect(names(flows.entries())).toEqual(['main', 'route', 'top']);
  expect(flows.entriesOf([graph.node('a::leaf')])).toEqual(flows.entries());
});

test('a flow follows dispatch, and ends after fifteen hops', () => {
  const chain = Array.from({ length: 17 }, (_, index) => `a::f${index}`);
  const { graph, flows } = flowsOf(named(...chain, 'b::override'), [
    ...chain.slice(1).map((name, index) => [chain[index], name]),
    ['b::override', 'a::f1', 'OVERRIDES'],
  ]);
  const holders = (name) => names(flows.entriesOf([graph.node(name)]));
  expect([holders('a::f15'), holders('a::f16'), holders('b::override')]).toEqual([['f0'], [], ['f0']]);
  expect(flows.flow(graph.node('a::f0')).nodeCount).toBe(17);
});
