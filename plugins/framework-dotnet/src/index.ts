import { PLUGIN_API_VERSION, type Plugin } from '@crg/core';
import { controllers } from './controllers.js';
import { entryPoints } from './entry-points.js';
import { hosting } from './hosting.js';
import { httpClient } from './http-client.js';
import { mediatr } from './mediatr.js';
import { minimalApis } from './minimal-apis.js';

const plugin: Plugin = {
  name: '@crg/framework-dotnet',
  apiVersion: PLUGIN_API_VERSION,
  frameworks: [controllers, minimalApis, hosting, httpClient, mediatr, entryPoints],
};
export default plugin;
