import { ancestorsOf, type Graph, type GraphEdge, type GraphNode } from '@crg/core';

export const isInheritance = ({ kind }: GraphEdge): boolean => kind === 'INHERITS' || kind === 'IMPLEMENTS';

/** Whether running the edge's source uses its target. */
export const isUse = ({ kind }: GraphEdge): boolean => kind !== 'IMPORTS_FROM' && kind !== 'OVERRIDES';

/** Whether using the edge's target may also run its overrides or constructors. */
export const isDispatched = (edge: GraphEdge): boolean => isUse(edge) && !isInheritance(edge) && !edge.exact;

/** A class, or a variable that holds an object literal. */
export const canOwnMethods = ({ kind }: GraphNode): boolean =>
  kind === 'Class' || kind === 'Type' || kind === 'Variable';

/**
 * The type or object that a method belongs to. One that is declared apart from its type is found by name, within its
 * file.
 */
export function ownerOf(graph: Graph, method: GraphNode): GraphNode | undefined {
  const parent = graph.parentOf(method);
  const owner =
    parent?.kind === 'File' && method.parent_name ? graph.node(`${method.file_path}::${method.parent_name}`) : parent;
  return method.kind === 'Function' && owner && canOwnMethods(owner) ? owner : undefined;
}

/** The inverse of `ownerOf`. */
export function methodsOf(graph: Graph, type: GraphNode): GraphNode[] {
  const parent = graph.parentOf(type);
  const apart =
    parent?.kind === 'File' ? graph.childrenOf(parent).filter((node) => node.parent_name === type.name) : [];
  return [...graph.childrenOf(type), ...apart].filter((node) => ownerOf(graph, node) === type);
}

export const basesOf = (graph: Graph, type: GraphNode): GraphNode[] =>
  graph
    .edgesFrom(type)
    .filter(isInheritance)
    .map((edge) => edge.target);

export const subtypesOf = (graph: Graph, type: GraphNode): GraphNode[] =>
  graph
    .edgesInto(type)
    .filter(isInheritance)
    .map((edge) => edge.source);

/** The starts, and everything that `next` leads to from them. */
export function closure<T>(starts: Iterable<T>, next: (item: T) => Iterable<T>): Set<T> {
  const found = new Set(starts);
  for (const item of found) for (const other of next(item)) found.add(other);
  return found;
}

/** '' for the root. */
export const folderOf = (path: string): string => ancestorsOf(path)[0];
