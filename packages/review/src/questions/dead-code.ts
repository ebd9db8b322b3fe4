import { counted, isBundle, sideCodeAt, type GraphNode } from '@crg/core';
import { more, section } from '@crg/reports';
import { answer, capped, describe, nodeRecord, productionSymbols } from '../answers/records.js';
import { skippedWarning } from '../impact/scope.js';
import type { Inquiry } from '../repository/inquiry.js';
import { Doubts } from '../unused/doubts.js';
import { isUnused, membersAmong, ownersAmong } from '../unused/unused.js';
import { integer, question, text, withDefault } from './question.js';
import { kind } from './shared-params.js';

/** How many of the doubtful symbols text shows. */
const DOUBTS_SHOWN = 10;

const deadRecord = (node: GraphNode) => ({
  ...nodeRecord(node),
  file: node.file_path,
  relative_path: node.file_path,
  line: node.line_start,
});

const isGenerated = ({ file_path }: GraphNode): boolean => sideCodeAt(file_path) === 'generated';

export function findDeadCode(inquiry: Inquiry, args: { kind?: string; filePattern?: string }, most: number) {
  const { graph, snapshot } = inquiry;
  // A bundle's possible calls are not kept, so most of it would seem unused.
  const isBundled = ({ file_path }: GraphNode): boolean => isBundle(file_path, snapshot.world.factsOf(file_path));
  const symbols = productionSymbols(graph);
  const [membersOf, doubts] = [membersAmong(graph, symbols), new Doubts(inquiry, ownersAmong(graph, symbols))];
  const unused = symbols
    .filter((node) => (args.kind ? node.kind === args.kind : node.kind === 'Function' || node.kind === 'Class'))
    .filter((node) => node.file_path.includes(args.filePattern ?? '') && isUnused(graph, node, membersOf(node)))
    .filter((node) => !isBundled(node))
    .sort((a, b) => Number(isGenerated(a)) - Number(isGenerated(b)))
    .map((node) => ({ node, reason: doubts.about(node, membersOf(node)) }));
  const dead = unused.flatMap(({ node, reason }) => (reason ? [] : [deadRecord(node)]));
  const doubtful = unused.flatMap(({ node, reason }) =>
    reason ? [{ qualified_name: node.qualified_name, line: node.line_start, reason }] : [],
  );
  const summary = [
    dead.length > 0
      ? `Nothing in the repository uses ${counted(dead.length, 'symbol')}. Code outside it still may.`
      : 'No unused symbol was found.',
    ...(doubtful.length > 0 ? [`Whether anything uses ${counted(doubtful.length, 'other')} is unknown.`] : []),
  ];
  return answer(summary.join(' '), {
    ...capped('dead_code', dead, most),
    total: dead.length,
    ...capped('doubtful_code', doubtful, most),
    warnings: skippedWarning(inquiry),
  });
}

export const deadCodeText = (result: ReturnType<typeof findDeadCode>): string[] => [
  result.summary,
  ...result.dead_code.map((node) => `  ${describe(node)}`),
  ...more(result.total, result.dead_code.length),
  ...section(
    'Unknown',
    result.doubtful_code.map(({ qualified_name, reason }) => `${qualified_name}: ${reason}`),
    result.doubtful_code_total,
    DOUBTS_SHOWN,
  ),
  ...result.warnings,
];

export const filePattern = text('Only paths that hold this text', { flags: ['file-pattern', 'path'] });

export const deadCode = question({
  command: 'dead-code',
  description: 'Production functions and classes that nothing in the repository uses, tests included.',
  params: { kind, filePattern, limit: withDefault(integer('The most items listed; 0 lists all', 0), 0) },
  run: async (inquiry, args) => findDeadCode(inquiry, args, args.limit || Infinity),
  text: deadCodeText,
});
