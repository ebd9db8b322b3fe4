import type { Graph, GraphEdge, GraphNode } from '@crg/core';

export const isInheritance = ({ kind }: GraphEdge): boolean => kind === 'INHERITS' || kind === 'IMPLEMENTS';

/** Whether running the edge's source uses its target. */
export const isUse = ({ kind }: GraphEdge): boolean => kind !== 'IMPORTS_FROM' && kind !== 'OVERRIDES';

/** Whether using the edge's target may also run its overrides or constructors. */
export const isDispatched = (edge: GraphEdge): boolean => isUse(edge) && !isInheritance(edge) && !edge.exact;

/** A class, or a variable that holds an object literal. */
export const canOwnMethods = ({ kind }: GraphNode): boolean => kind === 'Class' || kind === 'Type' || kind === 'Variable';

export const basesOf = (graph: Graph, type: GraphNode): GraphNode[] => graph.edgesFrom(type).filter(isInheritance).map((edge) => edge.target);

export const subtypesOf = (graph: Graph, type: GraphNode): GraphNode[] =>
  graph.edgesInto(type).filter(isInheritance).map((edge) => edge.source);

/** The starts, and everything that `next` leads to from them. */
export function closure<T>(starts: Iterable<T>, next: (item: T) => Iterable<T>): Set<T> {
  const found = new Set(starts);
  for (const item of found) for (const other of next(item)) found.add(other);
  return found;
}

/** '' for the root. */
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));
