import { CHANNELS, UNKNOWN, type Value, type Wires } from '@crg/core';
import { dotted, given, methodsOf, render, splitByVerb } from '../common.js';
import { appOf, nameOf } from './models.js';

type Endpoint = Pick<Parameters<Wires['route']>[0], 'method' | 'handlers' | 'middleware' | 'uses'>;

/** These answer only the methods that a subclass defines. */
const BARE_VIEW = 'django.views.{,generic.,generic.base.}View rest_framework.{views.APIView,generics.GenericAPIView}';
const LISTS_METHODS = 'rest_framework.decorators.api_view django.views.decorators.http.require_http_methods';
const FIXED_METHODS = { require_GET: 'GET', require_safe: 'GET', require_POST: 'POST' };
const TEMPLATE_SUFFIXES = { List: 'list', Detail: 'detail', Create: 'form', Update: 'form', Delete: 'confirm_delete' };
const VIEWSET_ACTIONS = ['list', 'create', 'retrieve', 'update', 'partial_update', 'destroy'];
const MAX_DEPTH = 8;

export const ACTION = 'rest_framework.decorators.action';

/** What a viewset runs for one action: that method, and all that is no other action. */
export function actionOf(viewset: Value, action: string): Pick<Endpoint, 'handlers' | 'middleware'> {
  const isAction = (method: Value): boolean =>
    VIEWSET_ACTIONS.includes(method.name) || method.decorators.some((one) => one.is(`${ACTION} ${ACTION}().mapping.*`));
  const methods = methodsOf(viewset);
  const own = methods.filter(({ name }) => name === action);
  // `partial_update` calls `update`, and each `perform_` hook belongs to its action.
  const base = action.replace('partial_', '');
  const isShared = (method: Value): boolean =>
    method.name === base ||
    (!isAction(method) &&
      !(
        /^perform_(create|update|destroy)$/.test(method.name) &&
        VIEWSET_ACTIONS.includes(action) &&
        method.name !== `perform_${base}`
      ));
  return { handlers: own.length > 0 ? own : viewset, middleware: [viewset, ...methods.filter(isShared)] };
}

/** The call of `as_view` inside any wrappers. */
function classViewIn(view: Value, depth = 0): Value | undefined {
  if (view.method === 'as_view') return view;
  return depth < MAX_DEPTH ? view.args.slice(0, 1).map((inner) => classViewIn(inner, depth + 1))[0] : undefined;
}

function methodsOfFunction(view: Value): string[] {
  const listing = view.decorator(LISTS_METHODS);
  if (listing.exists) {
    const listed = listing.arg(0, 'http_method_names', 'request_method_list');
    return listed.exists ? listed.items.map(({ pattern }) => pattern) : ['GET'];
  }
  const fixed = Object.entries(FIXED_METHODS).find(
    ([name]) => view.decorator(`django.views.decorators.http.${name}`).exists,
  );
  return [fixed?.[1] ?? 'ANY'];
}

export function endpointsOf(written: Value, w: Wires): Endpoint[] {
  // A loader of the project's own gives what its argument names.
  const named =
    written.kind === 'unknown' || written.kind === 'outside' ? dotted(written.arg(0).pattern || UNKNOWN, w) : undefined;
  const view = named?.exists ? named : written;
  const call = classViewIn(view);
  if (!call) return methodsOfFunction(view).map((method) => ({ method, handlers: view }));
  const type = call.receiver;
  if (call.arg(0, 'actions').kind === 'map')
    return call.arg(0, 'actions').entries.map(([method, action]) => ({ method, ...actionOf(type, action.pattern) }));
  const template = call.arg('template_name');
  const uses = template.exists ? [[CHANNELS.template, template.pattern] as const] : undefined;
  const [handlers, shared] = splitByVerb(type);
  const middleware = [view, ...shared, ...call.keywords.map(([, value]) => value)];
  const isBare = type.bases.every(
    (base) => base.kind === 'class' || base.is(`${BARE_VIEW} object django.contrib.auth.mixins.*`),
  );
  if (isBare && handlers.length > 0)
    return handlers.map((one) => ({ method: one.name, handlers: one, middleware, uses }));
  return [{ method: 'ANY', handlers: [type, ...handlers], middleware, uses }];
}

/** `Book`, for a view with `model = Book` or `queryset = Book.objects.all()`. */
export function modelOf(view: Value): Value {
  let model = view.get('model').kind === 'class' ? view.get('model') : view.get('queryset');
  for (let depth = 0; depth < MAX_DEPTH && model.kind !== 'class' && model.receiver.exists; depth++)
    model = model.receiver;
  return model;
}

export function readView(view: Value, w: Wires): void {
  for (const member of view.members) {
    if (/template(_name)?$|^get_template_names$/.test(member.name)) render(given(member), w);
  }
  const [, suffix] =
    Object.entries(TEMPLATE_SUFFIXES).find(([kind]) =>
      view.is(`django.views.generic.{,list.,detail.,edit.}${kind}View`),
    ) ?? [];
  const model = suffix && view.get('template_name').kind !== 'text' ? modelOf(view) : undefined;
  if (model?.kind !== 'class') return;
  const ending = view.get('template_name_suffix').text ?? `_${suffix}`;
  w.use(CHANNELS.template, `${appOf(model)}/${nameOf(model)}${ending}.html`);
}
