import { posix } from 'node:path';
import type { Framework, Value, Wires } from '@crg/core';
import { methodIn } from '../clients/http.js';
import { declares, FAMILIES, packageFolder, textsIn } from '../project.js';
import { pathsIn, verbOf, VERBS } from './routing.js';

const HOOKS = /^(on(Request|Send|Response|Error|Timeout)|pre(Parsing|Validation|Handler|Serialization)|errorHandler)$/;
const PLUGIN_TYPES =
  '{fastify.FastifyPlugin{,Async,Callback},@fastify/type-provider-typebox.FastifyPlugin{Async,Callback}Typebox,' +
  'fastify-type-provider-zod.FastifyPlugin{Async,Callback}Zod}';
const UNENCAPSULATED = 'fastify-plugin{,.fastifyPlugin}';
const AUTOLOADED = /^(?<root>(?:.*?\/)?)(?<kind>routes|plugins)\/(?<inner>.*)\.[cm]?[jt]s$/;

function addRoutes(call: Value, methods: string[], paths: Value, options: Value, last: Value, w: Wires): void {
  const handlers = options.kind === 'map' ? options.get('handler').or(last) : last;
  const middleware = options.entries.flatMap(([key, hooks]) => (HOOKS.test(key) ? [hooks] : []));
  for (const method of handlers.exists ? methods : [])
    for (const path of pathsIn(paths)) w.route({ router: call.receiver, method, path, handlers, middleware });
}

/** A plugin that fastify-plugin wraps works on its parent, and ignores a prefix. */
function register(parent: Value | string, given: Value, prefix: string, w: Wires): void {
  const exported = given.kind === 'module' ? given.get('default') : given;
  const isShared = exported.is('fastify.shared');
  const plugin = isShared ? exported.arg(0) : exported;
  if (plugin.kind !== 'function') return;
  w.mount(parent, plugin, { prefix: isShared ? '' : prefix, sharesMiddleware: isShared, lends: 'fastify.app' });
}

const autoloaded = (folder: string): string => `fastify autoload ${folder}`;

/** The layout that fastify-cli makes: plugins serve every route, and a route's folders are its prefix. */
function autoload(module: Value, w: Wires): void {
  const home = packageFolder(w);
  const match = AUTOLOADED.exec(w.file.slice(home.length));
  if (!match || w.isTest || !declares('@fastify/autoload', home, w)) return;
  const { root, kind, inner } = match.groups!;
  let folder = home + root;
  for (const name of kind === 'routes' ? inner.split('/').slice(0, -1) : []) {
    w.mount(autoloaded(folder), autoloaded((folder += `${name}/`)), { prefix: name.replace(/^_/, ':') });
  }
  const plugin = module.get('default').or(module);
  w.entry(plugin);
  w.entry(module.get('autoConfig'));
  if (/^[_.]?auto_?hooks$/i.test(posix.basename(inner)) && plugin.kind === 'function')
    w.mount(autoloaded(folder), plugin, { sharesMiddleware: true, lends: 'fastify.app' });
  else register(autoloaded(folder), plugin, module.get('autoPrefix').pattern, w);
}

function inject(call: Value, w: Wires): void {
  const given = call.arg(0);
  if (!given.exists) return;
  const isUrl = given.kind === 'text';
  const url = isUrl ? given : given.get('url').or(given.get('path'));
  w.request({ method: isUrl ? 'GET' : methodIn(given), url: url.or(given).pattern, app: call.receiver });
}

export const fastify: Framework = {
  id: 'fastify',
  families: FAMILIES,
  routeOrder: 'specific',
  aliases: {
    'fastify.app': `fastify{,.fastify,.FastifyInstance}() fastify.app.register(0) ${UNENCAPSULATED}(0) ${PLUGIN_TYPES}()(0)`,
    'fastify.shared': `${UNENCAPSULATED}()`,
  },
  results: { [`fastify.app.{${VERBS},route,register,addHook,withTypeProvider}`]: (call) => call.receiver },
  modules: [[AUTOLOADED, autoload]],
  calls: {
    [`fastify.app.${VERBS}`]: (call, w) =>
      addRoutes(call, [verbOf(call.method)], call.arg(0), call.arg(1), call.arg(2, 1), w),
    'fastify.app.route'(call, w) {
      const options = call.arg(0);
      const paths = options.get('url').or(options.get('path'));
      addRoutes(call, textsIn(options.get('method')), paths, options, options.get('handler'), w);
    },
    'fastify.app.register'(call, w) {
      const [plugin, options] = [call.arg(0), call.arg(1)];
      const prefixIn = (given: Value): string => (given.kind === 'map' ? given.get('prefix').pattern : '');
      if (!plugin.is('@fastify/autoload{,.fastifyAutoload}'))
        return register(call.receiver, plugin, prefixIn(options), w);
      const match = /^\/(.*\/)?routes\/?$/.exec(options.get('dir').pattern);
      if (match) w.mount(call.receiver, autoloaded(match[1] ?? ''), { prefix: prefixIn(options.get('options')) });
    },
    'fastify.app.addHook'(call, w) {
      if (HOOKS.test(call.arg(0).pattern)) w.middleware(call.receiver, call.arg(1));
    },
    'fastify.app.setErrorHandler': (call, w) => w.middleware(call.receiver, call.arg(0)),
    [`fastify.app.inject().${VERBS}`]: (call, w) =>
      w.request({ method: call.method, url: call.arg(0).pattern, app: call.receiver.receiver }),
    // A test's app often comes from a helper that hides its origin.
    '*.inject'(call, w) {
      const isLikely =
        w.isTest && call.arg(0).kind === 'map' && (call.arg(0).get('url').exists || call.receiver.kind === 'unknown');
      if (call.receiver.is('fastify.app') || isLikely) inject(call, w);
    },
  },
};
