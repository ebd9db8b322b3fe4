import { PLUGIN_API_VERSION, type Plugin } from '@crg/core';
import { express } from './express.js';
import { supertest } from './supertest.js';

const plugin: Plugin = {
  name: '@crg/framework-javascript',
  apiVersion: PLUGIN_API_VERSION,
  frameworks: [express, supertest],
};
export default plugin;
