import {
  compareEdges,
  compareText,
  isSymbol,
  type EdgeRecord,
  type Graph,
  type GraphEdge,
  type GraphNode,
  type NodeRecord,
} from '@crg/core';
import { placeOf, shortName } from '@crg/reports';

export function nodeRecord(node: NodeRecord): NodeRecord {
  const { kind, name, qualified_name, file_path, line_start, line_end, language, parent_name, is_test } = node;
  return { kind, name, qualified_name, file_path, line_start, line_end, language, parent_name, is_test };
}

export function edgeRecord({ kind, source, target, file_path, line, weight }: GraphEdge): EdgeRecord {
  return {
    kind,
    source: source.qualified_name,
    target: target.qualified_name,
    file_path,
    line,
    ...(weight === undefined ? {} : { weight }),
  };
}

/** Sorted, and each once. */
export const edgeRecords = (edges: readonly GraphEdge[]): EdgeRecord[] =>
  edges
    .map(edgeRecord)
    .sort(compareEdges)
    .filter((edge, index, all) => index === 0 || compareEdges(edge, all[index - 1]) !== 0);

export const allNodes = (graph: Graph): GraphNode[] => graph.files().flatMap((file) => graph.nodesIn(file));

export const productionSymbols = (graph: Graph): GraphNode[] =>
  allNodes(graph).filter((node) => isSymbol(node) && !node.is_test);

const knownCalls = new WeakMap<readonly GraphEdge[], GraphEdge[]>();

/** Kept, since each of an interface's implementers asks, and its method has an edge from every one of them. */
const callsAmong = (edges: readonly GraphEdge[]): GraphEdge[] =>
  knownCalls.get(edges) ??
  knownCalls
    .set(
      edges,
      edges.filter(({ kind }) => kind === 'CALLS'),
    )
    .get(edges)!;

/** The edges by which others depend on a node: its own, and the calls that may be dispatched to it. */
export function dependentEdges(graph: Graph, node: GraphNode): GraphEdge[] {
  const dispatched = graph
    .dispatchSources(node)
    .flatMap((declared) =>
      callsAmong(graph.edgesInto(declared)).filter(({ exact }) => !(exact && declared.kind === 'Function')),
    );
  return [...graph.edgesInto(node), ...dispatched].filter((edge) => edge.source !== node);
}

/** A node on a line of text. */
export const describe = (node: NodeRecord, note = ''): string =>
  `${node.kind.toLowerCase()} ${shortName(node)}${note && ` (${note})`}  ${placeOf(node)}`;

/** The head of a list under `key`, and its full length under `key_total`. */
export function capped<Key extends string, Item>(
  key: Key,
  items: readonly Item[],
  limit: number,
): Record<Key, Item[]> & Record<`${Key}_total`, number> {
  return { [key]: items.slice(0, limit), [`${key}_total`]: items.length } as Record<Key, Item[]> &
    Record<`${Key}_total`, number>;
}

export const distinctSorted = (texts: Iterable<string>): string[] => [...new Set(texts)].sort(compareText);

/** About four characters make a token of source code. */
export const estimateTokens = (texts: readonly (string | undefined)[]): number =>
  texts.reduce((sum, text) => sum + Math.ceil((text?.length ?? 0) / 4), 0);

/** The cap of lists that have no parameter for it. */
export const LIST_LIMIT = 500;

/** Whether any list of this result is shorter than its `_total`. */
export const isCut = (result: object): boolean =>
  Object.entries(result).some(
    ([key, list]) =>
      Array.isArray(list) && list.length < Number((result as Record<string, unknown>)[`${key}_total`] ?? 0),
  );

/** Adds the keys that every answer has. */
export const answer = <Body extends object>(
  summary: string,
  body: Body,
): { status: 'ok'; summary: string; truncated: boolean } & Body => ({
  status: 'ok',
  summary,
  ...body,
  truncated: isCut(body) || ('truncated' in body && body.truncated === true),
});

/** The head of an answer's one list under `key`, and its full length as `total`. */
export const page = <Key extends string, Item>(key: Key, items: readonly Item[], limit: number) => ({
  ...capped(key, items, limit),
  total: items.length,
});

/** Lines `first` to `last` of a text, counting from 1. */
export const linesOf = (text: string | undefined, first: number, last: number): string[] =>
  (text ?? '').split('\n', last).slice(first - 1);

export const pick = <Result extends object, Key extends keyof Result>(
  result: Result,
  ...keys: Key[]
): Pick<Result, Key> => Object.fromEntries(keys.map((key) => [key, result[key]])) as Pick<Result, Key>;
