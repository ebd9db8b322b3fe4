import type { Graph, GraphNode } from '@crg/core';
import { basesOf, closure } from './relations.js';

/** The names by which runners collect files. Go's and Rust's tests cannot be made at run time. */
const COLLECTED =
  /(^|\/)(test_[^/]*\.py|tests\.py)$|_test\.py$|_(test|spec)\.(rb|lua|dart|exs)$|\.(test|spec)\.[cm]?[jt]sx?$|Tests?\.(java|kt|php)$/;
/** Only the compiler reads these. */
const OF_TYPES = /(^|[/.-])types?[/.-].*ts$/;

function inheritsTests(graph: Graph, nodes: readonly GraphNode[]): boolean {
  const lineage = closure(nodes, (node) => basesOf(graph, node));
  return [...lineage].some((type) => graph.childrenOf(type).some(({ kind }) => kind === 'Test'));
}

/** A helper is used by other test code, and an empty stub uses none. */
function isEntry(graph: Graph, nodes: readonly GraphNode[]): boolean {
  const isElsewhere = ({ kind, file_path }: GraphNode): boolean =>
    kind !== 'Package' && file_path !== nodes[0].file_path;
  return (
    nodes.some((node) => graph.edgesFrom(node).some(({ target }) => isElsewhere(target))) &&
    !nodes.some((node) => graph.edgesInto(node).some(({ source }) => source.is_test && isElsewhere(source)))
  );
}

/** The Files whose tests no parser sees, as when a metaclass, an annotation or a shared function makes them. */
export function unreadTestFiles(graph: Graph): GraphNode[] {
  const read = new Set(graph.filesWithTests());
  return graph
    .files()
    .filter((file) => !read.has(file) && COLLECTED.test(file) && !OF_TYPES.test(file))
    .map((file) => graph.nodesIn(file))
    .filter((nodes) => nodes[0].is_test && !inheritsTests(graph, nodes) && isEntry(graph, nodes))
    .map(([file]) => file);
}
