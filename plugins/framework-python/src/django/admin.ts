import type { Value, Wires } from '@crg/core';
import { withMethods } from '../common.js';
import { appOf, nameOf } from './models.js';

/** Every admin site of a project counts as this one. */
const ADMIN_SITE = 'django admin';

const PAGES = {
  changelist: '',
  add: 'add/',
  history: '{object_id}/history/',
  delete: '{object_id}/delete/',
  change: '{object_id}/change/',
};

/** The pages of the site itself, by their names. */
const SITE_PAGES = {
  index: '',
  login: 'login/',
  logout: 'logout/',
  password_change: 'password_change/',
  password_change_done: 'password_change/done/',
  autocomplete: 'autocomplete/',
  jsi18n: 'jsi18n/',
  view_on_site: 'r/{content_type_id:int}/{object_id}/',
};

export function mountAdmin(router: Value, prefix: string, outerNames: string, at: Value, w: Wires): void {
  const namePrefix = `${outerNames}admin:`;
  w.mount(router, ADMIN_SITE, { prefix, namePrefix, at });
  const handlers = withMethods(at.arg(1, 'view').receiver.type);
  for (const [name, path] of Object.entries(SITE_PAGES))
    w.route({ router, method: 'ANY', path: prefix + path, name: namePrefix + name, handlers, at });
}

export function registerAdmin(models: readonly Value[], admin: Value, w: Wires): void {
  w.router(ADMIN_SITE, { needsMount: true });
  w.entry(admin);
  for (const model of models.filter(({ kind }) => kind === 'class')) {
    const [app, name] = [appOf(model), nameOf(model)];
    for (const [page, path] of Object.entries(PAGES)) {
      w.route({
        router: ADMIN_SITE,
        method: 'ANY',
        path: `${app}/${name}/${path}`,
        name: `${app}_${name}_${page}`,
        handlers: admin.kind === 'class' ? admin : model,
        middleware: [model, ...withMethods(admin)],
      });
    }
  }
}
