import { PLUGIN_API_VERSION, type Plugin } from '@crg/core';
import { callbacks } from './callbacks.js';
import { celery } from './celery.js';
import { click } from './click.js';
import { clients } from './clients.js';
import { django } from './django/index.js';
import { restFramework } from './django/rest-framework.js';
import { fastapi } from './fastapi.js';
import { flask } from './flask.js';
import { names } from './names.js';
import { paths } from './paths.js';
import { protobuf } from './protobuf.js';
import { pydantic } from './pydantic.js';
import { syrupy } from './snapshots.js';
import { templates } from './templates.js';
import { texts } from './texts.js';

const plugin: Plugin = {
  name: '@crg/framework-python',
  apiVersion: PLUGIN_API_VERSION,
  frameworks: [
    texts,
    paths,
    names,
    templates,
    clients,
    fastapi,
    flask,
    django,
    restFramework,
    celery,
    click,
    pydantic,
    callbacks,
    protobuf,
    syrupy,
  ],
};
export default plugin;
