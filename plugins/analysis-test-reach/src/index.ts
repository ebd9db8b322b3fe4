import { type Analysis, type Plugin, PLUGIN_API_VERSION, TEST_REACH, type TestReach } from '@crg/core';
import { Reach } from './reach.js';

const testReach: Analysis<TestReach> = { id: TEST_REACH, run: ({ graph }) => new Reach(graph) };

const plugin: Plugin = { name: '@crg/analysis-test-reach', apiVersion: PLUGIN_API_VERSION, analyses: [testReach] };
export default plugin;
