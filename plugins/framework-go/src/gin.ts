import type { Framework, Value, Wires } from '@crg/core';
import { ROUTER } from './handlers.js';
import { dependOnFile } from './standard-library.js';

const GIN = 'github.com/gin-gonic/gin';
const VERBS = '{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS,Any}';

function addRoute(router: Value, method: string, [path, ...chain]: readonly Value[], w: Wires): void {
  if (path) w.route({ router, method, path: path.pattern, handlers: chain.slice(-1), middleware: chain.slice(0, -1) });
}

export const gin: Framework = {
  id: 'gin',
  families: ['go'],
  routeOrder: 'specific',
  aliases: {
    'gin.engine': `${GIN}.{New,Default,Engine}()`,
    'gin.router': `gin.engine ${GIN}.{RouterGroup,IRouter,IRoutes}() gin.router.Group() gin.engine.RouterGroup`,
    [ROUTER]: 'gin.engine',
  },
  results: { [`gin.router.{Use,${VERBS}}`]: (call) => call.receiver },
  calls: {
    [`gin.router.${VERBS}`]: ({ receiver, method, args }, w) => addRoute(receiver, method, args, w),
    'gin.router.{Handle,Match}'(call, w) {
      for (const { pattern } of call.arg(0).items) addRoute(call.receiver, pattern, call.args.slice(1), w);
    },
    'gin.router.Group': (call, w) =>
      w.mount(call.receiver, call, { prefix: call.arg(0).pattern, middleware: call.args.slice(1) }),
    'gin.router.Use': (call, w) => w.middleware(call.receiver, call.args, { isOrdered: true }),
    'gin.engine.LoadHTML{Glob,Files}': ({ args }, w) => args.forEach((path) => dependOnFile(path, w)),
  },
};
