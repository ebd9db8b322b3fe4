import {
  type AddressedGraph,
  CrgError,
  type Graph,
  type Plugin,
  PLUGIN_API_VERSION,
  type TraversalEngine,
} from '@crg/core';

const isAddressed = (graph: Graph): graph is AddressedGraph => 'addressOf' in graph;

/** Relaxes set by set inside SQLite. */
export const sqlEngine: TraversalEngine = {
  id: 'sql',
  async traverse(request, { graph, store }) {
    if (!store.sql || !isAddressed(graph))
      throw new CrgError('The sql engine needs the SQLite store. Choose --engine graph.', 'usage');
    const { relax } = await import('./relax.js');
    return relax(request, graph, store.sql, store.edgeTypes());
  },
};

export default { name: '@crg/engine-sql', apiVersion: PLUGIN_API_VERSION, engines: [sqlEngine] } satisfies Plugin;
