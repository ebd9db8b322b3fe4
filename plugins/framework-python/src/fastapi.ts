import { HTTP_METHODS, pathOfRoute, type Framework, type Value, type Wires } from '@crg/core';
import { linkTo, splitByVerb, withMethods } from './common.js';

const URL_FOR = '{fastapi,starlette.requests,fastapi.requests}.Request().url_for fastapi.router.url_path_for';
const DEPENDS = 'fastapi.{,params.,param_functions.}{Depends,Security}';

/** What FastAPI calls for these markers and for a function's parameters, and for those in turn. */
function injected(start: readonly Value[], found = new Map<string | undefined, Value>()): Value[] {
  for (const declared of start) {
    const markers = declared.is(DEPENDS) ? [declared] : [declared.result, ...declared.decorators];
    for (const marker of markers.filter((one) => one.is(DEPENDS))) {
      const dependency = marker.arg(0, 'dependency').or(declared.type);
      const hook = { class: '__init__', instance: '__call__' }[dependency.kind as string];
      const called = hook ? dependency.get(hook) : dependency;
      if (found.has(dependency.id)) continue;
      found.set(dependency.id, dependency);
      if (called.kind === 'function') injected(called.parameters, found.set(called.id, called));
    }
  }
  return [...found.values()];
}

const guardsOf = (call: Value): Value[] => injected(call.arg('dependencies').items);

function methodsOf(call: Value): string[] {
  if (/websocket/i.test(call.method)) return ['WS'];
  if (!/route/i.test(call.method)) return [call.method];
  return call.arg('methods').exists ? call.arg('methods').items.map(({ pattern }) => pattern) : ['GET'];
}

function addRoutes(call: Value, handler: Value, w: Wires): void {
  for (const method of methodsOf(call)) {
    w.route({
      router: call.receiver,
      method,
      path: call.arg(0, 'path').pattern,
      name: call.arg('name').text ?? handler.name,
      handlers: handler,
      middleware: [...guardsOf(call), ...injected(handler.parameters), call.arg('response_model')],
    });
  }
  w.entry(handler);
}

/** Starlette's tables of routes. */
function addTable(router: Value, routes: Value, w: Wires): void {
  for (const at of routes.items) {
    const [path, target] = [at.arg(0, 'path').pattern, at.arg(1, 'endpoint', 'app')];
    if (at.is('starlette.routing.Mount')) {
      const name = at.arg('name').text;
      w.mount(router, target.or(at), { prefix: path, namePrefix: name && `${name}:`, at });
      addTable(at, at.arg('routes'), w);
    } else if (at.is('starlette.routing.{,WebSocket}Route')) {
      const placed = { router, path, name: at.arg('name').text ?? target.name, at };
      const [handlers, middleware] = splitByVerb(target);
      for (const one of handlers) w.route({ ...placed, method: one.name, handlers: one, middleware });
      for (const method of handlers.length > 0 ? [] : methodsOf(at))
        w.route({ ...placed, method, handlers: withMethods(target) });
    }
  }
}

export const fastapi: Framework = {
  id: 'fastapi',
  families: ['python'],
  aliases: {
    'fastapi.part': 'fastapi.{,routing.}APIRouter()',
    'fastapi.app': 'fastapi.{,applications.}FastAPI() starlette.{applications.Starlette,routing.Router}()',
    'starlette.route': 'starlette.routing.{Route,WebSocketRoute,Mount}()',
    'fastapi.router': 'fastapi.part fastapi.app',
    'fastapi.client': '{fastapi,starlette}.testclient.TestClient()',
  },
  texts: { [URL_FOR.replace(/_for\b/g, '_for()')]: (call) => pathOfRoute(call.arg(0).pattern) },
  calls: {
    'fastapi.{,routing.}APIRouter': (call, w) =>
      w.router(call, { prefix: call.arg('prefix').pattern, middleware: guardsOf(call), isPart: true }),
    'fastapi.{,applications.}FastAPI starlette.{applications.Starlette,routing.Router}'(call, w) {
      const middleware = call.arg('middleware').items.flatMap((one) => withMethods(one.arg(0)));
      const handlers = call.arg('exception_handlers').entries.map(([, handler]) => handler);
      w.middleware(call, [...guardsOf(call), call.arg('lifespan'), ...middleware, ...handlers]);
      addTable(call, call.arg('routes'), w);
    },
    [URL_FOR]: (call, w) => linkTo(call.arg(0).pattern, w),
    '{fastapi,fastapi.background,starlette.background}.BackgroundTasks().add_task starlette.background.BackgroundTask':
      (call, w) => w.edge('TRIGGERS', call.arg(0, 'func')),
    'fastapi.router.include_router': (call, w) =>
      w.mount(call.receiver, call.arg(0, 'router'), { prefix: call.arg('prefix').pattern, middleware: guardsOf(call) }),
    'fastapi.router.mount': (call, w) =>
      w.mount(call.receiver, call.arg(1, 'app'), { prefix: call.arg(0, 'path').pattern }),
    'fastapi.router.add_{,api_}{,websocket_}route': (call, w) => addRoutes(call, call.arg(1, 'endpoint', 'route'), w),
    'fastapi.app.add_middleware': (call, w) =>
      w.middleware(call.receiver, [...withMethods(call.arg(0)), call.arg('dispatch')]),
    'fastapi.app.add_{exception,event}_handler': (call, w) =>
      w.middleware(call.receiver, call.arg(1, 'handler', 'func')),
    [`fastapi.client.${HTTP_METHODS}`]: (call, w) =>
      w.request({ method: call.method, url: call.arg(0, 'url').pattern, app: call.receiver.arg(0, 'app') }),
    'fastapi.client.{request,stream}': (call, w) =>
      w.request({
        method: call.arg(0, 'method').pattern,
        url: call.arg(1, 'url').pattern,
        app: call.receiver.arg(0, 'app'),
      }),
    'fastapi.client.websocket_connect': (call, w) =>
      w.request({ method: 'WS', url: call.arg(0, 'url').pattern, app: call.receiver.arg(0, 'app') }),
  },
  decorators: {
    [`fastapi.router.{${HTTP_METHODS},trace,route,api_route,websocket,websocket_route}`]: addRoutes,
    'fastapi.router.{middleware,exception_handler,on_event}'(call, handler, w) {
      w.middleware(call.receiver, handler);
      w.entry(handler);
    },
  },
};
