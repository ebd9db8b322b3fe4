import type { Graph, GraphEdge, GraphNode } from '@crg/core';
import type {
  AffectedRoute,
  ApiChange,
  BreakingChange,
  ChangedDependency,
  Gate,
  ImpactedNode,
  RiskLevel,
  ScoredSymbol,
  UnanalysedFile,
  Unknown,
  VerdictName,
} from './findings.js';

/** What was concluded about a change. */
export interface Verdict {
  change: { revisions: { base: string; head?: string }; unanalysed: readonly UnanalysedFile[] };
  /** Every changed symbol, riskiest first. */
  scored: readonly { record: ScoredSymbol }[];
  /** The production symbols that changed and did not just move, riskiest first. */
  production: ScoredSymbol[];
  riskScore: number;
  riskLevel: RiskLevel;
  gaps: ScoredSymbol[];
  breaks: BreakingChange[];
  /** Uses that lost their target and cannot be judged. */
  doubtful: BreakingChange[];
  apiChanges: ApiChange[];
  unknowns: Unknown[];
  verdict: VerdictName;
  warnings: string[];
  /** False if a factor failed, or changed source could not be read. */
  complete: boolean;
  gate?: Gate;
  summary: string;
}

/** A symbol outside the diff that uses a changed one. */
export interface OutsideUse {
  target: GraphNode;
  user: GraphNode;
  /** Its first use, a call if there is one. */
  edge: GraphEdge;
}

/** A use that only names a type. Its line tells a reviewer nothing, so such uses come last. */
export const isMention = ({ edge, target }: OutsideUse): boolean =>
  edge.kind === 'REFERENCES' && (target.kind === 'Class' || target.kind === 'Type');

/** Everything that a report could hold, each list by worth. A report reads nothing else. */
export interface Material {
  assessment: Verdict;
  radius: { nodes: readonly ImpactedNode[] };
  /** The production symbols whose risk is medium or more. */
  risky: ScoredSymbol[];
  /** Symbols that use an import which now points elsewhere. */
  rewired: GraphNode[];
  routes: AffectedRoute[];
  dependencies: ChangedDependency[];
  uses: OutsideUse[];
  testFiles: string[];
  commands: string[];
  /** About what reading the changed files and their callers' files would take. */
  readingTokens: number;
  /** What the change reaches in other checkouts. */
  elsewhere?: readonly ImpactedNode[];
  /** The line of a use, with the lines that finish its brackets. */
  quote(path: string, line: number, repository?: string): string;
  /** It reads the whole graph, so only the page asks for it. */
  landscape(): Promise<Landscape>;
}

/** The repository around a change. */
export interface Landscape {
  graph: Graph;
  textOf(path: string): string | undefined;
  /** How many changed symbols to draw, and how many impacted ones. */
  maxNodes: number;
  map: {
    communities: readonly { id: number; name: string; description: string; size: number }[];
    of(node: GraphNode): { id: number } | undefined;
    links: readonly { source: { id: number }; target: { id: number }; edges: number }[];
  };
  /** Both are ranked. */
  hubs: readonly { node: GraphNode; in: number }[];
  bridges: readonly { node: GraphNode; betweenness: number }[];
}
