import { UNKNOWN, type Framework, type Value, type Wires } from '@crg/core';
import { codeOf, ROUTER, routerIn } from './handlers.js';

const DEFAULT_MUX = 'net/http';
const CLIENT = 'net/http{,.DefaultClient,.Client(),/httptest.{New{,TLS}Server,Server}().Client()}';

/** A pattern is `[METHOD ][HOST]/[PATH]`. One that ends in a slash takes all below it, unless `{$}` follows. */
function handle(router: Value | string, call: Value, w: Wires): void {
  const [pattern, handler] = [call.arg(0).pattern, call.arg(1)];
  const inner = routerIn(handler);
  if (inner) return w.mount(router, inner.router, { prefix: inner.stripped, middleware: inner.wrappers });
  const [, method = 'ANY', path] = /^(?:(\S+)\s+)?[\w.-]*(.*)$/s.exec(pattern)!;
  w.route({ router, method, path: path.replace(/\/$/, '/*').replace('{$}', ''), handlers: codeOf(handler) });
}

function serve(handler: Value, w: Wires): void {
  const inner = routerIn(handler);
  if (inner) w.middleware(inner.router, inner.wrappers);
}

function request({ method: name, args }: Value, w: Wires, app?: true): void {
  const [method, url] = args.slice(name.endsWith('Context') ? 1 : 0);
  if (url) w.request({ method: method.pattern || 'GET', url: url.pattern, app });
}

export const netHttp: Framework = {
  id: 'net-http',
  families: ['go'],
  routeOrder: 'specific',
  aliases: { 'http.mux': 'net/http.{NewServeMux,ServeMux}()', [ROUTER]: 'http.mux' },
  texts: {
    'net/http.Method{Get,Post,Put,Patch,Delete,Head,Options}': ({ method }) =>
      method.replace('Method', '').toUpperCase(),
    'net/http/httptest.{New{,TLS,Unstarted}Server,Server}().URL': () => `http://localhost:${UNKNOWN}`,
  },
  calls: {
    'http.mux.Handle{,Func}': (call, w) => handle(call.receiver, call, w),
    'net/http{,.DefaultServeMux}.Handle{,Func}': (call, w) => handle(DEFAULT_MUX, call, w),
    'net/http.{ListenAndServe{,TLS},Serve}': (call, w) => serve(call.arg(-1), w),
    'net/http.Server': (call, w) => serve(call.arg('Handler'), w),
    'net/http.NewRequest{,WithContext}': (call, w) => request(call, w),
    'net/http/httptest.NewRequest{,WithContext}': (call, w) => request(call, w, true),
    [`${CLIENT}.{Get,Head,Post,PostForm}`]: (call, w) =>
      w.request({ method: call.method.replace('Form', ''), url: call.arg(0).pattern }),
  },
};
