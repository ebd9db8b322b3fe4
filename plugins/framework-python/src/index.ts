import { PLUGIN_API_VERSION, type Plugin } from '@crg/core';
import { fastapi } from './fastapi.js';
import { texts } from './texts.js';

const plugin: Plugin = { name: '@crg/framework-python', apiVersion: PLUGIN_API_VERSION, frameworks: [texts, fastapi] };
export default plugin;
