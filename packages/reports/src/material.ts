import type { Graph, GraphEdge, GraphNode, SideCode } from '@crg/core';
import type {
  AffectedRoute,
  ApiChange,
  BreakingChange,
  ChangedDependency,
  DefectForecast,
  Gate,
  ImpactedNode,
  RiskLevel,
  ScoredSymbol,
  SymbolTexts,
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
  forecast: DefectForecast;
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
  /**
   * It only names a type, lies beside the product, or repeats what other uses show. It comes last, without its line.
   */
  isMinor: boolean;
}

export type FileRole = SideCode | 'migration';

export const isSideCode = (role: FileRole | undefined): boolean => role !== undefined && role !== 'migration';

/** One thing to read: a changed symbol, and those that it stands for. */
export interface ReadingItem {
  lead: ScoredSymbol;
  role?: FileRole;
  others: ScoredSymbol[];
  /** What the others have in common with it, as it follows "and 3 more". */
  likeness: string;
  /** The edit that they share, if that is their likeness. */
  edit?: string;
  /** None if they are many. */
  possibleCallers(): GraphNode[];
}

/** A change of a kind that crg knows, to some routes or files. */
export interface Notable {
  kind: 'migration' | 'new route' | 'guard or middleware' | 'response model';
  detail?: string;
  subjects: string[];
}

/** In a packet, a longer test command would crowd out what the reviewer needs more. */
export const PACKET_COMMAND_LENGTH = 1000;

/** Everything that a report could hold, each list by worth. A report reads nothing else. */
export interface Material {
  assessment: Verdict;
  radius: { nodes: readonly ImpactedNode[] };
  reading: ReadingItem[];
  /** The test gaps, in the order of `reading`. */
  gaps: ScoredSymbol[];
  notable: Notable[];
  /** The production symbols whose risk is medium or more. */
  risky: ScoredSymbol[];
  /** Symbols that use an import which now points elsewhere. */
  rewired: GraphNode[];
  routes: AffectedRoute[];
  dependencies: ChangedDependency[];
  uses: OutsideUse[];
  testFiles: string[];
  /** Within `PACKET_COMMAND_LENGTH` where their runners can be given whole files or folders. */
  commands: string[];
  /** Those that `crg tests` gives, for a report without a budget. */
  exactCommands(): string[];
  /** Those of `testFiles` that no known runner runs. */
  withoutCommand: string[];
  /** About what reading the changed files and their callers' files would take. */
  readingTokens: number;
  /** Undefined for the product's own code. */
  roleOf(path: string): FileRole | undefined;
  /** What the change reaches in other checkouts. */
  elsewhere?: readonly ImpactedNode[];
  /** The line of a use, with the lines that finish its brackets. */
  quote(path: string, line: number, repository?: string): string;
  /** It reads the whole graph, so only the page asks for it. */
  landscape(): Promise<Landscape>;
}

/** The repository around a change. */
export interface Landscape {
  /** The repository's. */
  name: string;
  /** The head's commit, if there is one, and whether the working tree has more. */
  head: { id?: string; subject?: string; isDirty: boolean };
  graph: Graph;
  files: readonly { path: string; status: 'added' | 'modified' | 'deleted' }[];
  textOf(path: string): string | undefined;
  textsOf(symbol: ScoredSymbol): SymbolTexts;
  /** Every use of a changed symbol, calls first. */
  usesOf(symbol: ScoredSymbol): GraphEdge[];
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
