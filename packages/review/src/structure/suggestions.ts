import { counted, type GraphNode } from '@crg/core';
import { dependentEdges, productionSymbols } from '../answers/records.js';
import type { Inquiry } from '../repository/inquiry.js';
import { communityMap } from './community-map.js';

export interface Suggestion {
  type: 'move' | 'remove';
  node: GraphNode;
  rationale: string;
}

const LEAST_USERS = 2;

/** Top-level functions and classes whose production users all lie in one other community. */
export async function misplacedSymbols(inquiry: Inquiry): Promise<Suggestion[]> {
  const { graph } = inquiry;
  const map = await communityMap(inquiry);
  return productionSymbols(graph).flatMap((node): Suggestion[] => {
    if (node.parent_name !== null || (node.kind !== 'Function' && node.kind !== 'Class')) return [];
    const parts = [node, ...graph.childrenOf(node)];
    const sources = parts.flatMap((part) => dependentEdges(graph, part).map(({ source }) => source));
    const users = new Set(sources.filter((user) => !user.is_test && !parts.includes(user)));
    const [home, other] = new Set([...users].map(map.of));
    if (users.size < LEAST_USERS || other || !home || home === map.of(node)) return [];
    // What it uses at home would then be the far end.
    if (
      parts.some((part) =>
        graph.edgesFrom(part).some(({ target }) => !parts.includes(target) && map.of(target) === map.of(node)),
      )
    )
      return [];
    return [{ type: 'move', node, rationale: `its ${counted(users.size, 'user')} all lie in ${home.name}` }];
  });
}
