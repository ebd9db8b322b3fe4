import type { Framework, Value, Wires } from '@crg/core';
import { actionRouter, APP, ASPNET, conventionalRouter, methodsOf } from './aspnet.js';

const VERBS = ['Get', 'Post', 'Put', 'Patch', 'Delete', 'Head', 'Options'];
const FILTER_METHOD = /^On(Action|Result|Resource|Authorization|Exception)\w*$/;

const attribute = (name: string): string => `${name}{,Attribute}`;
const attributesOf = (declared: Value, name: string): Value[] =>
  declared.decorators.filter((one) => one.is(attribute(name)));
const templateOf = (written: Value): Value => written.arg(0, 'template');
const argumentOf = (owners: readonly Value[], name: string): string | undefined =>
  owners.flatMap((owner) => attributesOf(owner, name))[0]?.arg(0).pattern;

/** The methods of the filters that a class's or an action's attributes are, or name. */
const filtersOf = ({ decorators }: Value): Value[] =>
  decorators
    .flatMap((one) => (one.is(attribute('{Service,Type}Filter')) ? [...one.typeArgs, one.arg(0)] : [one]))
    .flatMap(({ type }) => methodsOf(type, FILTER_METHOD));

interface Selector {
  method: string;
  template?: string;
}

/** A verb with a template is a route of its own. Those without one restrict the action's `Route` attributes. */
function selectorsOf(action: Value): Selector[] {
  const verbs = VERBS.flatMap((method) =>
    attributesOf(action, `Http${method}`).map((one) => ({ method, written: templateOf(one) })),
  );
  for (const one of attributesOf(action, 'AcceptVerbs'))
    verbs.push(...one.args.map(({ pattern }) => ({ method: pattern, written: one.arg('Route') })));
  const own = verbs
    .filter(({ written }) => written.exists)
    .map(({ method, written }) => ({ method, template: written.pattern }));
  const plain = verbs.filter(({ written }) => !written.exists).map(({ method }) => method);
  const templates = attributesOf(action, 'Route').map((one) => templateOf(one).pattern);
  if (templates.length === 0 && verbs.length > 0) return [...own, ...plain.map((method) => ({ method }))];
  const methods = plain.length > 0 ? plain : ['ANY'];
  if (templates.length === 0) return [{ method: 'ANY' }];
  return [...own, ...templates.flatMap((template) => methods.map((method) => ({ method, template })))];
}

const isAction = (method: Value): boolean =>
  method.modifiers.every((modifier) => modifier === 'override') &&
  !FILTER_METHOD.test(method.name) &&
  !/^(Dispose|ToString|Equals|GetHashCode)$/.test(method.name) &&
  attributesOf(method, 'NonAction').length === 0;

type Tokens = Readonly<Record<'area' | 'controller' | 'action', string>>;

function mountConventionally({ area, controller, action }: Tokens, w: Wires): string {
  const [parent, router] = [conventionalRouter(area !== ''), actionRouter(area, controller, action)];
  w.router(parent, { isPart: true });
  w.mount(parent, router, { prefix: `${area}/${controller}/${action}` });
  if (action === 'Index') w.mount(parent, router, { prefix: `${area}/${controller}` });
  return router;
}

function addController(type: Value, w: Wires): void {
  const lineage = [type, ...type.bases];
  if (type.modifiers.includes('abstract') || attributesOf(type, 'NonController').length > 0) return;
  w.entry(type);
  const routes = lineage.map((one) => attributesOf(one, 'Route')).find(({ length }) => length > 0) ?? [];
  const prefixes = routes.map((one) => templateOf(one).pattern);
  const filters = [...lineage.flatMap(filtersOf), ...methodsOf(type, FILTER_METHOD)];
  const overridable = type.bases.flatMap((base) => methodsOf(base, /./));
  for (const action of methodsOf(type, /^\w+$/).filter(isAction)) {
    const tokens: Tokens = {
      area: argumentOf(lineage, 'Area') ?? '',
      controller: type.name.replace(/Controller$|`.*/, ''),
      action: argumentOf([action], 'ActionName') ?? action.name.replace(/(?<=.)Async$/, ''),
    };
    const shared = { handlers: action, middleware: [...filters, ...filtersOf(action)], at: action };
    const declared = [action, ...overridable.filter(({ name }) => name === action.name)];
    for (const { method, template } of selectorsOf(
      declared.find(({ decorators }) => decorators.length > 0) ?? action,
    )) {
      if (template === undefined && prefixes.length === 0) {
        const path = action.parameters.some(({ name }) => name === 'id') ? '{id?}' : '';
        w.route({ router: mountConventionally(tokens, w), method, path, ...shared });
        continue;
      }
      for (const prefix of prefixes.length === 0 || /^~?\//.test(template ?? '') ? [''] : prefixes) {
        const path = `${prefix}/${template ?? ''}`
          .replace(/~\/|\/$/g, '')
          .replace(/\[(area|controller|action)\]/gi, (_, name: string) => tokens[name.toLowerCase() as keyof Tokens]);
        w.route({ router: APP, method, path, ...shared });
      }
    }
    w.entry(action);
  }
}

export const controllers: Framework = {
  ...ASPNET,
  id: 'aspnet-controllers',
  classes: {
    '{,Microsoft.AspNetCore.Mvc.}Controller{,Base}': addController,
    '{Action,Exception,Result}FilterAttribute I{,Async}{Action,Result,Resource,Authorization,Exception}Filter': (
      type,
      w,
    ) => methodsOf(type, FILTER_METHOD).forEach((method) => w.entry(method)),
  },
  decorators: {
    [attribute('{Api,}Controller')]: (_, type, w) => addController(type, w),
    [attribute(`{Route,Http{${VERBS.join()}}}`)]: (_, target, w) => w.entry(target),
  },
};
