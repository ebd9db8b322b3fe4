import { counted, type Graph, type GraphNode } from '@crg/core';
import { more } from '@crg/reports';
import { answer, capped, dependentEdges, describe, nodeRecord, productionSymbols } from '../answers/records.js';
import { possibleCallers } from '../impact/possible-callers.js';
import { skippedWarning } from '../impact/scope.js';
import type { Inquiry } from '../repository/inquiry.js';
import { integer, question, text, withDefault } from './question.js';
import { kind } from './shared-params.js';

/**
 * Whether something outside the repository's sight may be what uses it: a framework, the language, or a supertype's
 * callers.
 */
function mayBeUsedUnseen(graph: Graph, node: GraphNode): boolean {
  if (
    node.traits.some((trait) => trait !== 'static') ||
    /^(main|init|__\w+__)$/i.test(node.name) ||
    node.file_path.endsWith('.d.ts')
  )
    return true;
  return graph.edgesFrom(node).some((edge) => edge.kind === 'OVERRIDES') || possibleCallers(graph, node) > 0;
}

function isUnused(graph: Graph, node: GraphNode): boolean {
  const inside = new Set([node, ...graph.childrenOf(node)]);
  const hasUser = (used: GraphNode): boolean => dependentEdges(graph, used).some(({ source }) => !inside.has(source));
  // An extension method is called without naming its class.
  const mayBeCalled = (part: GraphNode): boolean => part.traits.includes('static') && possibleCallers(graph, part) > 0;
  const isRun = (part: GraphNode): boolean => hasUser(part) || part.traits.includes('entry') || mayBeCalled(part);
  return ![...(node.kind === 'Class' ? inside : [node])].some(isRun) && !mayBeUsedUnseen(graph, node);
}

export function findDeadCode(inquiry: Inquiry, args: { kind?: string; filePattern?: string }, most: number) {
  const { graph } = inquiry;
  const dead = productionSymbols(graph)
    .filter((node) => (args.kind ? node.kind === args.kind : node.kind === 'Function' || node.kind === 'Class'))
    .filter((node) => node.file_path.includes(args.filePattern ?? '') && isUnused(graph, node))
    .map((node) => ({
      ...nodeRecord(node),
      file: node.file_path,
      relative_path: node.file_path,
      line: node.line_start,
    }));
  const summary =
    dead.length > 0
      ? `Nothing in the repository uses ${counted(dead.length, 'symbol')}. Code outside it still may.`
      : 'No unused symbol was found.';
  return answer(summary, { ...capped('dead_code', dead, most), total: dead.length, warnings: skippedWarning(inquiry) });
}

export const deadCodeText = ({ summary, dead_code, total, warnings }: ReturnType<typeof findDeadCode>): string[] => [
  summary,
  ...dead_code.map((node) => `  ${describe(node)}`),
  ...more(total, dead_code.length),
  ...warnings,
];
export const filePattern = text('Only paths that hold this text', { flags: ['file-pattern', 'path'] });

export const deadCode = question({
  command: 'dead-code',
  description: 'Production functions and classes that nothing in the repository uses, tests included.',
  params: { kind, filePattern, limit: withDefault(integer('The most items listed; 0 lists all', 0), 0) },
  run: async (inquiry, args) => findDeadCode(inquiry, args, args.limit || Infinity),
  text: deadCodeText,
});
