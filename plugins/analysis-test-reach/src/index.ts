import { type Analysis, type Plugin, PLUGIN_API_VERSION, type TestReach } from '@crg/core';
import { Reach } from './reach.js';

const testReach: Analysis<TestReach> = { id: 'test-reach', run: ({ graph }) => new Reach(graph) };

const plugin: Plugin = { name: '@crg/analysis-test-reach', apiVersion: PLUGIN_API_VERSION, analyses: [testReach] };
export default plugin;
