import {
  type Analysis,
  type Flows,
  FLOWS,
  type Plugin,
  PLUGIN_API_VERSION,
  SECURITY_KEYWORDS,
  TEST_REACH,
} from '@crg/core';
import { defaults, FlowFinder } from './flow-finder.js';

const flows: Analysis<Flows, typeof defaults> = {
  id: FLOWS,
  needs: [TEST_REACH, SECURITY_KEYWORDS],
  defaults,
  async run({ graph, analysis, settings }) {
    return new FlowFinder(graph, settings, await analysis(TEST_REACH), await analysis(SECURITY_KEYWORDS));
  },
};

const plugin: Plugin = { name: '@crg/analysis-flows', apiVersion: PLUGIN_API_VERSION, analyses: [flows] };
export default plugin;
