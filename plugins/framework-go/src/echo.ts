import type { Framework, Value, Wires } from '@crg/core';
import { ROUTER } from './handlers.js';

const ECHO = 'github.com/labstack/echo{,/v4,/v5}';

function addRoute(router: Value, method: string, [path, handlers, ...middleware]: readonly Value[], w: Wires): void {
  if (handlers) w.route({ router, method, path: path.pattern, handlers, middleware });
}

export const echo: Framework = {
  id: 'echo',
  families: ['go'],
  routeOrder: 'specific',
  aliases: {
    'echo.app': `${ECHO}.{New,Echo}()`,
    'echo.router': `echo.app ${ECHO}.Group() echo.router.Group()`,
    [ROUTER]: 'echo.app',
  },
  calls: {
    'echo.router.{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS,CONNECT,TRACE,Any}': ({ receiver, method, args }, w) =>
      addRoute(receiver, method, args, w),
    'echo.router.{Add,Match}'(call, w) {
      for (const { pattern } of call.arg(0).items) addRoute(call.receiver, pattern, call.args.slice(1), w);
    },
    'echo.router.Group': (call, w) =>
      w.mount(call.receiver, call, { prefix: call.arg(0).pattern, middleware: call.args.slice(1) }),
    // A group's middleware runs only for the routes that are added after it.
    'echo.router.{Use,Pre}': ({ receiver, args }, w) =>
      w.middleware(receiver, args, { isOrdered: !receiver.is('echo.app') }),
  },
};
