import {
  CONSTRUCTOR_LINK,
  CrgError,
  PLUGIN_API_VERSION,
  hopFactor,
  inNameOrder,
  keepBest,
  usableFirstHops,
  type AddressedGraph,
  type EdgeType,
  type Graph,
  type Plugin,
  type Reached,
  type SqlAccess,
  type TraversalEngine,
  type TraversalRequest,
} from '@crg/core';
import * as statements from './statements.js';

type Hop = [node: number, score: number, target: number | null, type: number, file: number, line: number];

const isAddressed = (graph: Graph): graph is AddressedGraph => 'addressOf' in graph;

function addFactors(sql: SqlAccess, request: TraversalRequest, types: readonly EdgeType[]): void {
  types.forEach((type, id) => {
    const add = (dispatch?: 'override' | 'constructor'): void => {
      const factors = [false, true].map((toTest) => hopFactor(request, type, { toTest, dispatch }));
      sql.run(statements.ADD_FACTOR, [id, dispatch ?? 'none', ...factors]);
    };
    if (type.kind !== CONSTRUCTOR_LINK) add();
    if (type.kind === 'CALLS') add('constructor');
    if (type.kind === 'CALLS' && !type.exact) add('override');
  });
}

/** Scores are found in SQLite. Only the choice among equal paths, which goes by name, is made here. */
function relax(
  request: TraversalRequest,
  graph: AddressedGraph,
  sql: SqlAccess,
  types: readonly EdgeType[],
): Reached[] {
  const addressesOf = (names: readonly string[]): number[] =>
    names.flatMap((name) => graph.node(name) ?? []).map((node) => graph.addressOf(node));
  const best = new Map<string, Reached>();
  for (const statement of statements.RESET) sql.run(statement);
  addFactors(sql, request, types);
  sql.run(statements.ADD_SEEDS, [JSON.stringify(addressesOf(request.seeds))]);
  sql.run(statements.START);
  for (const way of usableFirstHops(request)) {
    keepBest(best, way);
    for (const address of addressesOf([way.qualifiedName])) sql.run(statements.ADD_FIRST_HOP, [address, way.score]);
  }
  const constructorLink = types.findIndex((type) => type.kind === CONSTRUCTOR_LINK);
  for (let depth = 1; depth <= request.maxDepth; depth++) {
    sql.run(statements.EXPAND, [constructorLink, request.floor]);
    for (const statement of statements.ADVANCE) sql.run(statement);
    const hops = sql.run(statements.WINNING_HOPS) as Hop[];
    if (!hops.length) break;
    for (const [address, score, targetAddress, type, file, line] of hops) {
      if (targetAddress === null) continue;
      const [source, target] = [address, targetAddress].map((end) => graph.nodeAt(end)?.qualified_name);
      if (source === undefined || target === undefined) continue;
      const { kind, weight } = types[type];
      const via = { kind, source, target, file_path: graph.pathOf(file), line };
      keepBest(best, { qualifiedName: source, score, depth, via: weight === undefined ? via : { ...via, weight } });
    }
    sql.run(statements.CLEAR_NEXT);
  }
  return inNameOrder(best);
}

/** Relaxes set by set inside SQLite. */
export const sqlEngine: TraversalEngine = {
  id: 'sql',
  async traverse(request, { graph, store }) {
    if (!store.sql || !isAddressed(graph))
      throw new CrgError('The sql engine needs the SQLite store. Choose --engine graph.', 'usage');
    return relax(request, graph, store.sql, store.edgeTypes());
  },
};

export default { name: '@crg/engine-sql', apiVersion: PLUGIN_API_VERSION, engines: [sqlEngine] } satisfies Plugin;
