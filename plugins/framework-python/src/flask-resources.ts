import type { Framework, Value, Wires } from '@crg/core';
import { underscore } from 'inflection';
import { splitByVerb } from './common.js';

const RESTX = '{flask_restx,flask_restplus}';

/** Flask-RESTX names an endpoint after its namespace and class, and Flask-RESTful after the class alone. */
function endpointOf(router: Value, resource: Value): string {
  if (router.is('flask_restful.Api()')) return resource.name.toLowerCase();
  const namespace = router.is('flask.namespace') ? `${router.arg(0, 'name').pattern}_` : '';
  return namespace + underscore(resource.name);
}

function addResource(call: Value, resource: Value, paths: readonly Value[], w: Wires): void {
  const router = call.receiver;
  const [handlers, middleware] = splitByVerb(resource);
  const name = call.arg('endpoint').text ?? endpointOf(router, resource);
  for (const { pattern: path } of paths) {
    for (const one of handlers) w.route({ router, method: one.name, path, name, handlers: one, middleware });
  }
}

function declareApi(call: Value, prefix: Value, w: Wires): void {
  w.router(call, { prefix: prefix.pattern, middleware: call.arg('decorators') });
  if (call.arg(0, 'app').exists) w.mount(call.arg(0, 'app'), call);
}

function declareNamespace(call: Value, w: Wires): void {
  const prefix = call.arg(2, 'path').pattern || `/${call.arg(0, 'name').pattern}`;
  w.router(call, { prefix, middleware: call.arg(3, 'decorators'), isPart: true });
}

/** Flask's extensions in which a class answers for a path, with a method for each verb. */
export const resources = {
  aliases: {
    'flask.api': `{flask_restful,${RESTX}}.Api()`,
    'flask.namespace': `${RESTX}.{,namespace.}Namespace() flask.api.namespace()`,
  },
  calls: {
    'flask_restful.Api': (call, w) => declareApi(call, call.arg(1, 'prefix'), w),
    [`${RESTX}.Api`]: (call, w) => declareApi(call, call.arg('prefix'), w),
    [`${RESTX}.{,namespace.}Namespace`]: declareNamespace,
    'flask.api.namespace'(call, w) {
      declareNamespace(call, w);
      w.mount(call.receiver, call);
    },
    'flask.api.add_namespace'(call, w) {
      const path = call.arg(1, 'path');
      w.mount(call.receiver, call.arg(0, 'ns'), path.exists ? { prefix: path.pattern, replaces: true } : {});
    },
    'flask.api.init_app': (call, w) => w.mount(call.arg(0, 'app'), call.receiver),
    'flask.{api,namespace}.add_resource': (call, w) => addResource(call, call.arg(0), call.args.slice(1), w),
  },
  decorators: {
    'flask.{api,namespace}.{route,resource}': (call, resource, w) => addResource(call, resource, call.args, w),
    'flask.{api,namespace}.{errorhandler,representation}'(call, hook, w) {
      w.middleware(call.receiver, hook);
      w.entry(hook);
    },
  },
} satisfies Partial<Framework>;
