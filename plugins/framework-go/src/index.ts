import { PLUGIN_API_VERSION, type Plugin } from '@crg/core';
import { chi } from './chi.js';
import { echo } from './echo.js';
import { gin } from './gin.js';
import { netHttp } from './net-http.js';
import { standardLibrary } from './standard-library.js';

const plugin: Plugin = {
  name: '@crg/framework-go',
  apiVersion: PLUGIN_API_VERSION,
  frameworks: [standardLibrary, netHttp, gin, chi, echo],
};
export default plugin;
