import { HTTP_METHODS, type Framework, type Value, type Wires } from '@crg/core';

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

function addRoutes(call: Value, handler: Value, w: Wires): void {
  const listed = call.arg('methods').items.map(({ pattern }) => pattern);
  const isGeneral = /route/.test(call.method);
  const methods = /websocket/.test(call.method)
    ? ['WS']
    : !isGeneral
      ? [call.method]
      : listed.length > 0
        ? listed
        : ['GET'];
  for (const method of methods) {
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

export const fastapi: Framework = {
  id: 'fastapi',
  families: ['python'],
  aliases: {
    'fastapi.part': 'fastapi.{,routing.}APIRouter()',
    'fastapi.app': 'fastapi.{,applications.}FastAPI() starlette.applications.Starlette()',
    'fastapi.router': 'fastapi.part fastapi.app',
    'fastapi.client': '{fastapi,starlette}.testclient.TestClient()',
  },
  calls: {
    'fastapi.{,routing.}APIRouter': (call, w) =>
      w.router(call, { prefix: call.arg('prefix').pattern, middleware: guardsOf(call), isPart: true }),
    'fastapi.{,applications.}FastAPI': (call, w) => w.middleware(call, [...guardsOf(call), call.arg('lifespan')]),
    'fastapi.router.include_router': (call, w) =>
      w.mount(call.receiver, call.arg(0, 'router'), { prefix: call.arg('prefix').pattern, middleware: guardsOf(call) }),
    'fastapi.router.mount': (call, w) =>
      w.mount(call.receiver, call.arg(1, 'app'), { prefix: call.arg(0, 'path').pattern }),
    'fastapi.router.add_{,api_}{,websocket_}route': (call, w) => addRoutes(call, call.arg(1, 'endpoint', 'route'), w),
    'fastapi.app.add_middleware'(call, w) {
      const type = call.arg(0);
      w.middleware(call.receiver, [
        type,
        ...type.members.filter(({ kind }) => kind === 'function'),
        call.arg('dispatch'),
      ]);
    },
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
