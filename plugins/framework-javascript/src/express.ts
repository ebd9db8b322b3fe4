import { HTTP_METHODS, type Framework, type Value, type Wires } from '@crg/core';

const VERBS = `{${HTTP_METHODS},all}`;
const ERROR_HANDLER_ARITY = 4;

/** A router's own `/` adds nothing to the path at which it is mounted. */
const pathsIn = (written: Value): string[] =>
  written.items.flatMap(({ patterns }) => patterns).map((path) => path.replace(/^\/$/, ''));

function addRoutes(call: Value, router: Value, paths: Value, given: readonly Value[], w: Wires): void {
  const chain = given.flatMap(({ items }) => items);
  for (const path of chain.length > 0 ? pathsIn(paths) : []) {
    const method = call.method === 'all' ? 'ANY' : call.method;
    w.route({ router, method, path, handlers: chain.slice(-1), middleware: chain.slice(0, -1) });
  }
}

function use(call: Value, w: Wires): void {
  const [first] = call.arg(0).items;
  const isCode = first && (first.kind === 'function' || first.is('express.router') || call.args.length === 1);
  const hasPath = first?.kind === 'text' || (!isCode && first?.method === '');
  for (const path of hasPath ? pathsIn(call.arg(0)) : ['']) {
    const before: Value[] = [];
    for (const used of call.args.slice(hasPath ? 1 : 0).flatMap(({ items }) => items)) {
      if (used.is('express.router')) w.mount(call.receiver, used, { prefix: path, middleware: before });
      else before.push(used);
    }
    if (call.args.some((used) => used.is('express.router'))) continue;
    for (const used of before)
      w.middleware(call.receiver, used, { path, isOrdered: used.parameters.length !== ERROR_HANDLER_ARITY });
  }
}

export const express: Framework = {
  id: 'express',
  families: ['typescript'],
  aliases: {
    'express.part': 'express.Router()',
    'express.router': 'express() express.{Express,Application,IRouter}() express.part',
    'express.route': 'express.router.route()',
  },
  results: { [`express.router.{${VERBS},use,set,disable,enable} express.route.${VERBS}`]: (call) => call.receiver },
  calls: {
    'express.Router': (call, w) => w.router(call, { isPart: true }),
    [`express.router.${VERBS}`]: (call, w) => addRoutes(call, call.receiver, call.arg(0), call.args.slice(1), w),
    [`express.route.${VERBS}`]: (call, w) =>
      addRoutes(call, call.receiver.receiver, call.receiver.arg(0), call.args, w),
    'express.router.use': use,
    'express.router.param': (call, w) => w.middleware(call.receiver, call.arg(1)),
  },
};
