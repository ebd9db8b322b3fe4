import type { DefectModel } from './defects.js';
import type { EmbeddingProvider } from './embedding.js';
import type { Framework } from './framework.js';
import type { Language } from './language.js';
import type { Analysis, RiskFactor } from './risk.js';
import type { TestRunner } from './runner.js';
import type { StoreProvider } from './store.js';
import type { TraversalEngine } from './traversal.js';

export const PLUGIN_API_VERSION = 1;

/** A plugin is a plain object. Keep its module light: import anything heavy inside the contribution that needs it. */
export interface Plugin {
  name: string;
  apiVersion: number;
  /** A new version of a plugin with languages or frameworks refreshes the index. */
  version?: string;
  languages?: readonly Language[];
  frameworks?: readonly Framework[];
  runners?: readonly TestRunner[];
  stores?: readonly StoreProvider[];
  engines?: readonly TraversalEngine[];
  analyses?: readonly Analysis<unknown, object>[];
  riskFactors?: readonly RiskFactor<object>[];
  defectModels?: readonly DefectModel[];
  embeddingProviders?: readonly EmbeddingProvider[];
}
