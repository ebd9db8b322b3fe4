import { appendTo, classCalledBack, namesFunction, reflectedNames, type Graph, type GraphNode } from '@crg/core';
import { allNodes } from '../answers/records.js';
import { lineageOf } from './lineage.js';

const ANY_NAME = '*';

const indexes = new WeakMap<Graph, { byName: Map<string, GraphNode[]>; patterns: [RegExp, GraphNode[]][] }>();

function indexOf(graph: Graph): NonNullable<ReturnType<typeof indexes.get>> {
  if (!indexes.has(graph)) {
    const byName = new Map<string, GraphNode[]>();
    for (const node of allNodes(graph))
      for (const name of node.possibleCalls)
        if (!classCalledBack(name) && !namesFunction(name)) appendTo(byName, name, node);
    const patterns = [...byName]
      .filter(([name]) => name.includes('*') && name !== ANY_NAME)
      .map(([name, nodes]): [RegExp, GraphNode[]] => [reflectedNames(name), nodes]);
    indexes.set(graph, { byName, patterns });
  }
  return indexes.get(graph)!;
}

/** Whether code lies in a type, or in one of its supertypes or subtypes. */
function areKin(graph: Graph, type: GraphNode, code: GraphNode): boolean {
  let home: GraphNode | undefined = code;
  while (home?.kind === 'Function') home = graph.parentOf(home);
  return !!home && (lineageOf(graph, type).has(home) || lineageOf(graph, home).has(type));
}

/** Whether code may write a private method's name. Tests cast their way in, and a partial class spans files. */
const mayName = (graph: Graph, code: GraphNode, method: GraphNode, owner: GraphNode): boolean =>
  code.is_test ||
  code.file_path === method.file_path ||
  code.parent_name === method.parent_name ||
  areKin(graph, owner, code);

/** What may call a method by its name alone, or by holding its class. */
function callersByName(graph: Graph, node: GraphNode): GraphNode[] {
  const owner = graph.parentOf(node);
  if (!node.parent_name || owner?.kind === 'Function' || node.traits.includes('constructor')) return [];
  const { byName, patterns } = indexOf(graph);
  const family = graph.familyOf?.(node);
  const isOpen = !owner || !node.traits.includes('private');
  const naming = byName.get(node.name)?.filter((caller) => isOpen || mayName(graph, caller, node, owner)) ?? [];
  const reflecting = patterns.flatMap(([pattern, nodes]) => (pattern.test(node.name) ? nodes : []));
  // A name of which nothing is known would make a caller of every method.
  const blind = byName.get(ANY_NAME)?.filter((caller) => owner && areKin(graph, owner, caller)) ?? [];
  return [
    ...[...naming, ...reflecting, ...blind].filter((one) => (graph.familyOf?.(one) ?? family) === family),
    ...(owner && node.traits.includes('protocol') ? graph.callersOf(owner) : []),
  ];
}

/** The nodes, tests included, that may call a function in a way that types cannot prove. */
export const guessedCallersOf = (graph: Graph, node: GraphNode): GraphNode[] =>
  node.kind === 'Function'
    ? [...(graph.unprovenCallersOf?.(node) ?? []), ...callersByName(graph, node)].filter((caller) => caller !== node)
    : [];

/** Those that are production code, and not among its callers. */
export function possibleCallersOf(graph: Graph, node: GraphNode): GraphNode[] {
  const possible = new Set(guessedCallersOf(graph, node).filter(({ is_test }) => !is_test));
  if (possible.size > 0) for (const known of graph.callersOf(node)) possible.delete(known);
  return [...possible];
}

export const possibleCallers = (graph: Graph, node: GraphNode): number => possibleCallersOf(graph, node).length;
