import type { EdgeKind, EdgeRecord, Graph } from './graph.js';
import { compareText } from './order.js';
import type { Store } from './store.js';

/** A node that a walk got to, with the best path's score, length and last edge. */
export interface Reached {
  qualifiedName: string;
  score: number;
  depth: number;
  via: EdgeRecord;
}

export interface TraversalRequest {
  /** Qualified names. They start at 1.0. */
  seeds: readonly string[];
  /** Nodes that are already one hop from a seed which the graph lacks, such as the callers of a deleted function. */
  firstHops: readonly Reached[];
  maxDepth: number;
  decay: number;
  floor: number;
  kindWeights: Readonly<Record<EdgeKind, number>>;
  /** For a kind that `kindWeights` lacks. */
  otherKindWeight: number;
  dispatchWeights: { override: number; constructor: number };
}

export interface TraversalEngine {
  id: string;
  /**
   * Every node but the seeds whose best score, over all paths of at most `maxDepth` hops, is above the floor, Files
   * included. Equal scores go to the shorter path, then to the least `via`. A path ends where its score falls to the
   * floor, and never returns to a seed. Engines give identical results, by qualified name.
   */
  traverse(request: TraversalRequest, index: { graph: Graph; store: Store }): Promise<Reached[]>;
}

/** How a hop passes over a node: a declared method, a class, or the Route that a request goes to. */
export type Dispatch = 'override' | 'constructor' | 'request';

/** What one hop multiplies a score by. Engines share it, so that they round alike. */
export function hopFactor(
  request: TraversalRequest,
  edge: { kind: EdgeKind; weight?: number },
  hop: { toTest: boolean; dispatch?: Dispatch },
): number {
  const { kindWeights, otherKindWeight } = request;
  const weightOf = (kind: EdgeKind): number => (Object.hasOwn(kindWeights, kind) ? kindWeights[kind] : otherKindWeight);
  const weight = hop.toTest
    ? weightOf('TESTED_BY')
    : hop.dispatch && hop.dispatch !== 'request'
      ? request.dispatchWeights[hop.dispatch]
      : weightOf(edge.kind);
  return weight * (edge.weight ?? 1) * request.decay;
}

export const compareEdges = (a: EdgeRecord, b: EdgeRecord): number =>
  compareText(a.source, b.source) ||
  compareText(a.target, b.target) ||
  compareText(a.kind, b.kind) ||
  compareText(a.file_path, b.file_path) ||
  a.line - b.line ||
  (a.weight ?? -1) - (b.weight ?? -1);

/** Keeps the better of two ways to one node. True if its score rose, so that a walk must go on from it. */
export function keepBest(best: Map<string, Reached>, way: Reached): boolean {
  const known = best.get(way.qualifiedName);
  const isBetter =
    !known || (known.score - way.score || way.depth - known.depth || compareEdges(way.via, known.via)) < 0;
  if (isBetter) best.set(way.qualifiedName, way);
  return !known || way.score > known.score;
}

/** The request's first hops that its limits allow. */
export function usableFirstHops({ firstHops, seeds, floor, maxDepth }: TraversalRequest): Reached[] {
  const seedNames = new Set(seeds);
  return maxDepth < 1 ? [] : firstHops.filter((hop) => hop.score > floor && !seedNames.has(hop.qualifiedName));
}

export const inNameOrder = (best: Map<string, Reached>): Reached[] =>
  [...best.values()].sort((a, b) => compareText(a.qualifiedName, b.qualifiedName));
