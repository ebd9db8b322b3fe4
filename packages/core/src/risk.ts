import type { AnalysisToken } from './analyses.js';
import type { Graph, GraphNode } from './graph.js';

/** Something worked out from the graph when a question first needs it: flows, communities. */
export interface Analysis<Result = unknown, Settings = Record<string, unknown>> {
  id: AnalysisToken<Result>;
  /** The analyses that it may ask for. It does not run without them. */
  needs?: readonly AnalysisToken[];
  /** Its settings, which `analyses.<id>` in crg.config.json may override with values of the same type. */
  defaults?: Settings;
  run(context: AnalysisContext & { settings: Settings; cached: Cache }): Result | Promise<Result>;
}

/**
 * Keeps an analysis's last value in the index, under a digest of its settings and `input`. Both the input and the value
 * are JSON.
 */
export type Cache = <Value>(input: unknown, compute: () => Promise<Value>) => Promise<Value>;

export interface AnalysisContext {
  graph: Graph;
  /** The result of the analysis with this id, computed at most once per graph. */
  analysis<Result>(id: AnalysisToken<Result>): Promise<Result>;
}

export interface Assessment {
  value: number;
  score: number;
  reason: string;
}

export interface RiskContext<Settings = Record<string, unknown>> extends AnalysisContext {
  settings: Settings;
  /** How many of the head's commits in the last `days` days touched this file, across renames. */
  commitsTo(path: string, days: number): Promise<number>;
  /** Whether any of the symbol's changed lines ran, where a coverage report tells. */
  didRun?: boolean;
}

/** One term of a changed symbol's risk score. */
export interface RiskFactor<Settings = Record<string, unknown>> {
  id: string;
  /** The analyses that it may ask for. It does not run without them. */
  needs?: readonly AnalysisToken[];
  /** Its settings, which `factors.<id>` in crg.config.json may override with values of the same type. */
  defaults?: Settings;
  /** Off until the settings enable it. */
  optIn?: boolean;
  /** `symbol` is production code. A deleted one is in `context.graph` too, with the dependents that outlive it. */
  assess(symbol: GraphNode, context: RiskContext<Settings>): Assessment | Promise<Assessment>;
}
