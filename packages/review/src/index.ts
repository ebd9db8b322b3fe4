export { isRecord } from '@crg/core';
export {
  type AffectedRoute,
  type ApiChange,
  type BreakingChange,
  type ChangedDependency,
  type FactorScore,
  fitResult,
  type Gate,
  type ImpactedNode,
  type Packet,
  printable,
  type RiskLevel,
  type ScoredSymbol,
  toJson,
  type Unknown,
  type VerdictName,
} from '@crg/reports';
export { nearest } from './answers/spelling.js';
export { replaceFile } from './files/replace-file.js';
export { QUESTIONS } from './questions/index.js';
export { checkOptions, DETAIL_LEVELS, type Param, type Params, type Question } from './questions/question.js';
export { SEARCH_ALL_PARAMS } from './questions/search.js';
export type { CallOptions } from './repository/asker.js';
export { messageOf } from './repository/inquiry.js';
export { createRepository, findRoot, type Repository } from './repository/repository.js';
export { keepFresh } from './repository/watch.js';
export { configSchema } from './settings/schema.js';
export { parseValue } from './settings/values.js';

/** The registry of repositories, and what is asked of them all. It loads on first use. */
export const neighbours = () => import('./neighbours/index.js');
