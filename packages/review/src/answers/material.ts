import { compareText, type GraphEdge, type GraphNode } from '@crg/core';
import { isMention, type Landscape, type Material, type OutsideUse } from '@crg/reports';
import { blastRadius, seedsOf } from '../impact/blast-radius.js';
import { testCommands } from '../impact/test-commands.js';
import { groupByFile, testsReaching } from '../impact/test-selection.js';
import type { Inquiry } from '../repository/inquiry.js';
import type { ChangeAssessment } from '../risk/assessment.js';
import { levelOf } from '../risk/scoring.js';
import { betweennessOf } from '../structure/betweenness.js';
import { communityMap } from '../structure/community-map.js';
import { degreesOf } from '../structure/degrees.js';
import { quoter } from './quotes.js';
import { dependentEdges, estimateTokens } from './records.js';
import { affectedRoutes } from './routes.js';

const isCall = ({ kind }: GraphEdge): boolean => kind === 'CALLS';

function usesOutside({ scored, change }: ChangeAssessment): OutsideUse[] {
  const changed = new Set(change.seeds.map(({ node }) => node));
  const byTarget = scored
    .filter(({ record }) => !record.is_test && record.change !== 'moved')
    .map(({ symbol: { node, graph } }) => {
      const edges = dependentEdges(graph, node).filter(
        ({ source, kind }) =>
          !source.is_test && !changed.has(source) && kind !== 'IMPORTS_FROM' && source.kind !== 'Route',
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

async function landscapeOf(inquiry: Inquiry): Promise<Landscape> {
  const { graph, snapshot, settings } = inquiry;
  return {
    graph,
    textOf: (path) => snapshot.textOf(path),
    maxNodes: settings.max_results,
    map: await communityMap(inquiry),
    hubs: degreesOf(graph),
    bridges: betweennessOf(graph).ranked,
  };
}

export async function gatherMaterial(inquiry: Inquiry, assessment: ChangeAssessment): Promise<Material> {
  const { change, elsewhere } = assessment;
  const quote = quoter(inquiry);
  const seeds = seedsOf(inquiry, change);
  const uses = usesOutside(assessment);
  const selection = groupByFile(inquiry.graph, await testsReaching(inquiry, change, seeds));
  const toRead = new Set([...change.files.map(({ path }) => path), ...uses.map(({ edge }) => edge.file_path)]);
  return {
    assessment,
    radius: await blastRadius(inquiry, seeds),
    rewired: seeds.rewired.map(({ node }) => node).filter((node) => !node.is_test),
    routes: await affectedRoutes(inquiry, seeds),
    dependencies: change.dependencies.changed,
    uses,
    testFiles: selection.map(({ file }) => file),
    commands: testCommands(inquiry, selection).commands,
    readingTokens: estimateTokens([...toRead].map((path) => inquiry.snapshot.textOf(path))),
    risky: assessment.production.filter(
      ({ risk_score: score }) => levelOf(score, inquiry.settings.risk_levels) !== 'low',
    ),
    elsewhere: elsewhere?.nodes,
    quote: (path, line, repository) =>
      repository === undefined ? quote(path, line) : elsewhere!.quotes.get(`${repository}:${path}:${line}`)!,
    landscape: () => landscapeOf(inquiry),
  };
}
