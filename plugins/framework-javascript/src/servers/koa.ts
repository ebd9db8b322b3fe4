import type { Framework, Value, Wires } from '@crg/core';
import { FAMILIES } from '../project.js';
import { addRoutes, usedIn, VERBS } from './routing.js';

const ROUTER = '{@koa/router,koa-router}{,.Router}';
const isMounted = (value: Value): boolean => value.is('koa.routes koa.app koa.mount');

function attach(parent: Value, prefix: string, used: Value, w: Wires): void {
  if (used.is('koa.mount')) attach(parent, prefix + (used.args.length > 1 ? used.arg(0).pattern : ''), used.arg(-1), w);
  else if (isMounted(used)) w.mount(parent, used.is('koa.app') ? used : used.receiver, { prefix });
  else if (used.method !== 'allowedMethods') w.middleware(parent, used, { path: prefix, isOrdered: true });
}

export const koa: Framework = {
  id: 'koa',
  families: FAMILIES,
  aliases: {
    'koa.app': 'koa()',
    'koa.router': `${ROUTER}()`,
    'koa.routes': 'koa.router.{routes,middleware}()',
    'koa.mount': 'koa-mount()',
  },
  results: { [`koa.router.{${VERBS},del,use,prefix,param} koa.app.use`]: (call) => call.receiver },
  calls: {
    [ROUTER]: (call, w) => w.router(call, { isPart: true, prefix: call.arg(0).get('prefix').pattern || undefined }),
    'koa.router.prefix': (call, w) => w.router(call.receiver, { prefix: call.arg(0).pattern }),
    'koa.router.param': (call, w) => w.middleware(call.receiver, call.arg(1)),
    [`koa.router.{${VERBS},del}`](call, w) {
      // A route's name may come before its path.
      const at = call.arg(1).kind === 'text' ? 1 : 0;
      addRoutes(call.receiver, call.method, call.arg(at), call.args.slice(at + 1), w);
    },
    'koa.{app,router}.use'(call, w) {
      const { paths, used } = usedIn(call, isMounted);
      for (const path of paths) for (const one of used) attach(call.receiver, path, one, w);
    },
  },
};
