import type { Framework, Value, Wires } from '@crg/core';
import { FAMILIES } from '../project.js';
import { addRoutes, usedIn, VERBS } from './routing.js';

const ERROR_HANDLER_ARITY = 4;

const isRouter = (value: Value): boolean => value.is('express.router');

function use(call: Value, w: Wires): void {
  const { paths, used } = usedIn(call, isRouter);
  for (const path of paths) {
    const before: Value[] = [];
    for (const one of used) {
      if (isRouter(one)) w.mount(call.receiver, one, { prefix: path, middleware: before });
      else before.push(one);
    }
    for (const one of before.length === used.length ? used : [])
      w.middleware(call.receiver, one, { path, isOrdered: one.parameters.length !== ERROR_HANDLER_ARITY });
  }
}

export const express: Framework = {
  id: 'express',
  families: FAMILIES,
  aliases: {
    'express.part': 'express.{Router,IRouter}() express-promise-router()',
    'express.router': 'express() express.{Express,Application}() express.part',
    'express.route': 'express.router.route()',
  },
  results: { [`express.router.{${VERBS},use,set,disable,enable} express.route.${VERBS}`]: (call) => call.receiver },
  calls: {
    'express.Router express-promise-router': (call, w) => w.router(call, { isPart: true }),
    [`express.router.${VERBS}`]: (call, w) => addRoutes(call.receiver, call.method, call.arg(0), call.args.slice(1), w),
    [`express.route.${VERBS}`]: (call, w) =>
      addRoutes(call.receiver.receiver, call.method, call.receiver.arg(0), call.args, w),
    'express.router.use': use,
    'express.router.param': (call, w) => w.middleware(call.receiver, call.arg(1)),
  },
};
