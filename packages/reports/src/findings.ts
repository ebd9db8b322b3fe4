import type { EdgeRecord, NodeRecord } from '@crg/core';

export type ChangeKind = 'added' | 'modified' | 'signature' | 'deleted' | 'moved';

export interface UnanalysedFile {
  file_path: string;
  reason: string;
}

export type RiskLevel = 'low' | 'medium' | 'high' | 'critical';

/** How many symbols a reviewer is asked to read first. */
export const PRIORITIES = 10;

export interface FactorScore {
  id: string;
  value: number;
  score: number;
  reason: string;
  /** The factor failed, so its score of 0 means nothing. */
  failed?: true;
}

/** How likely an edit, or a whole change, is to need a fix. */
export interface DefectForecast {
  defect_likelihood: number;
  defect_reasons: string[];
}

export interface OwnLine {
  line: number;
  text: string;
}

/** A symbol's lines at the base and the head, without those of the symbols inside it. */
export interface SymbolTexts {
  before: OwnLine[];
  after: OwnLine[];
}

export interface ScoredSymbol extends NodeRecord, DefectForecast {
  change: ChangeKind;
  moved_from?: string;
  /** Its signatures, where they differ. */
  before?: string;
  after?: string;
  /** Its changed lines that did not run, where a coverage report tells. */
  uncovered_lines?: number[];
  risk_score: number;
  /** Its place in the reading order, from `defect_likelihood` and `risk_score`. */
  priority: number;
  factors: FactorScore[];
}

export interface ImpactedNode extends NodeRecord {
  impact_score: number;
  depth: number;
  /** The last edge of its best path. */
  via: EdgeRecord;
  /** Another checkout, if it lies in one. */
  repository?: string;
}

export interface BreakingChange {
  qualified_name: string;
  reason: string;
  sites: { file_path: string; line: number; reason: string; repository?: string }[];
  sites_total: number;
}

export const siteCount = (breaks: readonly BreakingChange[]): number =>
  breaks.reduce((sum, { sites_total }) => sum + sites_total, 0);

export type VerdictName = RiskLevel | 'broken' | 'unknown';

/** A part of the change whose effect could not be followed. */
export interface Unknown {
  file_path: string;
  reason: string;
}

/** A Route or public symbol that is gone, or no longer takes what it took. It has its name at the base. */
export interface ApiChange {
  qualified_name: string;
  reason: string;
  before: string;
  after: string | null;
}

export type GateName = RiskLevel | 'breaking' | 'api' | 'unknown';

export interface Gate {
  /** Several gates have commas between them. */
  fail_on: GateName | `${GateName},${string}`;
  tripped: boolean;
  reason: string;
}

export interface AffectedRoute {
  name: string;
  qualified_name: string;
  file_path: string;
  line: number;
  handlers: string[];
  /** Steps from the change; 0 for a route that is new or wired otherwise. */
  distance: number;
}

/** A version is null where the package is not declared. */
export interface ChangedDependency {
  name: string;
  /** Its manifest. */
  file_path: string;
  before: string | null;
  after: string | null;
  /** Some of the packages that it pulls in, where only those changed. */
  through?: string[];
}
