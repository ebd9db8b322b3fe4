import path from 'node:path';
import type { Landscape } from '@crg/reports';
import type { Revisions } from '../git/revisions.js';
import type { Inquiry } from '../repository/inquiry.js';
import type { ChangeAssessment } from '../risk/assessment.js';
import { betweennessOf } from '../structure/betweenness.js';
import { communityMap } from '../structure/community-map.js';
import { degreesOf } from '../structure/degrees.js';
import { byWorth } from './outside-uses.js';
import { dependentEdges } from './records.js';

async function headOf({ git }: Inquiry, { head }: Revisions): Promise<Landscape['head']> {
  const line = await git.tryText(['log', '-1', '--format=%H %s', head ?? 'HEAD', '--']);
  const [, id, subject] = /^(\w+) ?(.*)/.exec(line ?? '') ?? [];
  const isDirty = !head && (await git.text(['status', '--porcelain'])) !== '';
  return { id, subject, isDirty };
}

export async function landscapeOf(inquiry: Inquiry, { change, scored, textsOf }: ChangeAssessment): Promise<Landscape> {
  const { graph, settings } = inquiry;
  const symbols = new Map(scored.map(({ record, symbol }) => [record, symbol]));
  return {
    name: path.basename(inquiry.root),
    head: await headOf(inquiry, change.revisions),
    graph,
    files: change.files,
    textOf: change.headText,
    textsOf: (record) => textsOf(symbols.get(record)!),
    usesOf(record) {
      const { graph: holder, node } = symbols.get(record)!;
      return dependentEdges(holder, node)
        .filter(({ kind }) => kind !== 'IMPORTS_FROM')
        .sort(byWorth);
    },
    maxNodes: settings.max_results,
    map: await communityMap(inquiry),
    hubs: degreesOf(graph),
    bridges: betweennessOf(graph).ranked,
  };
}
