import type { Graph, GraphNode } from '@crg/core';
import {
  basesOf,
  closure,
  folderOf,
  isDispatched,
  isUse,
  keptPerNode,
  openRequestsAt,
  ownerOf,
  subtypesOf,
} from './relations.js';

/** Kept, since each of an interface's implementers asks, and its method has an edge from every one of them. */
const dispatchersOf = keptPerNode((graph, declared) =>
  graph
    .edgesInto(declared)
    .filter((edge) => isDispatched(edge) && isUse(graph, edge))
    .map((edge) => edge.source),
);

const dispatchers = (graph: Graph, declared: readonly GraphNode[]): GraphNode[] =>
  declared.flatMap((node) => dispatchersOf(graph, node));

/** The Tests around which a scope's code and hooks run. Each of its hooks asks. */
const testsUnder = keptPerNode((graph, scope): GraphNode[] => {
  const inside = (node: GraphNode): readonly GraphNode[] => graph.childrenOf(node).filter((child) => child.is_test);
  const scopes = [
    ...closure([scope], (node) => [...inside(node), ...(node.kind === 'Class' ? subtypesOf(graph, node) : [])]),
  ];
  const inherited = [
    ...closure(
      scopes.filter((node) => node.kind === 'Class'),
      (type) => basesOf(graph, type),
    ),
  ];
  return [...scopes, ...inherited.flatMap(inside)].filter((node) => node.kind === 'Test');
});

/** The Tests that run a node without naming it: it is their hook, or the file or class around them. */
function surroundedBy(graph: Graph, node: GraphNode): GraphNode[] {
  if (node.traits.includes('folder-setup')) {
    const folder = folderOf(node.file_path);
    const files = graph.files().filter((file) => !folder || file.startsWith(`${folder}/`));
    return files
      .flatMap((file) => graph.node(file) ?? [])
      .filter((file) => file.is_test)
      .flatMap((file) => testsUnder(graph, file));
  }
  const scope = node.traits.includes('setup') ? graph.parentOf(node) : node.is_test ? node : undefined;
  if (!scope || graph.childrenOf(scope).length === 0) return [];
  // Other files may load this one for its hooks.
  return testsUnder(graph, scope).concat(scope.kind === 'File' && scope !== node ? scope : []);
}

/** The nodes that reach this one whenever they run. */
export function certainUsers(graph: Graph, node: GraphNode): GraphNode[] {
  const users = graph
    .edgesInto(node)
    .filter((edge) => isUse(graph, edge))
    .map((edge) => edge.source);
  const types = graph.dispatchSources(node).filter(({ kind }) => kind !== 'Function');
  return users.concat(dispatchers(graph, types), node.kind === 'Class' ? graph.childrenOf(node) : []);
}

/**
 * The further nodes through which a Test may get to this one. Unless its class is ambient, a Test that reaches a
 * method by a possible call has constructed that class, so the way back leads over it.
 */
export function possibleUsers(graph: Graph, node: GraphNode): GraphNode[] {
  const owner = ownerOf(graph, node);
  const senders = node.kind === 'Route' ? openRequestsAt(graph, node).flatMap((open) => open.senders) : [];
  const callers = [...dispatchers(graph, graph.dispatchSources(node)), ...(graph.unprovenCallersOf?.(node) ?? [])];
  return callers.concat(owner ?? [], surroundedBy(graph, node), senders);
}

/**
 * The production nodes that may run this one. A request ends the way back: what sends it does not run the handler's
 * code.
 */
export function productionUsers(graph: Graph, node: GraphNode): GraphNode[] {
  const users =
    node.kind === 'Route' ? [] : certainUsers(graph, node).concat(dispatchers(graph, graph.dispatchSources(node)));
  return users.filter(({ is_test }) => !is_test);
}

/**
 * Walks back from the starts, a step at a time, and yields each sought node with its distance. `seen` collects what
 * it passed.
 */
export function* nodesBehind(
  isSought: (node: GraphNode) => boolean,
  starts: readonly GraphNode[],
  usersOf: (node: GraphNode) => readonly GraphNode[],
  seen = new Set<GraphNode>(),
): Generator<[found: GraphNode, distance: number]> {
  let level = [...new Set(starts)];
  for (const node of level) seen.add(node);
  for (let distance = 0; level.length > 0; distance++) {
    for (const node of level) if (isSought(node)) yield [node, distance];
    const next: GraphNode[] = [];
    for (const node of level) {
      for (const user of usersOf(node)) {
        if (seen.has(user)) continue;
        seen.add(user);
        next.push(user);
      }
    }
    level = next;
  }
}
