import { byQualifiedName, isSymbol, type Graph, type GraphNode } from '@crg/core';
import { productionSymbols } from '../answers/records.js';

export interface Degree {
  node: GraphNode;
  /** Its distinct production dependents, and the distinct production nodes that it uses. */
  in: number;
  out: number;
}

const distinctProduction = (node: GraphNode, others: GraphNode[]): Set<GraphNode> =>
  new Set(others.filter((other) => other !== node && !other.is_test));

const isCode = (node: GraphNode): boolean => isSymbol(node) || (node.kind === 'File' && !node.traits.includes('data'));

export const dependenciesOf = (graph: Graph, node: GraphNode): Set<GraphNode> =>
  distinctProduction(
    node,
    graph
      .edgesFrom(node)
      .map(({ target }) => target)
      .filter(isCode),
  );

/** Every production symbol, the most depended on first. */
export function degreesOf(graph: Graph): Degree[] {
  const degrees = new Map(productionSymbols(graph).map((node) => [node, { node, in: 0, out: 0 }]));
  // Counting from the sources leaves the edges of test code unread.
  for (const file of graph.files()) {
    for (const node of graph.nodesIn(file).filter((one) => !one.is_test && isCode(one))) {
      const used = dependenciesOf(graph, node);
      if (degrees.has(node)) degrees.get(node)!.out = used.size;
      for (const target of used) if (degrees.has(target)) degrees.get(target)!.in++;
    }
  }
  return [...degrees.values()].sort((a, b) => b.in - a.in || byQualifiedName(a.node, b.node));
}
