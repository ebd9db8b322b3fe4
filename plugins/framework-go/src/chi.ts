import type { Framework, Value, Wires } from '@crg/core';
import { codeOf, ROUTER, routerIn } from './handlers.js';

/** A router's own `/` also serves the path at which it is mounted. */
function addRoute(router: Value, method: string, path: Value, handler: Value, w: Wires): void {
  w.route({ router, method, path: path.pattern.replace(/^\/$/, ''), handlers: codeOf(handler) });
}

function mount(call: Value, w: Wires): void {
  const [prefix, handler] = [call.arg(0).pattern, call.arg(1)];
  const inner = routerIn(handler);
  if (inner) w.mount(call.receiver, inner.router, { prefix, middleware: inner.wrappers });
  else w.route({ router: call.receiver, method: 'ANY', path: `${prefix}/*`, handlers: codeOf(handler) });
}

export const chi: Framework = {
  id: 'chi',
  families: ['go'],
  routeOrder: 'specific',
  aliases: {
    'chi.router': 'github.com/go-chi/chi{,/v5}.{NewRouter,NewMux,Router,Mux}() chi.router.With()',
    [ROUTER]: 'chi.router',
  },
  calls: {
    'chi.router.{Get,Post,Put,Patch,Delete,Head,Options,Connect,Trace}': (call, w) =>
      addRoute(call.receiver, call.method, call.arg(0), call.arg(1), w),
    'chi.router.Handle{,Func}': (call, w) => addRoute(call.receiver, 'ANY', call.arg(0), call.arg(1), w),
    'chi.router.Method{,Func}': (call, w) => addRoute(call.receiver, call.arg(0).pattern, call.arg(1), call.arg(2), w),
    'chi.router.Route': (call, w) => w.mount(call.receiver, call.arg(1), { prefix: call.arg(0).pattern }),
    'chi.router.Group': (call, w) => w.mount(call.receiver, call.arg(0)),
    'chi.router.With': (call, w) => w.mount(call.receiver, call, { middleware: call.args }),
    'chi.router.Mount': mount,
    'chi.router.Use': (call, w) => w.middleware(call.receiver, call.args),
  },
};
