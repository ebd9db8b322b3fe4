import type { EdgeKind } from '@crg/core';
import type { PluginHost } from '@crg/core/host';
import { schemaLike, type ValueSchema } from './values.js';

/** What crg.config.json may set. */
export interface Settings {
  max_depth: number;
  max_results: number;
  decay: number;
  floor: number;
  engine: string;
  store: string;
  edge_weights: Record<EdgeKind, number>;
  other_edge_weight: number;
  dispatch_weights: { override: number; constructor: number };
  include_churn: boolean;
  risk_levels: { medium: number; high: number; critical: number };
  factors: Record<string, { enabled?: boolean; [setting: string]: unknown }>;
  analyses: Record<string, Record<string, unknown>>;
  max_tokens: number;
  test_globs: string[];
  inert_globs: string[];
  production_globs: string[];
}

const share = (value: number, description?: string): ValueSchema => ({
  type: 'number',
  minimum: 0,
  maximum: 1,
  default: value,
  description,
});
const globs = (description: string): ValueSchema => ({
  type: 'array',
  items: { type: 'string' },
  default: [],
  description,
});
const mapValues = <A, B>(record: Record<string, A>, map: (value: A) => B): Record<string, B> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));
const group = (properties: Record<string, ValueSchema>, description?: string): ValueSchema => ({
  type: 'object',
  description,
  properties,
  additionalProperties: false,
});
const shares = (defaults: Record<string, number>, description: string): ValueSchema => ({
  ...group(
    mapValues(defaults, (value) => share(value)),
    description,
  ),
  default: defaults,
});

export const SETTINGS: Record<Exclude<keyof Settings, 'factors' | 'analyses'>, ValueSchema> = {
  max_depth: { type: 'integer', minimum: 0, default: 2, description: 'The most hops in a blast radius.' },
  max_results: { type: 'integer', minimum: 1, default: 500, description: 'The most impacted symbols listed.' },
  decay: share(0.5, 'What each hop multiplies a score by.'),
  floor: share(0.05, 'A node is impacted only if its score is above this.'),
  engine: { type: 'string', default: 'sql', description: 'The traversal engine: sql, graph, or one from a plugin.' },
  store: {
    type: 'string',
    default: 'sqlite',
    description: 'Where the index is kept: sqlite, or a store from a plugin.',
  },
  edge_weights: {
    ...shares(
      {
        CALLS: 1,
        INHERITS: 0.9,
        IMPLEMENTS: 0.9,
        OVERRIDES: 0.9,
        TESTED_BY: 0.7,
        REFERENCES: 0.6,
        ROUTES_TO: 1,
        REQUESTS: 0.9,
        TRIGGERS: 0.9,
        DEPENDS_ON: 0.6,
        IMPORTS_FROM: 0.5,
      },
      'The impact weight of each kind of edge.',
    ),
    additionalProperties: { type: 'number', minimum: 0, maximum: 1 },
  },
  other_edge_weight: share(0.5, 'The impact weight of a kind that edge_weights lacks.'),
  dispatch_weights: shares({ override: 0.9, constructor: 1 }, 'The impact weight of a dispatched call.'),
  include_churn: { type: 'boolean', default: false, description: 'Turns on the change-frequency factor.' },
  risk_levels: shares({ medium: 0.4, high: 0.7, critical: 0.85 }, 'The score at which each level starts.'),
  max_tokens: { type: 'integer', minimum: 300, default: 4000, description: 'The budget of the review packet.' },
  test_globs: globs('Files that are test code, whatever their language says.'),
  inert_globs: globs('More files whose change has no effect on a run, and so is no unknown.'),
  production_globs: globs('Files that are production code, whatever their language says.'),
};

export const ENVIRONMENT: Partial<Record<keyof typeof SETTINGS, string>> = {
  max_depth: 'CRG_MAX_IMPACT_DEPTH',
  max_results: 'CRG_MAX_IMPACT_NODES',
  decay: 'CRG_IMPACT_DEPTH_DECAY',
  floor: 'CRG_IMPACT_SCORE_FLOOR',
  engine: 'CRG_BFS_ENGINE',
};

/** The schema of crg.config.json, given these plugins. */
export function configSchema(host: PluginHost, { allowsOtherPlugins = false } = {}): ValueSchema {
  const others = { additionalProperties: allowsOtherPlugins && ({ type: 'object' } as const) };
  const settingsOf = (defaults = {}): Record<string, ValueSchema> => mapValues(defaults, schemaLike);
  const factors = host
    .all('riskFactors')
    .map(({ contribution: { id, defaults, optIn } }) => [
      id,
      group({ enabled: { type: 'boolean', default: !optIn }, ...settingsOf(defaults) }),
    ]);
  const analyses = host.all('analyses').map(({ contribution: { id, defaults } }) => [id, group(settingsOf(defaults))]);
  return group({
    $schema: { type: 'string' },
    ...SETTINGS,
    factors: { ...group(Object.fromEntries(factors), 'The settings of each risk factor, by its id.'), ...others },
    analyses: { ...group(Object.fromEntries(analyses), 'The settings of each analysis, by its id.'), ...others },
  });
}
