import type { Graph, GraphEdge, GraphNode } from '@crg/core';

export const isInheritance = ({ kind }: GraphEdge): boolean => kind === 'INHERITS' || kind === 'IMPLEMENTS';

/** A type, then its supertypes at any depth, the nearest first. */
export function lineageOf(graph: Graph, type: GraphNode): Set<GraphNode> {
  const lineage = new Set([type]);
  for (const one of lineage) for (const { target } of graph.edgesFrom(one).filter(isInheritance)) lineage.add(target);
  return lineage;
}
