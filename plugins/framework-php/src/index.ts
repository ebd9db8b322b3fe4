import { PLUGIN_API_VERSION, type Framework, type Plugin } from '@crg/core';
import { laravel } from './laravel/index.js';
import { symfony } from './symfony.js';

/** Laravel, Symfony, CakePHP and others keep their settings in these folders. */
const config: Framework = { id: 'php-config', loads: { settings: /(^|\/)(config|bootstrap)\/.*\.php$/ } };

const plugin: Plugin = {
  name: '@crg/framework-php',
  apiVersion: PLUGIN_API_VERSION,
  frameworks: [laravel, symfony, config],
};
export default plugin;
