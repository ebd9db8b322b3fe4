import { appendTo, type Graph, type GraphNode, type Trait } from '@crg/core';
import { dependentEdges } from '../answers/records.js';
import { guessedCallersOf } from '../impact/possible-callers.js';

const PASSIVE: readonly Trait[] = ['static', 'private', 'override', 'managed'];

/** Whether the graph shows that a framework, the language or a supertype's callers may run it. */
function mayBeRun(graph: Graph, node: GraphNode): boolean {
  if (
    node.traits.some((trait) => !PASSIVE.includes(trait)) ||
    /^(main|init|__\w+__)$/i.test(node.name) ||
    node.file_path.endsWith('.d.ts')
  )
    return true;
  return graph.edgesFrom(node).some((edge) => edge.kind === 'OVERRIDES') || guessedCallersOf(graph, node).length > 0;
}

/** Whether no code is seen to use it. `members` are those of a class, wherever they are defined. */
export function isUnused(graph: Graph, node: GraphNode, members: readonly GraphNode[]): boolean {
  const inside = new Set([node, ...graph.childrenOf(node), ...members]);
  const hasUser = (used: GraphNode): boolean => dependentEdges(graph, used).some(({ source }) => !inside.has(source));
  // An extension method is called without naming its class.
  const mayBeCalled = (part: GraphNode): boolean =>
    part.traits.includes('static') && guessedCallersOf(graph, part).length > 0;
  const isRun = (part: GraphNode): boolean => hasUser(part) || part.traits.includes('entry') || mayBeCalled(part);
  return ![node, ...members].some(isRun) && !mayBeRun(graph, node);
}

/** Gives a class's members. Those that are defined apart from it are known only by its name. */
export function membersAmong(graph: Graph, symbols: readonly GraphNode[]): (node: GraphNode) => GraphNode[] {
  const apart = new Map<string, GraphNode[]>();
  for (const node of symbols)
    if (node.parent_name && graph.parentOf(node)?.kind === 'File') appendTo(apart, node.parent_name, node);
  return (node) => (node.kind === 'Class' ? [...graph.childrenOf(node), ...(apart.get(node.name) ?? [])] : []);
}

/** The inverse of `membersAmong`. Where no class has a symbol, it gives the node around that. */
export function ownersAmong(graph: Graph, symbols: readonly GraphNode[]): (node: GraphNode) => GraphNode {
  const keyOf = (node: GraphNode, name: string | null): string => `${graph.familyOf?.(node)} ${name}`;
  const classes = new Map(symbols.filter(({ kind }) => kind === 'Class').map((type) => [keyOf(type, type.name), type]));
  return (node) => {
    const around = graph.parentOf(node)!;
    return (around.kind === 'File' && classes.get(keyOf(node, node.parent_name))) || around;
  };
}
