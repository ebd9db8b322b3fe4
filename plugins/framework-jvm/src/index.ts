import { PLUGIN_API_VERSION, type Plugin } from '@crg/core';
import { entryPoints } from './entry-points.js';
import { beans } from './spring/beans.js';
import { clients } from './spring/clients.js';
import { controllers } from './spring/controllers.js';
import { events } from './spring/events.js';
import { settings } from './spring/settings.js';
import { views } from './spring/views.js';
import { standardLibrary } from './standard-library.js';

const plugin: Plugin = {
  name: '@crg/framework-jvm',
  apiVersion: PLUGIN_API_VERSION,
  frameworks: [standardLibrary, entryPoints, beans, clients, controllers, events, settings, views],
};
export default plugin;
