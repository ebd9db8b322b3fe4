import { compareText, type GraphEdge, type GraphNode } from '@crg/core';
import { type BlastRadius, blastRadius, seedsOf } from '../blast-radius.js';
import type { Inquiry } from '../inquiry.js';
import { clip } from '../output/text.js';
import { dependentEdges, estimateTokens } from '../records.js';
import type { ChangeAssessment } from '../risk/assessment.js';
import { groupByFile, testCommands, testsReaching } from '../test-selection.js';

const QUOTE_LENGTH = 160;
const QUOTE_LINES = 4;

/** A symbol outside the diff that uses a changed one. */
export interface OutsideUse {
  target: GraphNode;
  user: GraphNode;
  /** Its first use, a call if there is one. */
  edge: GraphEdge;
}

/** Everything that a packet could hold, each list by worth. */
export interface Material {
  assessment: ChangeAssessment;
  radius: BlastRadius;
  /** Symbols that use an import which now points elsewhere. */
  rewired: GraphNode[];
  uses: OutsideUse[];
  testFiles: string[];
  commands: string[];
  /** About what reading the changed files and their callers' files would take. */
  readingTokens: number;
  /** The line of a use, with the lines that finish its brackets. */
  quote(path: string, line: number): string;
}

const isCall = ({ kind }: GraphEdge): boolean => kind === 'CALLS';

/** A use that only names a type. Its line tells a reviewer nothing, so such uses come last. */
export const isMention = ({ edge, target }: OutsideUse): boolean =>
  edge.kind === 'REFERENCES' && (target.kind === 'Class' || target.kind === 'Type');

function usesOutside({ scored, change }: ChangeAssessment): OutsideUse[] {
  const changed = new Set(change.seeds.map(({ node }) => node));
  const byTarget = scored
    .filter(({ record }) => !record.is_test && record.change !== 'moved')
    .map(({ symbol: { node, graph } }) => {
      const edges = dependentEdges(graph, node).filter(
        ({ source, kind }) => !source.is_test && !changed.has(source) && kind !== 'IMPORTS_FROM',
      );
      edges.sort(
        (a, b) =>
          Number(isCall(b)) - Number(isCall(a)) ||
          compareText(a.file_path, b.file_path) ||
          a.line - b.line ||
          compareText(a.source.qualified_name, b.source.qualified_name) ||
          compareText(a.kind, b.kind),
      );
      const first = new Map<GraphNode, OutsideUse>();
      for (const edge of edges)
        if (!first.has(edge.source)) first.set(edge.source, { target: node, user: edge.source, edge });
      return [...first.values()];
    });
  // A class and its constructor share their callers' lines, which are worth reading once.
  const listed = new Set<string>();
  const isFirst = ({ user, edge }: OutsideUse): boolean => {
    const key = `${user.qualified_name}\0${edge.target.qualified_name}`;
    return edge.target.kind !== 'Class' || (!listed.has(key) && Boolean(listed.add(key)));
  };
  const rank = (use: OutsideUse): number => (isCall(use.edge) ? 0 : isMention(use) ? 2 : 1);
  // The changed symbols take turns, so that a hub does not crowd out the others.
  return byTarget
    .flatMap((uses) => uses.filter(isFirst).map((use, turn) => ({ use, turn })))
    .sort((a, b) => rank(a.use) - rank(b.use) || a.turn - b.turn)
    .map(({ use }) => use);
}

function quoter({ snapshot }: Inquiry): Material['quote'] {
  const files = new Map<string, string[]>();
  return (path, line) => {
    if (!files.has(path)) files.set(path, (snapshot.textOf(path) ?? '').split('\n'));
    let quote = '';
    for (const text of files.get(path)!.slice(line - 1, line - 1 + QUOTE_LINES)) {
      quote = `${quote} ${text.trim().slice(0, QUOTE_LENGTH + 1)}`.trim();
      if (quote.split('(').length <= quote.split(')').length) break;
    }
    return clip(quote, QUOTE_LENGTH);
  };
}

export async function gatherMaterial(inquiry: Inquiry, assessment: ChangeAssessment): Promise<Material> {
  const { change } = assessment;
  const seeds = seedsOf(inquiry, change);
  const uses = usesOutside(assessment);
  const selection = groupByFile(inquiry.graph, await testsReaching(inquiry, change, seeds));
  const toRead = new Set([...change.files.map(({ path }) => path), ...uses.map(({ edge }) => edge.file_path)]);
  return {
    assessment,
    radius: await blastRadius(inquiry, seeds),
    rewired: seeds.rewired.map(({ node }) => node).filter((node) => !node.is_test),
    uses,
    testFiles: selection.map(({ file }) => file),
    commands: testCommands(inquiry, selection).commands,
    readingTokens: estimateTokens([...toRead].map((path) => inquiry.snapshot.textOf(path))),
    quote: quoter(inquiry),
  };
}
