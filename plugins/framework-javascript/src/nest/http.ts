import { prefixOf, UNKNOWN, type Framework, type RouteFilter, type Value, type Wires } from '@crg/core';
import { renderView } from '../files/views.js';
import { FAMILIES, methodsOf, textsIn } from '../project.js';
import { pathsIn, verbOf } from '../servers/routing.js';

export const COMMON = '@nestjs/common';
const APP = 'nest';
/** Holds every controller, and is mounted only by a module whose list cannot be worked out. */
const UNLISTED = 'nest controllers';
const [GLOBAL, VERSION, DEFAULT_VERSION] = ['nest prefix', 'nest version', 'nest default version'];
const USES = `${COMMON}.Use{Guards,Interceptors,Pipes,Filters}`;
/** What Nest calls in a guard, interceptor, pipe, filter or middleware. */
export const STEPS = /^(canActivate|handleRequest|intercept|transform|catch|use)$/;

const moduleOf = (controller: Value): string => `nest module ${controller.id}`;

/** A class that leaves the work to its base from outside stands for itself. */
function stepsOf(given: readonly Value[]): Value[] {
  return given
    .flatMap(({ items }) => items)
    .flatMap((one) => {
      const steps = methodsOf(one, STEPS);
      return steps.length > 0 ? steps : [one];
    });
}

const unpacked = (decorators: readonly Value[]): Value[] =>
  decorators.flatMap((one) => (one.is(`${COMMON}.applyDecorators`) ? unpacked(one.args) : [one]));

const enhancersOf = ({ decorators }: Value): Value[] =>
  stepsOf(unpacked(decorators).flatMap((one) => (one.is('nest.enhancer') ? one.args : [])));

const pipesOf = ({ parameters }: Value): Value[] =>
  parameters
    .flatMap(({ decorators }) => decorators)
    .flatMap(({ args }) => args)
    .flatMap((one) => methodsOf(one, /^transform$/));

const versionsIn = (given: Value, written: (version: string) => string): string[] =>
  given.items.map((one) => (one.is(`${COMMON}.VERSION_NEUTRAL`) ? '' : written(one.pattern)));

const orRoot = (written: Value): string[] => (written.exists ? pathsIn(written) : ['']);

/** The path is the global prefix, the version, then the paths of the module, the controller and the method. */
function controller(decorator: Value, type: Value, w: Wires): void {
  const options = decorator.arg(0);
  const hasOptions = options.kind === 'map';
  w.router(UNLISTED, { needsMount: true });
  w.mount(UNLISTED, type);
  w.middleware(type, enhancersOf(type));
  for (const handlers of type.members) {
    const at = handlers.decorator(`${COMMON}.{Get,Post,Put,Patch,Delete,Head,Options,All,Search,Sse}`);
    if (!at.exists) continue;
    const own = handlers.decorator(`${COMMON}.Version`).arg(0);
    const given = hasOptions ? own.or(options.get('version')) : own;
    const versions = given.exists ? versionsIn(given, (one) => prefixOf(VERSION, one)) : [prefixOf(DEFAULT_VERSION)];
    const method = at.method === 'Sse' ? 'GET' : verbOf(at.method);
    const middleware = [...enhancersOf(handlers), ...pipesOf(handlers)];
    for (const version of versions)
      for (const base of orRoot(hasOptions ? options.get('path') : options))
        for (const last of orRoot(at.arg(0))) {
          const rest = `/${base}/${last}`.replace(/\/+$/, '');
          const path = `${prefixOf(GLOBAL)}${version}${prefixOf(moduleOf(type))}${rest}`;
          w.route({ router: type, method, path, handlers, middleware, at });
        }
  }
}

const asPrefix = (path: string): string => `/${path}`.replace(/\/+$/, '');

function filterOf(given: Value): RouteFilter {
  const isMap = given.kind === 'map';
  const path = (pathsIn(isMap ? given.get('path') : given)[0] ?? '').replace(/\(\.\*\)$/, '*');
  return { path, method: isMap ? verbOf(given.get('method').method || 'ANY') : undefined };
}

function registerModules(routes: Value, outer: string, w: Wires): void {
  for (const route of routes.items) {
    const isTree = route.kind === 'map';
    const path = outer + (isTree ? asPrefix(route.get('path').pattern) : '');
    const module = (isTree ? route.get('module') : route).decorator(`${COMMON}.Module`);
    for (const type of module.arg(0).get('controllers').items) w.prefix(moduleOf(type), path);
    if (isTree) registerModules(route.get('children'), path, w);
  }
}

function enableVersioning(call: Value, w: Wires): void {
  const options = call.arg(0);
  if (options.get('type').exists && options.get('type').method !== 'URI') return;
  const given = options.get('prefix');
  const prefix = given.text === 'false' ? '/' : `/${given.exists ? given.pattern : 'v'}`;
  w.prefix(VERSION, prefix);
  w.prefix(DEFAULT_VERSION, versionsIn(options.get('defaultVersion'), (one) => prefix + one)[0] ?? '');
}

function forRoutes(call: Value, w: Wires): void {
  const except: RouteFilter[] = [];
  let applied = call.receiver;
  for (; applied.method === 'exclude'; applied = applied.receiver) except.push(...applied.args.map(filterOf));
  for (const target of call.args) {
    if (target.kind === 'class') w.middleware(target, stepsOf(applied.args), { except });
    else if (!textsIn(target).includes(UNKNOWN) || target.kind === 'map')
      w.middleware(APP, stepsOf(applied.args), { ...filterOf(target), except });
  }
}

/** A controller serves once a module lists it: in its decorator, or in what a static method such as `forRoot` gives. */
export function listControllers(options: Value, module: Value, w: Wires): void {
  const dynamic = module.members
    .map(({ result }) => result)
    .filter(({ kind }) => kind === 'map' || kind === 'instance');
  for (const listed of [options, ...dynamic].flatMap((one) => one.get('controllers').items))
    w.mount(APP, listed.kind === 'class' ? listed : UNLISTED);
}

/** `{ provide: APP_GUARD, useClass: Guard }` applies to every route. */
export function provideGlobally(provider: Value, w: Wires): void {
  if (provider.kind === 'map' && provider.get('provide').is('@nestjs/core.APP_{GUARD,INTERCEPTOR,PIPE,FILTER}'))
    w.middleware(APP, stepsOf(['useClass', 'useExisting', 'useValue'].map((key) => provider.get(key))));
}

export const nestHttp: Framework = {
  id: 'nest-http',
  families: FAMILIES,
  aliases: {
    'nest.app': `@nestjs/core.NestFactory.create() ${COMMON}.INestApplication()
      @nestjs/platform-express.NestExpressApplication() @nestjs/platform-fastify.NestFastifyApplication()`,
    'nest.enhancer': `${USES}()`,
    'nest.composed': `${COMMON}.applyDecorators()`,
    'nest.applied': `${COMMON}.MiddlewareConsumer().apply() nest.applied.exclude() nest.applied.forRoutes().apply()`,
  },
  decorators: {
    [`${COMMON}.Controller`]: controller,
    [`${COMMON}.Render`]: (decorator, _, w) => renderView(decorator, w),
  },
  calls: {
    'nest.app.setGlobalPrefix': (call, w) =>
      w.prefix(GLOBAL, asPrefix(call.arg(0).pattern), call.arg(1).get('exclude').items.map(filterOf)),
    'nest.app.enableVersioning': enableVersioning,
    'nest.app.useGlobal{Guards,Interceptors,Pipes,Filters}': (call, w) => w.middleware(APP, stepsOf(call.args)),
    'nest.app.use'(call, w) {
      if (call.arg(0).kind !== 'text') w.middleware(APP, call.args);
    },
    'nest.applied.forRoutes': forRoutes,
    '@nestjs/core.RouterModule.register': (call, w) => registerModules(call.arg(0), '', w),
  },
};
