import type { Value, Wires } from '@crg/core';
import { callsAfter, classesIn, fileAt, methodsOf, textsOf } from './common.js';

export const MIDDLEWARE_WORDS =
  'withMiddleware alias web api append prepend use appendToGroup prependToGroup Middleware';

/** Stands for the middleware of every request. */
const GLOBAL = '';
const MAX_GROUP_DEPTH = 3;

/** What the names of middleware and of its groups stand for, in the HTTP kernel or in bootstrap/app.php. */
function namesOf(w: Wires): (readonly [name: string, middleware: Value])[] {
  const kernel = classesIn(fileAt('app/Http/Kernel.php', w)).flatMap((type) => [
    [GLOBAL, type.get('$middleware')] as const,
    ...['$middlewareGroups', '$middlewareAliases', '$routeMiddleware'].flatMap((field) => type.get(field).entries),
  ]);
  const settings = fileAt('bootstrap/app.php', w)
    .calls.filter(({ method }) => method === 'withMiddleware')
    .flatMap((call) => call.arg(0).calls)
    .flatMap((call) => {
      const { method, args, keywords } = call;
      if (method === 'alias') return call.arg(0).entries;
      if (/^(append|prepend|use)$/.test(method)) return [[GLOBAL, call.arg(0)] as const];
      if (/^(group|\w+ToGroup)$/.test(method)) return [[call.arg(0).pattern, call.arg(1)] as const];
      const added = [...args.slice(0, 2), ...keywords.flatMap(([key, value]) => (key.endsWith('pend') ? [value] : []))];
      return /^(web|api)$/.test(method) ? added.map((list) => [method, list] as const) : [];
    });
  return [...kernel, ...settings];
}

/** The code that these classes, closures and names stand for. */
export function middlewareOf(given: readonly (Value | string)[], w: Wires): Value[] {
  const names = given.length > 0 ? namesOf(w) : [];
  const codeOf = (one: Value | string, depth: number): Value[] => {
    if (typeof one !== 'string') {
      if (one.kind === 'list') return one.items.flatMap((item) => codeOf(item, depth));
      if (one.kind !== 'text') return one.kind === 'function' ? [one] : methodsOf(one, /^(handle|terminate)$/);
    }
    const wanted = (typeof one === 'string' ? one : one.pattern).split(':')[0];
    return names.flatMap(([name, value]) =>
      name === wanted && depth < MAX_GROUP_DEPTH ? codeOf(value, depth + 1) : [],
    );
  };
  return given.flatMap((one) => codeOf(one, 0));
}

export const globalMiddleware = (w: Wires): Value[] => middlewareOf([GLOBAL], w);

/** The middleware that a controller asks for, in its constructor or its static `middleware`. */
export function askedBy(controller: Value, action: string): Value[] {
  const applies = (call: Value): boolean =>
    ['only', 'except'].every((limit) => {
      const lists = [
        call.arg(limit),
        call.arg(1).get(limit),
        ...callsAfter(call).flatMap(({ method, args }) => (method === limit ? args : [])),
      ];
      const actions = textsOf(lists);
      return actions.length === 0 || actions.includes(action) === (limit === 'only');
    });
  const called = methodsOf(controller, /^__construct$/).flatMap(({ calls }) =>
    calls.filter(({ method }) => method === 'middleware'),
  );
  const listed = methodsOf(controller, /^middleware$/).flatMap(({ result }) => result.items);
  return [...called, ...listed].filter(applies).map((one) => one.arg(0).or(one));
}
