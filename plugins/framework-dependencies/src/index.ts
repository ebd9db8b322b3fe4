import { PLUGIN_API_VERSION, type Plugin } from '@crg/core';
import { bundler } from './bundler.js';
import { cargo } from './cargo.js';
import { composer } from './composer.js';
import { go } from './go.js';
import { gradle } from './gradle.js';
import { maven } from './maven.js';
import { npm } from './npm.js';
import { nuget } from './nuget.js';
import { python } from './python.js';

const plugin: Plugin = {
  name: '@crg/framework-dependencies',
  apiVersion: PLUGIN_API_VERSION,
  frameworks: [npm, python, go, cargo, maven, gradle, nuget, bundler, composer],
};
export default plugin;
