import type { Graph, GraphNode } from './graph.js';

/** What a change did to one production symbol, or to a file's top-level code. */
export interface Edit {
  symbol: GraphNode;
  /** The graph that holds `symbol`. A deleted one is in it too, with the dependents that outlive it. */
  graph: Graph;
  change: 'added' | 'modified' | 'signature' | 'deleted';
  /** Its own lines at the base, without those of the symbols inside it. Empty if it is new. */
  before: readonly string[];
  /** The same at the head. Empty if it is deleted. */
  after: readonly string[];
  riskScore: number;
}

export interface PastCommit {
  subject: string;
  author: string;
  /** Days before the head's commit, so that no answer depends on the clock. */
  age: number;
  /** The files that it touched, by their names at the head. */
  paths: readonly string[];
}

/** The head's latest commits, newest first and without merges. */
export interface History {
  /** The commits of the change itself. None while all of it is uncommitted. */
  own: readonly PastCommit[];
  /** Those that the base has too. */
  earlier: readonly PastCommit[];
  /** The clone is shallow, and lacks some of them. */
  isCut: boolean;
}

export interface Likelihood {
  /** From 0 to 1. */
  likelihood: number;
  /** What raised it, weightiest first. */
  reasons: string[];
}

export interface Prediction extends Likelihood {
  /** One for each edit, in their order. The packet lists symbols by `priority`, from 1 down to 0. */
  edits: (Likelihood & { priority: number })[];
}

/** Says how likely a change, and each of its edits, is to be wrong. Of several models, the last plugin's is used. */
export interface DefectModel {
  id: string;
  predict(edits: readonly Edit[], history: History): Prediction | Promise<Prediction>;
}
