import { PLUGIN_API_VERSION, type Plugin } from '@crg/core';
import { angular } from './angular.js';
import { generatedClients } from './clients/generated.js';
import { httpClients } from './clients/http.js';
import { cypress, playwright, supertest } from './clients/testing.js';
import { filePaths } from './files/paths.js';
import { styleSheets } from './files/style-sheets.js';
import { testRunners } from './files/test-runners.js';
import { views } from './files/views.js';
import { bull } from './messages/bull.js';
import { emitter } from './messages/emitter.js';
import { nestHttp } from './nest/http.js';
import { nestProviders } from './nest/providers.js';
import { express } from './servers/express.js';
import { fastify } from './servers/fastify.js';
import { hono } from './servers/hono.js';
import { koa } from './servers/koa.js';
import { next } from './servers/next.js';

const plugin: Plugin = {
  name: '@crg/framework-javascript',
  apiVersion: PLUGIN_API_VERSION,
  frameworks: [
    ...[express, fastify, hono, koa, next, nestHttp, nestProviders, angular, bull, emitter],
    ...[httpClients, generatedClients, supertest, playwright, cypress],
    ...[filePaths, styleSheets, views, testRunners],
  ],
};
export default plugin;
