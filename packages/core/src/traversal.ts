import type { EdgeKind, EdgeRecord, Graph } from './graph.js';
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
   * included. Equal scores go to the shorter path, then to the least `via`. Engines give identical results.
   */
  traverse(request: TraversalRequest, index: { graph: Graph; store: Store }): Promise<Reached[]>;
}
