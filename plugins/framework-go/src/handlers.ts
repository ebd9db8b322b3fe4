import type { Value } from '@crg/core';

/** The alias of every router that is an `http.Handler`. */
export const ROUTER = 'go.router';
const MAX_WRAPPERS = 8;

/** What runs for a handler: itself, and the method of one that is an object. */
export const codeOf = (handler: Value): Value[] =>
  handler.kind === 'instance' ? [handler, handler.get('ServeHTTP')] : [handler];

export interface Wrapped {
  router: Value;
  /** What `http.StripPrefix` takes from the path on the way. */
  stripped: string;
  wrappers: Value[];
}

/** The router inside a handler such as `logged(http.StripPrefix("/api", mux))`. */
export function routerIn(handler: Value, depth = 0): Wrapped | undefined {
  const call = handler.outermost;
  for (const argument of depth < MAX_WRAPPERS && !handler.is(ROUTER) ? call.args : []) {
    const inner = routerIn(argument, depth + 1);
    if (!inner) continue;
    if (call.method === 'StripPrefix') return { ...inner, stripped: call.arg(0).pattern + inner.stripped };
    return { ...inner, wrappers: [call, ...inner.wrappers] };
  }
  return handler.is(ROUTER) ? { router: handler, stripped: '', wrappers: [] } : undefined;
}
