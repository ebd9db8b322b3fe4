import type { GraphNode } from './graph.js';

/** An analysis's id, with the type of its result. At run time it is the id, and any string will do for one. */
export type AnalysisToken<Result = unknown> = string & { readonly resultType?: Result };

export const FLOWS: AnalysisToken<Flows> = 'flows';
export const COMMUNITIES: AnalysisToken<Communities> = 'communities';
export const TEST_REACH: AnalysisToken<TestReach> = 'test-reach';
export const SECURITY_KEYWORDS: AnalysisToken<SecurityKeywords> = 'security-keywords';

export interface ReachingTest {
  test: GraphNode;
  distance: number;
  /** The classes in which it does so, of those that declare or inherit it. Absent means all. */
  suites?: readonly GraphNode[];
}

export interface ReachOptions {
  /** Leaves out no Test for being unlikely: a guess leads to all of its candidates. */
  readonly isSafe?: boolean;
}

/** The result of the analysis `test-reach`. */
export interface TestReach {
  /** How many Tests reach the node. Counting stops at `limit`. */
  count(node: GraphNode, limit: number): number;
  /** The Tests that reach any of these nodes, nearest first. A Test reaches itself at distance 0. */
  testsOf(nodes: readonly GraphNode[], options?: ReachOptions): ReachingTest[];
  /** The Routes whose handlers, middleware or dependencies reach any of these nodes, nearest first. */
  routesOf?(nodes: readonly GraphNode[]): { route: GraphNode; distance: number }[];
  /** The Files that a runner collects and in which no Test is seen. Each counts as one Test in the other answers. */
  unreadFiles?(): GraphNode[];
  /** For every node that is reached, the sorted files of the Tests that reach it. */
  testFiles(options?: ReachOptions): Map<GraphNode, string[]>;
}

/** An entry point and what it calls. */
export interface Flow {
  readonly entry: GraphNode;
  readonly criticality: number;
  /** Hops to the farthest member. */
  readonly depth: number;
  readonly nodeCount: number;
  readonly fileCount: number;
}

/** The result of the analysis `flows`. Finding entry points is cheap; measuring their flows is not. */
export interface Flows {
  /** The entry points of all flows, by qualified name. */
  entries(): GraphNode[];
  /** The entry points of the flows that hold any of these nodes, by qualified name. */
  entriesOf(nodes: readonly GraphNode[]): GraphNode[];
  /** With `mayUnderstate`, which is quicker, its criticality is only a lower bound. */
  flow(entry: GraphNode, mayUnderstate?: boolean): Flow;
  /** The entry point first, then by distance and qualified name. */
  members(entry: GraphNode): { node: GraphNode; depth: number }[];
}

export interface Community {
  /** Its rank by number of files, from 1. */
  readonly id: number;
  readonly files: readonly string[];
}

/** The result of the analysis `communities`. */
export interface Communities {
  readonly all: readonly Community[];
  /** Undefined for test code. */
  of(node: GraphNode): Community | undefined;
}

/** The result of the analysis `security-keywords`. */
export interface SecurityKeywords {
  /** The keywords that the node's qualified name holds, sorted. */
  in(node: GraphNode): readonly string[];
}
