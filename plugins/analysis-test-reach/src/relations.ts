import {
  ancestorsOf,
  appendTo,
  namesFunction,
  type Graph,
  type GraphEdge,
  type GraphNode,
  type OpenRequests,
} from '@crg/core';

export const isInheritance = ({ kind }: GraphEdge): boolean => kind === 'INHERITS' || kind === 'IMPLEMENTS';

/**
 * Whether the edge only hands its target to a Route, which then is what uses it. A test's own handlers count as its
 * code.
 */
function isRegistration(graph: Graph, { source, target, file_path, line }: GraphEdge): boolean {
  if (source.is_test || source.kind === 'Route') return false;
  const isAround = (route: GraphNode): boolean => line >= route.line_start && line <= route.line_end;
  const uses = (route: GraphNode): boolean => graph.edgesFrom(route).some((edge) => edge.target === target);
  return graph.routesIn?.(file_path).some((route) => isAround(route) && uses(route)) ?? false;
}

/** Whether running the edge's source uses its target. A link to a Route does not. */
export function isUse(graph: Graph, edge: GraphEdge): boolean {
  const { kind, source, target } = edge;
  if (kind === 'IMPORTS_FROM' || kind === 'OVERRIDES') return false;
  if (target.kind === 'Route' && (kind !== 'REQUESTS' || source.traits.includes('data'))) return false;
  return !isRegistration(graph, edge);
}

/** A handler serves a few Routes, such as a path's methods. What more of them run is taken for middleware. */
const MOST_ROUTES = 4;

function isMiddleware(graph: Graph, node: GraphNode): boolean {
  let routes = 0;
  return graph.edgesInto(node).some(({ kind }) => kind === 'ROUTES_TO' && ++routes > MOST_ROUTES);
}

/** Whether the edge leads from a Route to its own code. */
export const isHandling = (graph: Graph, { kind, source, target }: GraphEdge): boolean =>
  source.kind === 'Route' && !(kind === 'ROUTES_TO' && isMiddleware(graph, target));

export const handlingOf = (graph: Graph, route: GraphNode): GraphEdge[] =>
  graph.edgesFrom(route).filter((edge) => isUse(graph, edge) && isHandling(graph, edge));

/** Whether a use may also run its target's overrides or constructors. */
export const isDispatched = (edge: GraphEdge): boolean => !isInheritance(edge) && !edge.exact;

export const isOnInstance = ({ traits }: GraphNode): boolean =>
  !traits.includes('static') && !traits.includes('constructor');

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
  // A function owns what is assigned to it, and not what is nested in it.
  return method.kind === 'Function' && owner && (canOwnMethods(owner) || owner !== parent) ? owner : undefined;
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

/** The classes that an instance of this one is too: its bases, and its parts in other places. */
export const madeWith = (graph: Graph, type: GraphNode): GraphNode[] => [
  ...basesOf(graph, type),
  ...type.possibleCalls.flatMap((name) => (namesFunction(name) && graph.node(name)) || []).filter(canOwnMethods),
];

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

const openRequestsByNode = new WeakMap<Graph, Map<GraphNode, OpenRequests[]>>();

/** The open requests that a node sends, or that may go to a Route. */
export function openRequestsAt(graph: Graph, node: GraphNode): readonly OpenRequests[] {
  if (!node.is_test && node.kind !== 'Route') return [];
  let byNode = openRequestsByNode.get(graph);
  if (!byNode) {
    openRequestsByNode.set(graph, (byNode = new Map()));
    for (const open of graph.openRequests?.() ?? [])
      for (const end of [...open.senders, ...open.routes]) appendTo(byNode, end, open);
  }
  return byNode.get(node) ?? [];
}

/** Keeps what is found for each node, for as long as its graph. */
export function keptPerNode<T>(find: (graph: Graph, node: GraphNode) => T): (graph: Graph, node: GraphNode) => T {
  const byGraph = new WeakMap<Graph, Map<GraphNode, T>>();
  return (graph, node) => {
    const known = byGraph.get(graph) ?? byGraph.set(graph, new Map()).get(graph)!;
    return known.get(node) ?? known.set(node, find(graph, node)).get(node)!;
  };
}

/** Whether a test runner or a framework plugin has said which of a class's own methods run. Each subclass asks. */
const isCalledKnowingly = keptPerNode(
  (graph, type) =>
    graph.childrenOf(type).some(({ kind }) => kind === 'Test') ||
    methodsOf(graph, type).some((method) =>
      graph.edgesInto(method).some(({ kind }) => kind === 'TRIGGERS' || kind === 'ROUTES_TO'),
    ),
);

/** Whether it overrides a method from outside the repository, itself or through those that it overrides. */
function overridesOutside(graph: Graph, method: GraphNode): boolean {
  const overriddenBy = (one: GraphNode): GraphNode[] =>
    graph.edgesFrom(one).flatMap(({ kind, target }) => (kind === 'OVERRIDES' ? target : []));
  return [...closure([method], overriddenBy)].some(
    (one) => one.traits.includes('override') && overriddenBy(one).length === 0,
  );
}

/** The methods that outside code may call on an instance. Where edges show the rest, only overrides of its own. */
export function callbacksOf(graph: Graph, type: GraphNode): GraphNode[] {
  const lineage = [...closure([type], (one) => madeWith(graph, one))];
  const isKnown = type.traits.includes('managed') || lineage.some((one) => isCalledKnowingly(graph, one));
  const methods = lineage.flatMap((one) => methodsOf(graph, one)).filter(isOnInstance);
  if (!isKnown) return methods;
  // Most lineages mark no override, and their methods' edges then need not be loaded.
  const hasOverrides = methods.some(({ traits }) => traits.includes('override'));
  return hasOverrides ? methods.filter((method) => overridesOutside(graph, method)) : [];
}

/** The classes that run a Test as their own, besides the one that declares it. */
export function heirsOf(graph: Graph, test: GraphNode): GraphNode[] {
  const owner = graph.parentOf(test);
  const isSuite = ({ kind, is_test }: GraphNode): boolean => (kind === 'Class' || kind === 'Type') && is_test;
  return owner?.kind === 'Class' || owner?.kind === 'Type'
    ? [...closure([owner], (type) => subtypesOf(graph, type).filter(isSuite))].slice(1)
    : [];
}
