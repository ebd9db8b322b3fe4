import { byQualifiedName, CrgError, type GraphNode, isSymbol, roundScore, splitWords } from '@crg/core';
import { shortName } from '@crg/reports';
import { routesNamedBy } from '../answers/urls.js';
import { nameOfRoute } from '../change/wiring.js';
import type { Inquiry } from '../repository/inquiry.js';
import { nodeTexts } from './node-texts.js';

export interface Match {
  node: GraphNode;
  score: number;
}

/** Rare in code and common in questions, so they would count for much and mean nothing. */
const FILLERS =
  /(?<!\S)(a|an|are|by|do|does|for|from|how|in|is|it|of|on|that|the|to|what|when|where|which|with)(?!\S)/gi;
/** Tests repeat the words of what they test, and a File's own lines are mostly imports. */
const SHARE = { test: 0.4, other: 0.5 };
/** BM25 favours short texts, while what is looked for more often lies in a long one. */
const SIZE_POWER = 0.3;
const LARGEST_SIZE = 100;

export const bestFirst = (a: Match, b: Match): number => b.score - a.score || byQualifiedName(a.node, b.node);

function weightOf({ kind, is_test, line_start, line_end }: GraphNode): number {
  const lines = kind === 'Function' || kind === 'Test' ? Math.min(line_end - line_start + 1, LARGEST_SIZE) : 5;
  return (is_test ? SHARE.test : 1) * (isSymbol({ kind }) ? 1 : SHARE.other) * lines ** SIZE_POWER;
}

/** Tells whether a query spells out a node: by its name, or as a URL that its route fits. */
export function namedIn({ snapshot }: Inquiry, query: string): (node: GraphNode) => boolean {
  const routes = new Set(routesNamedBy(snapshot, query).map(nameOfRoute));
  const plain = (text: string): string => splitWords(text).join('');
  const wanted = plain(query);
  return (node) => routes.has(node.qualified_name) || plain(node.name) === wanted || plain(shortName(node)) === wanted;
}

/** The nodes that hold a query's words, best first. What it names outright leads. */
export function byKeywords(inquiry: Inquiry, query: string): Match[] {
  if (splitWords(query).length === 0) throw new CrgError('The query needs a word of letters or digits.', 'usage');
  const { graph, snapshot } = inquiry;
  const telling = query.replace(FILLERS, '');
  const found = snapshot.store
    .search(graph, splitWords(telling).length > 0 ? telling : query, nodeTexts(snapshot))
    .map(({ node, score }) => ({ node, score: score * weightOf(node) }));
  const best = found.reduce((most, { score }) => Math.max(most, score), Number.MIN_VALUE);
  const isNamed = namedIn(inquiry, query);
  return found
    .map(({ node, score }) => ({ node, score: roundScore(score / best + Number(isNamed(node))) }))
    .sort(bestFirst);
}
