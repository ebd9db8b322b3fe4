import { posix } from 'node:path';
import { ancestorsOf, type Value, type Wires } from '@crg/core';
import { blockOf, constantIn, methodsNamed } from '../common.js';
import { Controller } from './controllers.js';
import { RouteTable, type Row } from './route-table.js';
import { USUAL_VIEW } from './views.js';

/** The folder of the application or engine to which a file belongs. */
const rootOf = ({ file, project }: Wires): string =>
  ancestorsOf(file).find((folder) => project.hasFolder(posix.join(folder, 'app/controllers'))) ?? '';

export function readRoutes(draw: Value, w: Wires): void {
  const root = rootOf(w);
  const fileAt = (path: string): Value =>
    w.module(`./${posix.relative(`/${posix.dirname(w.file)}`, posix.join('/', root, path))}`);
  const controllers = new Map<string, Controller | undefined>();
  const controllerAt = (name: string): Controller | undefined => {
    if (controllers.has(name)) return controllers.get(name);
    const type = constantIn(fileAt(`app/controllers/${name}_controller`), `${name}_controller`);
    return controllers.set(name, type && new Controller(type, name)).get(name);
  };
  const codeOf = ({
    controller: name,
    action,
    app,
  }: Row): Pick<Parameters<Wires['route']>[0], 'handlers' | 'middleware' | 'uses'> => {
    const controller = name ? controllerAt(name) : undefined;
    if (!controller || !action)
      return { handlers: app?.kind === 'function' ? app : app ? methodsNamed(app, ['call']) : [] };
    const handlers = controller.methodsNamed([action]);
    const views = [...(handlers.length > 0 ? [] : [`${name}/${action}`]), ...controller.layouts];
    return { handlers, middleware: controller.filtersOf(action), uses: views.map((view) => [USUAL_VIEW, view]) };
  };
  const isApi = controllerAt('application')?.type.is('ActionController.API') ?? false;
  const table = new RouteTable((name) => fileAt(`config/routes/${name}`), isApi);
  table.read(blockOf(draw));
  // A helper gives a path, and so serves every route that has it.
  const names = new Map<string, string[]>();
  for (const { name, paths } of table.rows) if (name) names.set(paths[0], [...(names.get(paths[0]) ?? []), name]);
  for (const row of table.rows) {
    const { verb: method, paths, controller, action, at } = row;
    const code = codeOf(row);
    // Controller tests ask for a route by its action.
    const all = [...(names.get(paths[0]) ?? []), controller && `${controller}#${action}`];
    for (const path of paths) for (const name of all) w.route({ router: 'rails', method, path, name, at, ...code });
  }
}
