import { HTTP_METHODS, type Framework } from '@crg/core';
import { RAILS } from '../common.js';
import {
  HOOKED_FILE,
  markAll,
  methodsNamedBy,
  MIGRATION_FILE,
  MODEL_CALLBACKS,
  provideValidator,
  readCallback,
  readDelivery,
  readValidation,
  VALIDATIONS,
} from './callbacks.js';
import { readHelper, readTestRequest, routeOfHelper } from './clients.js';
import { CONTROLLER_WORDS, FILTERS } from './controllers.js';
import { ASSOCIATIONS, MODEL_FILE, readAssociation, readFixtures, readModel } from './models.js';
import { ROUTE_WORDS } from './route-table.js';
import { readRoutes } from './routes.js';
import {
  HELPER,
  HELPER_FILE,
  provideHelpers,
  readHelpers,
  readRender,
  readRenderer,
  RENDERER_FILE,
  views,
} from './views.js';

/** Applications open Rails' own modules again, which hides where a class comes from. So names and places decide. */
export const rails: Framework = {
  id: 'rails',
  families: ['ruby'],
  requires: [...RAILS, 'activerecord', 'active_record', 'activemodel', 'active_model'],
  loads: { settings: /(^|\/)config\/.*\.rb$/ },
  keeps: `${ROUTE_WORDS} ${CONTROLLER_WORDS}`,
  texts: { '*_path() *_url()': routeOfHelper },
  calls: {
    '*.{draw,append,prepend}'(call, w) {
      if (call.receiver.method === 'routes' && !call.around.exists) readRoutes(call, w);
    },
    [`${FILTERS} rescue_from layout`]: (call, w) => w.edge('REFERENCES', methodsNamedBy(call)),
    [MODEL_CALLBACKS]: readCallback,
    [VALIDATIONS]: readValidation,
    [ASSOCIATIONS]: readAssociation,
    'literal:fixtures': readFixtures,
    helper: (call, w) => call.args.forEach((module) => provideHelpers(module, w)),
    helper_method: (call, w) => methodsNamedBy(call).forEach((method) => w.provide(HELPER, method.name, method)),
    'render render_to_string mail': readRender,
    '*.deliver_{now,later}{,!} *.deliver': readDelivery,
    '*_path *_url': readHelper,
    [`${HTTP_METHODS} visit`]: readTestRequest,
  },
  classes: { 'ActiveModel.{Each,}Validator': provideValidator },
  modules: [
    [RENDERER_FILE, readRenderer],
    [MODEL_FILE, readModel],
    [HELPER_FILE, readHelpers],
    [MIGRATION_FILE, markAll(MIGRATION_FILE)],
    [HOOKED_FILE, markAll(HOOKED_FILE)],
  ],
  files: [views],
};
