import { PLUGIN_API_VERSION, type Plugin } from '@crg/core';
import { laravel } from './laravel/index.js';
import { symfony } from './symfony.js';

const plugin: Plugin = { name: '@crg/framework-php', apiVersion: PLUGIN_API_VERSION, frameworks: [laravel, symfony] };
export default plugin;
