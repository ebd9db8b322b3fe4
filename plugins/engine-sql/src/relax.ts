import {
  CONSTRUCTOR_LINK,
  hopFactor,
  inNameOrder,
  keepBest,
  usableFirstHops,
  type AddressedGraph,
  type Dispatch,
  type EdgeType,
  type Reached,
  type SqlAccess,
  type TraversalRequest,
} from '@crg/core';
import * as statements from './statements.js';

function addFactors(sql: SqlAccess, request: TraversalRequest, types: readonly EdgeType[]): void {
  types.forEach((type, id) => {
    const add = (dispatch?: Dispatch): void => {
      const [factor, test_factor] = [false, true].map((toTest) => hopFactor(request, type, { toTest, dispatch }));
      statements.addFactor(sql, { type: id, dispatch: dispatch ?? 'none', factor, test_factor });
    };
    if (type.kind !== CONSTRUCTOR_LINK) add();
    if (type.kind === 'REQUESTS') add('request');
    if (type.kind === 'CALLS') add('constructor');
    if (type.kind === 'CALLS' && !type.exact) add('override');
  });
}

/** Scores are found in SQLite. Only the choice among equal paths, which goes by name, is made here. */
export function relax(
  request: TraversalRequest,
  graph: AddressedGraph,
  sql: SqlAccess,
  types: readonly EdgeType[],
): Reached[] {
  const addressesOf = (names: readonly string[]): number[] =>
    names.flatMap((name) => graph.node(name) ?? []).map((node) => graph.addressOf(node));
  const best = new Map<string, Reached>();
  for (const statement of statements.reset) statement(sql);
  addFactors(sql, request, types);
  statements.addSeeds(sql, { json: JSON.stringify(addressesOf(request.seeds)) });
  statements.start(sql);
  for (const way of usableFirstHops(request)) {
    keepBest(best, way);
    for (const node of addressesOf([way.qualifiedName])) statements.addFirstHop(sql, { node, score: way.score });
  }
  const constructorLink = types.findIndex((type) => type.kind === CONSTRUCTOR_LINK);
  const routesTo = types.findIndex((type) => type.kind === 'ROUTES_TO');
  for (let depth = 1; depth <= request.maxDepth; depth++) {
    statements.expand(sql, { constructorLink, routesTo, floor: request.floor });
    for (const statement of statements.advance) statement(sql);
    const hops = statements.winningHops(sql);
    if (!hops.length) break;
    for (const { node: address, score, target: targetAddress, type, file, line } of hops) {
      if (targetAddress === null) continue;
      const [source, target] = [address, targetAddress].map((end) => graph.nodeAt(end)?.qualified_name);
      if (source === undefined || target === undefined) continue;
      const { kind, weight } = types[type];
      const via = { kind, source, target, file_path: graph.pathOf(file), line };
      keepBest(best, { qualifiedName: source, score, depth, via: weight === undefined ? via : { ...via, weight } });
    }
    statements.clearNext(sql);
  }
  return inNameOrder(best);
}
