import {
  hopFactor,
  inNameOrder,
  keepBest,
  PLUGIN_API_VERSION,
  usableFirstHops,
  type Dispatch,
  type Graph,
  type GraphEdge,
  type GraphNode,
  type Plugin,
  type Reached,
  type TraversalEngine,
  type TraversalRequest,
} from '@crg/core';

/** Each edge that leads from a dependent to this node, directly or by dispatch. */
function* hopsFrom(graph: Graph, node: GraphNode): Generator<[GraphEdge, Dispatch?]> {
  for (const edge of graph.edgesInto(node)) {
    yield [edge];
    for (const request of edge.kind === 'ROUTES_TO' ? graph.edgesInto(edge.source) : []) {
      if (request.kind === 'REQUESTS') yield [request, 'request'];
    }
  }
  for (const callee of graph.dispatchSources(node)) {
    const dispatch = callee.kind === 'Function' ? 'override' : 'constructor';
    for (const edge of graph.edgesInto(callee)) {
      if (edge.kind === 'CALLS' && !(edge.exact && dispatch === 'override')) yield [edge, dispatch];
    }
  }
}

function walk(request: TraversalRequest, graph: Graph): Reached[] {
  const seeds = new Set(request.seeds);
  const best = new Map<string, Reached>();
  let frontier = new Map(request.seeds.map((name) => [name, 1]));
  for (let depth = 1; depth <= request.maxDepth && (frontier.size || depth === 1); depth++) {
    const next = new Map<string, number>();
    const offer = (way: Reached): void => {
      if (keepBest(best, way)) next.set(way.qualifiedName, way.score);
    };
    if (depth === 1) usableFirstHops(request).forEach(offer);
    for (const [name, from] of frontier) {
      const node = graph.node(name);
      for (const [edge, dispatch] of node ? hopsFrom(graph, node) : []) {
        const { kind, source, target, file_path, line, weight } = edge;
        const score = from * hopFactor(request, edge, { toTest: source.kind === 'Test', dispatch });
        if (score <= request.floor || seeds.has(source.qualified_name)) continue;
        const via = { kind, source: source.qualified_name, target: target.qualified_name, file_path, line };
        offer({ qualifiedName: via.source, score, depth, via: weight === undefined ? via : { ...via, weight } });
      }
    }
    frontier = next;
  }
  return inNameOrder(best);
}

/** Walks in memory, level by level. */
export const graphEngine: TraversalEngine = {
  id: 'graph',
  traverse: async (request, { graph }) => walk(request, graph),
};

export default { name: '@crg/engine-graph', apiVersion: PLUGIN_API_VERSION, engines: [graphEngine] } satisfies Plugin;
