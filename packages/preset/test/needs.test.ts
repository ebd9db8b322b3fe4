import { createGraph } from '@crg/core';
import { builtInPlugins } from '../src/plugins.js';

const analyses = builtInPlugins.flatMap((plugin) => plugin.analyses ?? []);
const factors = builtInPlugins.flatMap((plugin) => plugin.riskFactors ?? []);
const graph = createGraph({
  nodes: [{ qualified_name: 'a.py::main' }, { qualified_name: 'b.py::used' }],
  edges: [{ kind: 'CALLS', source: 'a.py::main', target: 'b.py::used' }],
});

const contextOf = ({ defaults }, asked = new Set()) => ({
  graph,
  settings: defaults,
  cached: (_, compute) => compute(),
  commitsTo: async () => 0,
  async analysis(id) {
    asked.add(id);
    const found = analyses.find((other) => other.id === id);
    return found.run(contextOf(found));
  },
});

test.each([...analyses, ...factors])('$id declares exactly the analyses that it asks for', async (part) => {
  const asked = new Set();
  const context = contextOf(part, asked);
  await (part.run ? part.run(context) : part.assess(graph.node('b.py::used'), context));
  expect(asked).toEqual(new Set(part.needs));
});
