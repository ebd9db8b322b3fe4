import type { Value, Wires } from '@crg/core';
import { withMethods } from '../common.js';
import { appOf, nameOf } from './models.js';

/** Every admin site of a project counts as this one. */
export const ADMIN_SITE = 'django admin';

const PAGES = {
  changelist: '',
  add: 'add/',
  history: '{object_id}/history/',
  delete: '{object_id}/delete/',
  change: '{object_id}/change/',
};

export function registerAdmin(models: readonly Value[], admin: Value, w: Wires): void {
  w.router(ADMIN_SITE, { isPart: true });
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
