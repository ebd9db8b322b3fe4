import { architecture, communities, community } from './communities.js';
import { minimalContext, reviewContext } from './context.js';
import { detectChanges } from './detect-changes.js';
import { affectedFlows, flow, flows } from './flows.js';
import { bridges, hubs } from './hubs.js';
import { estimateFileTokens, impact } from './impact.js';
import { build, buildOrUpdate, exportGraph, postprocess, status, update } from './indexing.js';
import { largeFunctions, query, search, traverse } from './query.js';
import { review } from './review.js';
import { routes } from './routes.js';
import { tests } from './tests.js';
import { deadCode, knowledgeGaps, refactor, suggestedQuestions, surprisingConnections } from './weak-spots.js';

/** Every question, under the name of its method in the library. */
export const QUESTIONS = {
  review,
  detectChanges,
  impact,
  tests,
  query,
  search,
  routes,
  hubs,
  bridges,
  flows,
  flow,
  affectedFlows,
  communities,
  community,
  architecture,
  knowledgeGaps,
  surprisingConnections,
  suggestedQuestions,
  deadCode,
  refactor,
  largeFunctions,
  traverse,
  minimalContext,
  reviewContext,
  estimateFileTokens,
  build,
  update,
  buildOrUpdate,
  postprocess,
  status,
  export: exportGraph,
};
