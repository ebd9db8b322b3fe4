import { HTTP_METHODS, UNKNOWN, type Framework, type Value, type Wires } from '@crg/core';
import { sendLikeFetch } from '../clients/http.js';
import { FAMILIES, textsIn } from '../project.js';
import { addRoutes, pathsIn, usedIn, VERBS } from './routing.js';

const baseOf = (app: Value): string => (app.method === 'basePath' ? baseOf(app.receiver) + app.arg(0).pattern : '');

/** `client.posts[':id'].$get()` spells its path in members. */
function sendByRpc(call: Value, w: Wires): void {
  const parts: string[] = [];
  let client = call.receiver;
  for (; client.kind === 'outside' && !client.is('hono.client'); client = client.receiver) parts.unshift(client.method);
  if (!client.is('hono.client')) return;
  const path = parts.map((part) => (part === 'index' ? '' : `/${part.startsWith(':') ? UNKNOWN : part}`)).join('');
  const isBound = client.method === 'testClient';
  const base = isBound ? '' : client.arg(0).pattern.replace(/\/$/, '');
  w.request({ method: call.method.slice(1), url: base + path || '/', app: isBound ? client.arg(0) : undefined });
}

export const hono: Framework = {
  id: 'hono',
  families: FAMILIES,
  aliases: {
    'hono.app':
      'hono{,/quick,/tiny}.Hono() @hono/zod-openapi.OpenAPIHono() hono.app.basePath() hono.factory.createApp()',
    'hono.factory': 'hono/factory.createFactory()',
    'hono.client': 'hono/client.hc() hono/testing.testClient()',
  },
  results: {
    [`hono.app.{${VERBS},on,use,route,openapi,onError,notFound}`]: (call) => call.receiver,
    '@hono/zod-openapi.createRoute hono/factory.createMiddleware': (call) => call.arg(0),
  },
  calls: {
    'hono.app.basePath': (call, w) => w.router(call, { prefix: baseOf(call) }),
    [`hono.app.${VERBS}`](call, w) {
      if (call.arg(0).kind !== 'function') addRoutes(call.receiver, call.method, call.arg(0), call.args.slice(1), w);
    },
    'hono.app.on'(call, w) {
      for (const method of textsIn(call.arg(0))) addRoutes(call.receiver, method, call.arg(1), call.args.slice(2), w);
    },
    'hono.app.openapi'(call, w) {
      const route = call.arg(0);
      addRoutes(
        call.receiver,
        route.get('method').pattern,
        route.get('path'),
        [route.get('middleware'), call.arg(1)],
        w,
      );
    },
    'hono.app.use'(call, w) {
      const { paths, used } = usedIn(call, () => false);
      for (const path of paths) w.middleware(call.receiver, used, { path, isOrdered: true });
    },
    'hono.app.route': (call, w) => w.mount(call.receiver, call.arg(1), { prefix: pathsIn(call.arg(0))[0] }),
    'hono.app.onError': (call, w) => w.middleware(call.receiver, call.arg(0)),
    'hono.app.{request,fetch}': (call, w) => sendLikeFetch(call, w, call.receiver),
    [`*.$${HTTP_METHODS}`]: sendByRpc,
  },
};
