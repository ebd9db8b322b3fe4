import { detectChanges } from './detect-changes.js';
import { affectedFlows, flow, flows } from './flows.js';
import { estimateFileTokens, impact } from './impact.js';
import { build, buildOrUpdate, exportGraph, postprocess, status, update } from './indexing.js';
import { tests } from './tests.js';

/** Every question, under the name of its method in the library. */
export const QUESTIONS = {
  detectChanges,
  impact,
  tests,
  flows,
  flow,
  affectedFlows,
  estimateFileTokens,
  build,
  update,
  buildOrUpdate,
  postprocess,
  status,
  export: exportGraph,
};
