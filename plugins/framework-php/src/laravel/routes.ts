import { posix } from 'node:path';
import { CHANNELS, type Value, type Wires } from '@crg/core';
import { singularize } from 'inflection';
import { callsAfter, callsBefore, classNamed, methodsOf, rootOf, textsOf } from './common.js';
import { askedBy, globalMiddleware, middlewareOf } from './middleware.js';

/** The methods of the router that set something for the route or group after them. */
export const ATTRIBUTES =
  '{prefix,name,as,middleware,withoutMiddleware,controller,namespace,domain,where,scopeBindings,withoutScopedBindings,can,missing}';
export const ROUTE_WORDS = 'only except names parameters parameter shallow uses creatable destroyable';

const CONTROLLERS = 'App\\Http\\Controllers';
const ACTIONS = [
  ['index', 'GET', ''],
  ['create', 'GET', '/create'],
  ['store', 'POST', ''],
  ['show', 'GET', '/*'],
  ['edit', 'GET', '/*/edit'],
  ['update', 'PUT', '/*'],
  ['update', 'PATCH', '/*'],
  ['destroy', 'DELETE', '/*'],
] as const;

/** What is said of a route or group: by the groups around it, by its chain of calls, and in arrays. */
class Attributes {
  readonly #said: (readonly [key: string, values: readonly Value[]])[] = [];

  constructor(call: Value, array?: Value) {
    const groups: Value[] = [];
    for (let { around } = call; around.exists; { around } = around)
      if (around.method === 'group') groups.unshift(around);
    for (const one of [...groups, call]) {
      const written = one.method === 'group' ? one.arg(0) : array;
      for (const { method, args } of callsBefore(one)) this.#said.push([method, args]);
      for (const [key, value] of written?.entries ?? []) this.#said.push([key, [value]]);
      for (const { method, args } of callsAfter(one)) this.#said.push([method, args]);
    }
  }

  has(key: string): boolean {
    return this.#said.some(([one]) => one === key);
  }

  all(...keys: string[]): Value[] {
    return this.#said.flatMap(([key, values]) => (keys.includes(key) ? values : []));
  }

  get prefix(): string {
    return this.all('prefix')
      .map(({ pattern }) => `/${pattern}`)
      .join('');
  }

  get name(): string {
    return this.all('name', 'as')
      .map(({ pattern }) => pattern)
      .join('');
  }

  get middleware(): Value[] {
    const keyOf = ({ text, id }: Value): string | undefined => text ?? id;
    const without = this.all('withoutMiddleware').flatMap(({ items }) => items.map(keyOf));
    return this.all('middleware')
      .flatMap(({ items }) => items)
      .filter((one) => !without.includes(keyOf(one)));
  }

  controllerOf(written: Value | string, w: Wires): Value {
    if (typeof written !== 'string' && written.kind !== 'text') return written;
    const name = typeof written === 'string' ? written : written.pattern;
    const whole = [...textsOf(this.all('namespace')), name].join('\\');
    if (name.startsWith('\\')) return classNamed(name, w);
    // An older application puts all its controllers under one namespace.
    const usual = classNamed(`${CONTROLLERS}\\${whole}`, w);
    return usual.kind === 'class' ? usual : classNamed(whole, w);
  }
}

interface Code {
  handlers: Value | readonly Value[];
  middleware: Value[];
}

const routerOf = (file: string): string => `laravel ${file}`;

function actionOf(controller: Value, action: string, w: Wires): Code {
  const handlers = methodsOf(controller).filter(({ name }) => name === action);
  const requests = handlers
    .flatMap(({ parameters }) => parameters)
    .filter(({ type }) => type.is('Illuminate.Foundation.Http.FormRequest'));
  const middleware = [
    ...middlewareOf(askedBy(controller, action), w),
    ...methodsOf(controller, /^__construct$/),
    ...requests.flatMap((request) =>
      methodsOf(request, /^(authorize|rules|messages|attributes|after|withValidator|\w+Validation)$/),
    ),
  ];
  return { handlers, middleware };
}

function codeOf(action: Value, said: Attributes, w: Wires): Code {
  if (action.kind === 'function' || !action.exists) return { handlers: action, middleware: [] };
  if (action.kind === 'list')
    return actionOf(said.controllerOf(action.items[0] ?? action, w), action.items[1]?.pattern ?? '__invoke', w);
  if (action.kind !== 'text') return actionOf(action, '__invoke', w);
  const [name, method] = action.pattern.split('@');
  const shared = method ? undefined : said.all('controller').at(-1);
  return actionOf(said.controllerOf(shared ?? name, w), shared ? name : (method ?? '__invoke'), w);
}

function offer(said: Attributes, route: Omit<Parameters<Wires['route']>[0], 'router'> & Code, w: Wires): void {
  const path = `${said.prefix}/${route.path}`.replace(/\/+$/, '').replace(/\{(\w+):\w+/g, '{$1');
  const middleware = [...globalMiddleware(w), ...middlewareOf(said.middleware, w), ...route.middleware];
  w.route({ ...route, router: routerOf(w.file), path, middleware });
}

/** `where('path', '.*')` lets a parameter take the rest of the path. */
function withRest(path: string, call: Value): string {
  const limits = callsAfter(call)
    .filter(({ method }) => method === 'where')
    .flatMap(({ args }) => (args.length > 1 ? [[args[0].pattern, args[1]] as const] : (args[0]?.entries ?? [])));
  const rests = limits.filter(([, { pattern }]) => /^\(?\.[*+]/.test(pattern)).map(([name]) => name);
  return path.replace(/\{(\w+)\??\}/g, (whole, name: string) => (rests.includes(name) ? `{*${name}}` : whole));
}

export function readRoute(call: Value, w: Wires): void {
  const { method: word } = call;
  const skipped = word === 'match' ? 1 : word === 'fallback' ? -1 : 0;
  const path = word === 'fallback' ? '{*fallbackPlaceholder}' : withRest(call.arg(skipped, 'uri').pattern, call);
  const action = call.arg(skipped + 1, 'action');
  const said = new Attributes(call, action);
  const verbs =
    word === 'match'
      ? textsOf([call.arg(0)])
      : [/^(view|fallback)$/.test(word) ? 'GET' : /^(any|\w*[rR]edirect)$/.test(word) ? 'ANY' : word];
  const code = /^(view|\w*[rR]edirect)$/.test(word)
    ? { handlers: [], middleware: [] }
    : codeOf(said.all('uses').at(-1) ?? action, said, w);
  const uses = word === 'view' ? [[CHANNELS.template, action.pattern.replaceAll('/', '.')] as const] : undefined;
  for (const method of verbs) offer(said, { method, path, name: said.name || undefined, uses, ...code }, w);
}

function readOneResource(call: Value, written: string, type: Value, w: Wires): void {
  const said = new Attributes(call, call.arg(call.method.endsWith('s') ? 1 : 2));
  const [folder, name] = [posix.dirname(written).replace(/^\.$/, ''), posix.basename(written)];
  const [isApi, isSingle] = [call.method.startsWith('api'), /singleton/i.test(call.method)];
  const renamed = new Map(said.all('parameters').flatMap(({ entries }) => entries));
  const parameterOf = (word: string): string =>
    `{${(renamed.get(word)?.text ?? singularize(word)).replaceAll('-', '_')}}`;
  const words = name.split('.');
  const own = words.pop()!;
  const parents = words.map((word) => `/${word}/${parameterOf(word)}`).join('');
  const [only, except, names] = [textsOf(said.all('only')), textsOf(said.all('except')), said.all('names').at(-1)];
  const controller = said.controllerOf(type, w);
  for (const [action, method, rest] of ACTIONS) {
    const isOfSingle =
      /^(show|edit|update)$/.test(action) ||
      (action !== 'index' && said.has('creatable')) ||
      (action === 'destroy' && said.has('destroyable'));
    if ((isApi && /^(create|edit)$/.test(action)) || (isSingle && !isOfSingle)) continue;
    if ((said.has('only') && !only.includes(action)) || except.includes(action)) continue;
    const isShallow = said.has('shallow') && rest.includes('*');
    const path = `${folder}${isShallow ? '' : parents}/${own}${rest.replace('/*', isSingle ? '' : `/${parameterOf(own)}`)}`;
    const last = names?.get(action).text ?? `${names?.text ?? (isShallow ? own : name)}.${action}`;
    offer(said, { method, path, name: said.name + last, ...actionOf(controller, action, w) }, w);
  }
}

export function readResource(call: Value, w: Wires): void {
  const resources = call.method.endsWith('s')
    ? call.arg(0).entries
    : [[call.arg(0, 'name').pattern, call.arg(1, 'controller')] as const];
  for (const [name, controller] of resources) readOneResource(call, name, controller, w);
}

/** What `base_path()` gives starts with this, since only a rule knows the application's folder. */
export const BASE = '<base>';

function mountFiles(
  files: Value,
  options: { prefix: string; namePrefix?: string; middleware: Value[] },
  w: Wires,
): void {
  for (const path of textsOf([files])) {
    const whole = path.startsWith(BASE)
      ? path.replace(BASE, `/${rootOf(w)}`)
      : path.startsWith('/')
        ? path
        : `/${w.file}/../${path}`;
    w.mount(routerOf(w.file), routerOf(posix.normalize(whole).slice(1)), options);
  }
}

/** A group that is given a file, or a file that another requires. */
export function readInclusion(call: Value, w: Wires): void {
  if (call.arg(-1).kind === 'function' || !/(^|\/)routes?[/.]/i.test(call.arg(-1).items[0]?.pattern ?? '')) return;
  const said = new Attributes(call);
  mountFiles(
    call.arg(-1),
    { prefix: said.prefix, namePrefix: said.name, middleware: middlewareOf(said.middleware, w) },
    w,
  );
}

export function readRouting(call: Value, w: Wires): void {
  mountFiles(call.arg('web'), { prefix: '', middleware: middlewareOf(['web'], w) }, w);
  mountFiles(call.arg('api'), { prefix: call.arg('apiPrefix').text ?? 'api', middleware: middlewareOf(['api'], w) }, w);
  const health = call.arg('health').text;
  if (health) w.route({ router: routerOf(w.file), method: 'GET', path: health, handlers: [] });
}
