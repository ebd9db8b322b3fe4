import { compareText, type GraphEdge, type GraphNode } from '@crg/core';
import { isSideCode, type Material, type OutsideUse, type ReadingItem } from '@crg/reports';
import type { ChangeAssessment } from '../risk/assessment.js';
import { dependentEdges } from './records.js';

/** An edit that is repeated this often is mechanical, and one symbol's callers stand for the others'. */
const MECHANICAL = 5;

const isCall = ({ kind }: GraphEdge): boolean => kind === 'CALLS';

/** Its line only names a type, which tells a reviewer nothing. */
const isMention = ({ kind }: GraphEdge, target: GraphNode): boolean =>
  kind === 'REFERENCES' && (target.kind === 'Class' || target.kind === 'Type');

/** Calls first, and then by place. */
export const byWorth = (a: GraphEdge, b: GraphEdge): number =>
  Number(isCall(b)) - Number(isCall(a)) ||
  compareText(a.file_path, b.file_path) ||
  a.line - b.line ||
  compareText(a.source.qualified_name, b.source.qualified_name) ||
  compareText(a.kind, b.kind);

export function usesOutside(
  { scored, change }: ChangeAssessment,
  reading: readonly ReadingItem[],
  roleOf: Material['roleOf'],
): OutsideUse[] {
  const changed = new Set(change.seeds.map(({ node }) => node));
  const symbols = new Map(scored.map(({ record, symbol }) => [record, symbol]));
  const isSide = ({ file_path: path }: GraphNode): boolean => isSideCode(roleOf(path));
  const byTarget = reading.flatMap(({ lead, others }) =>
    [lead, ...others].map((record) => {
      const { node: target, graph } = symbols.get(record)!;
      const isFolded = record !== lead && others.length + 1 >= MECHANICAL;
      const edges = dependentEdges(graph, target)
        .filter(({ source, kind }) => !source.is_test && !changed.has(source) && kind !== 'IMPORTS_FROM')
        .filter(({ source }) => source.kind !== 'Route')
        .sort((a, b) => Number(isSide(a.source)) - Number(isSide(b.source)) || byWorth(a, b));
      const first = new Map<GraphNode, OutsideUse>();
      for (const edge of edges) {
        const { source: user } = edge;
        const isMinor = isFolded || isSide(user) || isSide(target) || isMention(edge, target);
        if (!first.has(user)) first.set(user, { target, user, edge, isMinor });
      }
      return [...first.values()];
    }),
  );
  // A class and its constructor share their callers' lines, which are worth reading once.
  const listed = new Set<string>();
  const isFirst = ({ user, edge }: OutsideUse): boolean => {
    const key = `${user.qualified_name}\0${edge.target.qualified_name}`;
    return edge.target.kind !== 'Class' || (!listed.has(key) && Boolean(listed.add(key)));
  };
  const rank = ({ user, edge, isMinor }: OutsideUse): number => (isSide(user) ? 3 : isMinor ? 2 : isCall(edge) ? 0 : 1);
  // The changed symbols take turns, so that a hub does not crowd out the others.
  return byTarget
    .flatMap((uses) => uses.filter(isFirst).map((use, turn) => ({ use, turn })))
    .sort((a, b) => rank(a.use) - rank(b.use) || a.turn - b.turn)
    .map(({ use }) => use);
}
