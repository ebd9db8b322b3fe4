import { PLUGIN_API_VERSION, type Plugin } from '@crg/core';
import { byFile } from './by-file.js';
import { cargo } from './cargo.js';
import { ctest } from './ctest.js';
import { dotnet } from './dotnet.js';
import { goTest } from './go.js';
import { javascript } from './javascript/index.js';
import { gradle, maven } from './jvm.js';
import { php } from './php.js';
import { django, pytest } from './python.js';
import { ruby } from './ruby.js';

const plugin: Plugin = {
  name: '@crg/runners',
  apiVersion: PLUGIN_API_VERSION,
  runners: [javascript, pytest, django, goTest, cargo, maven, gradle, dotnet, ruby, php, ctest, ...byFile],
};
export default plugin;
