import { PLUGIN_API_VERSION, type Plugin } from '@crg/core';
import { jobs } from './jobs.js';
import { rails } from './rails/index.js';

const plugin: Plugin = { name: '@crg/framework-ruby', apiVersion: PLUGIN_API_VERSION, frameworks: [rails, jobs] };
export default plugin;
