import { PACKET_COMMAND_LENGTH, type Material } from '@crg/reports';
import { blastRadius, seedsOf } from '../impact/blast-radius.js';
import { testCommands } from '../impact/test-commands.js';
import { groupByFile, testsReaching } from '../impact/test-selection.js';
import type { Inquiry } from '../repository/inquiry.js';
import type { ChangeAssessment } from '../risk/assessment.js';
import { levelOf } from '../risk/scoring.js';
import { fileRoles } from './file-roles.js';
import { notableChanges } from './notable.js';
import { usesOutside } from './outside-uses.js';
import { quoter } from './quotes.js';
import { readingOrder } from './reading-order.js';
import { estimateTokens } from './records.js';
import { affectedRoutes } from './routes.js';

export async function gatherMaterial(inquiry: Inquiry, assessment: ChangeAssessment): Promise<Material> {
  const { change, elsewhere } = assessment;
  const quote = quoter(inquiry);
  const seeds = seedsOf(inquiry, change);
  const roleOf = fileRoles(change);
  const reading = readingOrder(assessment, roleOf);
  const gaps = new Set(assessment.gaps);
  const uses = usesOutside(assessment, reading, roleOf);
  const selection = groupByFile(inquiry.graph, await testsReaching(inquiry, change, seeds));
  const { commands, uncovered } = testCommands(inquiry, selection, PACKET_COMMAND_LENGTH);
  const toRead = new Set([...change.files.map(({ path }) => path), ...uses.map(({ edge }) => edge.file_path)]);
  return {
    assessment,
    radius: await blastRadius(inquiry, seeds),
    reading,
    gaps: reading.flatMap(({ lead, others }) => [lead, ...others]).filter((symbol) => gaps.has(symbol)),
    notable: notableChanges(inquiry, change),
    rewired: seeds.rewired.map(({ node }) => node).filter((node) => !node.is_test),
    routes: await affectedRoutes(inquiry, seeds),
    dependencies: change.dependencies.changed,
    uses,
    testFiles: selection.map(({ file }) => file),
    commands,
    exactCommands: () => testCommands(inquiry, selection).commands,
    withoutCommand: uncovered,
    readingTokens: estimateTokens([...toRead].map(change.headText)),
    risky: assessment.production.filter(
      ({ risk_score: score }) => levelOf(score, inquiry.settings.risk_levels) !== 'low',
    ),
    roleOf,
    elsewhere: elsewhere?.nodes,
    quote: (path, line, repository) =>
      repository === undefined ? quote(path, line) : elsewhere!.quotes.get(`${repository}:${path}:${line}`)!,
    landscape: async () => (await import('./landscape.js')).landscapeOf(inquiry, assessment),
  };
}
