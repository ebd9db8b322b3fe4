import type { Graph, GraphNode } from './graph.js';

/** Something worked out from the graph when a question first needs it: flows, communities. */
export interface Analysis<Result = unknown> {
  id: string;
  run(context: AnalysisContext): Result | Promise<Result>;
}

export interface AnalysisContext {
  graph: Graph;
  /** The result of the analysis with this id, computed at most once per graph. */
  analysis<Result>(id: string): Promise<Result>;
}

export interface Assessment {
  value: number;
  score: number;
  reason: string;
}

export interface RiskFactor<Settings = Record<string, unknown>> {
  id: string;
  defaults?: Settings;
  assess(symbol: GraphNode, context: AnalysisContext & { settings: Settings }): Assessment | Promise<Assessment>;
}
