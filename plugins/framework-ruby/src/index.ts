import { PLUGIN_API_VERSION, type Framework, type Plugin } from '@crg/core';
import { factories } from './factories.js';
import { jobs } from './jobs.js';
import { rails } from './rails/index.js';

/** Once any file has loaded a class, all may name it, and by a computed name too. */
const autoloading: Framework = { id: 'ruby-autoloading', loads: { others: /(^|\/)(app|lib)\/.*\.rb$/ } };

const plugin: Plugin = {
  name: '@crg/framework-ruby',
  apiVersion: PLUGIN_API_VERSION,
  frameworks: [rails, jobs, factories, autoloading],
};
export default plugin;
