import { CHANNELS, HTTP_METHODS, pathOfRoute, UNKNOWN, type Framework, type Value, type Wires } from '@crg/core';
import { linkTo, referTo, render, splitByVerb, TEMPLATE_FUNCTION, VERBS, withMethods } from './common.js';
import { resources } from './flask-resources.js';

const HOOKS =
  '{{before,after,teardown}_request,teardown_appcontext,errorhandler,context_processor,url_value_preprocessor,url_defaults}';
const APP_HOOKS =
  '{{before,after,teardown}_app_request,app_{errorhandler,context_processor,url_value_preprocessor,url_defaults}}';
const ROUTE = `flask.router.{route,${HTTP_METHODS}}`;

function addRoutes(call: Value, view: Value, w: Wires): void {
  const isClass = view.method === 'as_view';
  const name = call.arg(1, 'endpoint').text ?? (isClass ? view.arg(0, 'name').text : view.name);
  const placed = { router: call.receiver, path: call.arg(0, 'rule').pattern, name };
  const [handlers, shared] = isClass ? splitByVerb(view.receiver) : [[], []];
  const declared = call.arg('methods').or((isClass ? view.receiver : view).get('methods'));
  const listed = declared.kind === 'list' ? declared.items.map(({ pattern }) => pattern.toLowerCase()) : undefined;
  const implied =
    handlers.length > 0 ? handlers.map((one) => one.name) : [VERBS.includes(call.method) ? call.method : 'get'];
  for (const method of listed ?? (call.arg('methods').exists ? ['ANY'] : implied)) {
    const own = handlers.filter((one) => one.name === method || method === 'ANY');
    w.route({ ...placed, method, handlers: own.length > 0 ? own : view, middleware: shared });
  }
  w.entry(view);
}

/** `.index` is an endpoint of the blueprint whose view is running. */
function endpointOf(call: Value): string {
  const name = call.arg(0, 'endpoint').pattern;
  if (!name.startsWith('.')) return name;
  const router = call.owner.decorator(ROUTE).receiver;
  return router.is('flask.app') ? name.slice(1) : (router.arg(0, 'name').text ?? UNKNOWN) + name;
}

function addHook(router: Value, hook: Value, w: Wires): void {
  w.middleware(router, hook);
  w.entry(hook);
}

const request = (method: string, call: Value, w: Wires): void =>
  w.request({
    method,
    url: call.arg(0, 'path').pattern,
    app: call.receiver.method === 'test_client' ? call.receiver.receiver : true,
  });

export const flask: Framework = {
  id: 'flask',
  families: ['python'],
  requires: ['flask', 'quart', 'flask_restful', 'flask_restx'],
  routeOrder: 'specific',
  aliases: {
    'flask.app': 'flask.{,app.}Flask() quart.Quart() flask.current_app',
    'flask.part': '{flask,quart}.{,blueprints.}Blueprint()',
    'flask.router': 'flask.app flask.part',
    ...resources.aliases,
    'flask.client': 'flask.app.test_client() flask.testing.FlaskClient() injected:client()',
    'flask.signal': 'blinker.{signal(),Signal(),Namespace().signal()} flask.signals.Namespace().signal()',
  },
  texts: { '{flask,quart}.{,helpers.}url_for()': (call) => pathOfRoute(endpointOf(call)) },
  calls: {
    '{flask,quart}.{,blueprints.}Blueprint': (call, w) =>
      w.router(call, {
        prefix: call.arg('url_prefix').pattern,
        namePrefix: `${call.arg(0, 'name').pattern}.`,
        isPart: true,
      }),
    'flask.router.register_blueprint'(call, w) {
      const [child, prefix, name] = [call.arg(0, 'blueprint'), call.arg('url_prefix'), call.arg('name').text];
      w.mount(call.receiver, child, {
        prefix: prefix.exists ? prefix.pattern : undefined,
        namePrefix: name && `${name}.`,
        replaces: true,
      });
      const isForApp = (member: Value): boolean => member.decorator(`flask.part.${APP_HOOKS}`).receiver.id === child.id;
      if (child.id) w.middleware(call.receiver, child.owner.members.filter(isForApp));
    },
    'flask.router.add_url_rule': (call, w) =>
      call.arg(2, 'view_func').exists && addRoutes(call, call.arg(2, 'view_func'), w),
    [`flask.router.{${HOOKS},register_error_handler}`](call, w) {
      if (call.arg(-1).kind === 'function') addHook(call.receiver, call.arg(-1), w);
    },
    ...resources.calls,

    '{flask,quart}.{,helpers.}url_for': (call, w) => linkTo(endpointOf(call), w),
    '{flask,quart}.{,templating.}{render,stream}_template': (call, w) =>
      render(call.arg(0, 'template_name_or_list'), w),
    'flask.router.add_{,app_}template_{filter,global,test}': (call, w) =>
      w.provide(TEMPLATE_FUNCTION, call.arg(1, 'name').text ?? call.arg(0).name, call.arg(0)),
    'flask.router.open_resource': (call, w) => w.depend(`${w.file}/../${call.arg(0, 'resource').pattern}`),
    'flask.app.config.from_object werkzeug.utils.import_string': (call, w) => referTo(call.arg(0), w),

    [`flask.client.${HTTP_METHODS}`]: (call, w) => request(call.method, call, w),
    'flask.client.open': (call, w) => request(call.arg('method').pattern || 'GET', call, w),
    'flask.signal.send': (call, w) => w.use(CHANNELS.event, call.receiver.id),
    'flask.signal.connect': (call, w) => w.provide(CHANNELS.event, call.receiver.id, call.arg(0, 'receiver')),
  },
  decorators: {
    [ROUTE]: addRoutes,
    ...resources.decorators,
    [`flask.router.${HOOKS}`]: (call, hook, w) => addHook(call.receiver, hook, w),
    [`flask.part.{${APP_HOOKS},record,record_once} flask.app.shell_context_processor`]: (_, hook, w) => w.entry(hook),
    'flask.router.{,app_}template_{filter,global,test}'(call, target, w) {
      w.provide(TEMPLATE_FUNCTION, call.arg(0, 'name').text ?? target.name, target);
      w.entry(target);
    },
    'flask.signal.{connect,connect_via}'(call, receiver, w) {
      w.provide(CHANNELS.event, call.receiver.id, receiver);
      w.entry(receiver);
    },
  },
  classes: {
    'flask_wtf.* wtforms.*': (form, w) =>
      w.edge(
        'TRIGGERS',
        withMethods(form).filter(({ name }) => /^(validate(_\w+)?|filter_\w+|process_\w+)$/.test(name)),
      ),
  },
};
