import type { GraphNode } from '@crg/core';
import { unresolvedError } from '../answers/lookup.js';
import { lookUpTarget } from '../answers/members.js';
import { edgeRecord } from '../answers/records.js';
import { handlersOf, routesByName } from '../answers/routes.js';
import type { Inquiry } from '../repository/inquiry.js';
import type { Seeds } from './blast-radius.js';

export interface SupposedEdit {
  seeds: Required<Seeds>;
  /** The seeds as results list them. A field has a stand-in. */
  nodes: GraphNode[];
}

const NO_SEEDS = { present: [], deleted: [], rewired: [], fieldUsers: [] };

/** What an edit would start from: a symbol with its members, a route with its handlers, or a field's users. */
export function supposedEdit(inquiry: Inquiry, name: string): SupposedEdit {
  const { graph } = inquiry;
  const target = lookUpTarget(inquiry, name);
  if ('status' in target) throw unresolvedError(target);
  const { node: found, fieldUses } = target;
  if (fieldUses) {
    const fieldUsers = fieldUses.map((edge) => ({ node: edge.source, via: edgeRecord(edge) }));
    return { seeds: { ...NO_SEEDS, fieldUsers }, nodes: [found] };
  }
  const nodes = [found];
  for (const node of nodes) nodes.push(...graph.childrenOf(node));
  const route = found.kind === 'Route' ? routesByName(inquiry).get(found.qualified_name) : undefined;
  if (route)
    nodes.push(...handlersOf(route).flatMap((handler) => (handler.includes('::') && graph.node(handler)) || []));
  return { seeds: { ...NO_SEEDS, present: nodes }, nodes };
}
