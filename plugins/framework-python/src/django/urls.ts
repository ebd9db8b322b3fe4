import { posix } from 'node:path';
import { UNKNOWN, type Channel, type Value, type Wires } from '@crg/core';
import { dotted, withMethods } from '../common.js';
import { mountAdmin } from './admin.js';
import { pathsOfRegex } from './patterns.js';
import { endpointsOf } from './views.js';

/** Stands above the module that `ROOT_URLCONF` names, and holds the project's middleware. */
export const SITE = 'django';

export const CONVERTER: Channel = { name: 'django converter', kind: 'REFERENCES' };
const OWN_CONVERTER = /<(?!(?:int|str|slug|uuid|path):)(\w+):\w+>/g;

const INCLUDE = 'django.{urls,urls.conf,conf.urls}.include';
const MAX_DEPTH = 12;

interface Position {
  module: Value;
  prefix: string;
  namePrefix: string;
  depth: number;
}

function include(target: Value, namespace: string | undefined, at: Value, position: Position, w: Wires): void {
  const { module, prefix, namePrefix } = position;
  const [first, app] = target.items;
  const isPair = target.items.length === 2 && app.kind === 'text';
  const included = isPair ? first : target;
  const child = included.kind === 'text' ? w.module(included.pattern) : included;
  // A name may start with the namespace of the app or with that of the instance.
  const ofApp = isPair ? app.text : undefined;
  for (const space of child.kind === 'module' ? new Set([ofApp, namespace ?? ofApp]) : [namespace ?? ofApp]) {
    const inner = namePrefix + (space ? `${space}:` : '');
    if (child.kind === 'module')
      w.mount(module, child, { prefix, namePrefix: inner, replaces: space !== undefined, at });
    else addPatterns(child, { ...position, namePrefix: inner }, w);
  }
}

function addPattern(call: Value, position: Position, w: Wires): void {
  const route = call.arg(0, 'route', 'regex').pattern;
  const view = call.arg(1, 'view');
  const name = call.arg(3, 'name');
  for (const path of call.is('django.urls.{,conf.}path') ? [route] : pathsOfRegex(route)) {
    const inner = { ...position, prefix: position.prefix + path };
    if (view.is(INCLUDE)) include(view.arg(0, 'arg'), view.arg(1, 'namespace').text, call, inner, w);
    else if (view.is('django.admin.urls')) mountAdmin(position.module, inner.prefix, position.namePrefix, call, w);
    else if (view.kind === 'list') include(view.items[0] ?? view, view.items[2]?.text, call, inner, w);
    else {
      const placed = {
        router: position.module,
        path: inner.prefix,
        name: name.exists ? position.namePrefix + name.pattern : undefined,
        at: call,
      };
      const converters = [...inner.prefix.matchAll(OWN_CONVERTER)].map(([, key]) => [CONVERTER, key] as const);
      for (const { uses = [], ...endpoint } of endpointsOf(view, w))
        w.route({ ...placed, ...endpoint, uses: [...uses, ...converters] });
    }
  }
}

function addPatterns(patterns: Value, outer: Position, w: Wires): void {
  if (outer.depth > MAX_DEPTH) return;
  const position = { ...outer, depth: outer.depth + 1 };
  const { module, prefix, namePrefix } = position;
  for (const item of patterns.items) {
    if (item.is('django.pattern')) addPattern(item, position, w);
    else if (item.is('drf.router.urls')) w.mount(module, item.receiver, { prefix, namePrefix });
    else if (item.is('rest_framework.urlpatterns.format_suffix_patterns')) addPatterns(item.arg(0), position, w);
    else if (item.is('django.conf.urls.i18n.i18n_patterns')) {
      for (const inner of item.args) addPatterns(inner, { ...position, prefix: `${prefix}{language?}/` }, w);
    }
  }
}

export function readUrlPatterns(patterns: Value, w: Wires): void {
  const module = patterns.owner;
  const app = module.get('app_name').text;
  const isBesideServer = ['wsgi.py', 'asgi.py'].some((name) => w.project.has(posix.join(w.file, '..', name)));
  w.router(module, { namePrefix: app && `${app}:`, isPart: !isBesideServer || posix.basename(w.file) !== 'urls.py' });
  addPatterns(patterns, { module, prefix: '', namePrefix: '', depth: 0 }, w);
}

export function serve(urlconf: Value, w: Wires): void {
  for (const name of urlconf.patterns.filter((one) => one && !one.includes(UNKNOWN))) {
    const module = w.module(name);
    if (module.exists) w.mount(SITE, module);
  }
}

/** `handler404` and its like, which may be given as texts. */
export function readErrorView(view: Value, w: Wires): void {
  const handler = view.kind === 'text' ? dotted(view.pattern, w) : view;
  w.edge('REFERENCES', withMethods(handler.method === 'as_view' ? handler.receiver : handler));
}
