import { compareText, isSymbol, roundScore, TEST_REACH, type GraphNode } from '@crg/core';
import type { Inquiry } from '../repository/inquiry.js';
import type { CommunityMap } from './community-map.js';
import { type Degree, dependenciesOf } from './degrees.js';

const HOTSPOT_DEGREE = 5;
const SURPRISES = {
  'cross-community': 0.3,
  'cross-language': 0.2,
  'peripheral-to-hub': 0.2,
  'cross-test-boundary': 0.15,
};

export const totalOf = (degree: Degree): number => degree.in + degree.out;

/** Well connected functions and classes that no Test reaches, the best connected first. */
export async function untestedHotspots({ analysis }: Inquiry, degrees: readonly Degree[]): Promise<Degree[]> {
  const reach = await analysis(TEST_REACH);
  const hot = degrees.filter(
    (degree) => totalOf(degree) >= HOTSPOT_DEGREE && ['Function', 'Class'].includes(degree.node.kind),
  );
  return hot.filter(({ node }) => reach.count(node, 1) === 0).sort((a, b) => totalOf(b) - totalOf(a));
}

export interface Surprise {
  source: string;
  target: string;
  surprise_score: number;
  reasons: string[];
}

/** Uses by production code that cross a boundary, the most surprising first. */
export function surprises({ graph }: Inquiry, degrees: readonly Degree[], map: CommunityMap): Surprise[] {
  const totals = new Map(degrees.map((degree) => [degree.node, totalOf(degree)]));
  const median = [...totals.values()].sort((a, b) => a - b)[totals.size >> 1] ?? 0;
  const judge = (source: GraphNode, target: GraphNode): Surprise[] => {
    const [low, high] = [totals.get(source) ?? NaN, totals.get(target) ?? NaN].sort((a, b) => a - b);
    const holds: Record<keyof typeof SURPRISES, boolean> = {
      'cross-community': !target.is_test && map.of(source) !== map.of(target),
      'cross-language': source.language !== target.language,
      'peripheral-to-hub': low <= 2 && high >= Math.max(3 * median, 10),
      'cross-test-boundary': target.is_test,
    };
    const reasons = (Object.keys(holds) as (keyof typeof holds)[]).filter((reason) => holds[reason]);
    const surprise_score = roundScore(reasons.reduce((sum, reason) => sum + SURPRISES[reason], 0));
    return reasons.length > 0
      ? [{ source: source.qualified_name, target: target.qualified_name, surprise_score, reasons }]
      : [];
  };
  return degrees
    .flatMap(({ node }) => {
      const testCode = graph
        .edgesFrom(node)
        .map(({ target }) => target)
        .filter(({ is_test }) => is_test);
      return [...dependenciesOf(graph, node), ...new Set(testCode)].flatMap((target) =>
        isSymbol(target) ? judge(node, target) : [],
      );
    })
    .sort(
      (a, b) =>
        b.surprise_score - a.surprise_score || compareText(a.source, b.source) || compareText(a.target, b.target),
    );
}
