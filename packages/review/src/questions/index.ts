import { architecture, communities, community } from './communities.js';
import { minimalContext, reviewContext } from './context.js';
import { deadCode } from './dead-code.js';
import { detectChanges } from './detect-changes.js';
import { affectedFlows, flow, flows } from './flows.js';
import { bridges, hubs } from './hubs.js';
import { estimateFileTokens, impact } from './impact.js';
import { build, buildOrUpdate, exportGraph, postprocess, status, update } from './indexing.js';
import { largeFunctions, query, traverse } from './query.js';
import { applyRefactor, refactor, rename, suggest } from './refactor.js';
import { review } from './review.js';
import { routes } from './routes.js';
import { embed, search } from './search.js';
import { tests } from './tests.js';
import { knowledgeGaps, suggestedQuestions, surprisingConnections } from './weak-spots.js';
import { wiki, wikiPage } from './wiki.js';

/** Every question, under the name of its method in the library. */
export const QUESTIONS = {
  review,
  detectChanges,
  impact,
  tests,
  query,
  search,
  embed,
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
  rename,
  applyRefactor,
  suggest,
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
  wiki,
  wikiPage,
  export: exportGraph,
};
