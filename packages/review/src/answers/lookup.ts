import path from 'node:path';
import { counted, CrgError, type GraphNode, type NodeRecord, splitWords } from '@crg/core';
import { toRepoPath } from '@crg/indexer';
import { shortName } from '@crg/reports';
import { nameOfRoute } from '../change/wiring.js';
import type { Inquiry } from '../repository/inquiry.js';
import { allNodes, describe, nodeRecord } from './records.js';
import { productionFirst } from './relations.js';
import { nearest } from './spelling.js';
import { routesNamedBy } from './urls.js';

const CANDIDATES = { ambiguous: 20, not_found: 3 };

/** The answer to a name that does not mean one node. */
export interface Unresolved {
  status: 'ambiguous' | 'not_found';
  summary: string;
  candidates: NodeRecord[];
  candidate_count: number;
  candidates_truncated: boolean;
  hint: string;
}

function unresolved(status: Unresolved['status'], summary: string, nodes: GraphNode[]): Unresolved {
  return {
    status,
    summary,
    candidates: nodes.slice(0, CANDIDATES[status]).map(nodeRecord),
    candidate_count: nodes.length,
    candidates_truncated: nodes.length > CANDIDATES[status],
    hint: nodes.length > 0 ? "Ask again with a candidate's qualified_name." : 'Search for it by keyword.',
  };
}

export const unresolvedLines = ({ summary, candidates, hint }: Unresolved): string[] => [
  summary,
  ...candidates.map((node) => `  ${node.qualified_name}  (${describe(node)})`),
  hint,
];

/** For a question that has no answer without its node. */
export function unresolvedError({ summary, candidates, hint }: Unresolved): CrgError {
  const names = candidates.map(({ qualified_name }) => qualified_name).join(' or ');
  return new CrgError(`${summary} ${names ? `Did you mean ${names}?` : hint}`, 'usage');
}

export const withoutSuffix = (name: string): string => name.replace(/(\([^()]*\)|#\d+)$/, '');
const endsWithPart = (text: string, end: string, separator: string): boolean =>
  text === end || text.endsWith(separator + end);

/**
 * Finds a node by its qualified name, its path, or the end of either: `Cart.total`, `cart.py::total`, `cart.py`.
 * A Route is also found by a URL that fits it.
 */
export function lookUp({ graph, root, snapshot }: Inquiry, given: string): GraphNode | Unresolved {
  const at = given.indexOf('::');
  const [start, symbol] = at < 0 ? [given.trim(), undefined] : [given.slice(0, at), given.slice(at + 2)];
  const file = (path.isAbsolute(start) || start.startsWith('.') ? toRepoPath(root, start) : undefined) ?? start;
  const exact = graph.node(given) ?? graph.node(symbol === undefined ? file : `${file}::${symbol}`);
  if (exact) return exact;
  const nodes = allNodes(graph);
  const isNamed = (node: GraphNode, name: string): boolean =>
    node.name === name ||
    endsWithPart(shortName(node), name, '.') ||
    endsWithPart(withoutSuffix(shortName(node)), name, '.');
  const matches = nodes.filter((node) => {
    if (node.kind === 'File') return symbol === undefined && endsWithPart(node.file_path, file, '/');
    if (symbol === undefined) return isNamed(node, file);
    return (
      (endsWithPart(node.file_path, file, '/') && isNamed(node, symbol)) || isNamed(node, given.replaceAll('::', '.'))
    );
  });
  if (matches.length === 0)
    matches.push(...routesNamedBy(snapshot, given).flatMap((route) => graph.node(nameOfRoute(route)) ?? []));
  if (matches.length === 1) return matches[0];
  matches.sort(productionFirst);
  if (matches.length > 1)
    return unresolved('ambiguous', `"${given}" matches ${counted(matches.length, 'node')}.`, matches);
  const name = symbol ?? file;
  const spelt = nearest(name, nodes, (node) =>
    name.includes('/') ? node.qualified_name : name.includes('.') ? shortName(node) : node.name,
  );
  const words = splitWords(name);
  const hasWords = (node: GraphNode): boolean => words.every((word) => node.name.toLowerCase().includes(word));
  const similar = spelt.length > 0 || words.length === 0 ? spelt : nodes.filter(hasWords).sort(productionFirst);
  return unresolved('not_found', `Nothing is named "${given}".`, similar);
}
