import {
  type Analysis,
  type Flows,
  type Plugin,
  PLUGIN_API_VERSION,
  type SecurityKeywords,
  type TestReach,
} from '@crg/core';
import { defaults, FlowFinder } from './flow-finder.js';

const flows: Analysis<Flows, typeof defaults> = {
  id: 'flows',
  defaults,
  async run({ graph, analysis, settings }) {
    return new FlowFinder(
      graph,
      settings,
      await analysis<TestReach>('test-reach'),
      await analysis<SecurityKeywords>('security-keywords'),
    );
  },
};

const plugin: Plugin = { name: '@crg/analysis-flows', apiVersion: PLUGIN_API_VERSION, analyses: [flows] };
export default plugin;
