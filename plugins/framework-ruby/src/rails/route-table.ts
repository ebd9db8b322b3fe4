import type { Value } from '@crg/core';
import { pluralize, singularize } from 'inflection';
import { blockOf, optionsOf, textsOf } from '../common.js';
import {
  given,
  isOff,
  nameIn,
  nestedIn,
  partOf,
  pathsOf,
  segmentOf,
  TOP,
  within,
  type RouteScope,
} from './route-scope.js';

export const ROUTE_WORDS = `get post put patch delete options match root mount resources resource namespace scope
  controller member collection nested shallow concern concerns draw with_options defaults`;

export interface Row {
  readonly verb: string;
  readonly paths: readonly string[];
  readonly name?: string;
  readonly controller?: string;
  readonly action?: string;
  /** A lambda or a Rack app that stands in place of an action. */
  readonly app?: Value;
  readonly at: Value;
}

type Options = ReadonlyMap<string, Value>;

/** In the order in which they are matched. */
const ACTIONS = [
  ['index', 'collection', 'get'],
  ['create', 'collection', 'post'],
  ['new', 'new', 'get'],
  ['edit', 'member', 'get'],
  ['show', 'member', 'get'],
  ['update', 'member', 'patch'],
  ['update', 'member', 'put'],
  ['destroy', 'member', 'delete'],
] as const;
/** These add nothing to the path or name of a resource's part. */
const IMPLIED = /^(index|create|new|show|update|destroy)$/;
const MAX_DEPTH = 24;
const MAX_CALLS = 20_000;

/** Reads the blocks of a routes file from the outside in. */
export class RouteTable {
  readonly rows: Row[] = [];
  readonly #concerns = new Map<string, Value | undefined>();
  readonly #names = new Set<string>();
  #depth = 0;
  #calls = 0;

  /** `drawn` gives the file that `draw` names. An app that is only an API has no forms. */
  constructor(
    private readonly drawn: (name: string) => Value,
    private readonly isApi: boolean,
  ) {}

  read(body: Value | undefined, scope = TOP): void {
    if (this.#depth >= MAX_DEPTH) return;
    this.#depth++;
    for (const call of body?.calls ?? []) if (this.#calls++ < MAX_CALLS) this.#call(call, scope);
    this.#depth--;
  }

  #call(call: Value, scope: RouteScope): void {
    const [options, block] = [optionsOf(call), blockOf(call)];
    const names = call.args
      .filter(({ kind }) => kind !== 'function' && kind !== 'map')
      .flatMap(({ items }) => items)
      .map(({ pattern }) => pattern);
    const option = (key: string): string | undefined => given(options.get(key));
    const { method } = call;
    switch (method) {
      case 'get':
      case 'post':
      case 'put':
      case 'patch':
      case 'delete':
      case 'options':
      case 'match':
        return this.#match(call, names, options, scope);
      case 'root':
        return this.#add(
          call,
          'get',
          scope.part === 'open' ? partOf(scope, 'collection') : scope,
          '',
          'root',
          options,
          call.args.find(({ kind }) => kind === 'text'),
        );
      case 'mount': {
        const app = call.args.find(({ kind }) => kind !== 'map');
        const path = option('at');
        if (path !== undefined)
          this.rows.push({
            verb: 'ANY',
            paths: pathsOf(`${scope.path}/${path}`).map((one) => `${one.replace(/^\/$/, '')}/{*path}`),
            app,
            at: call,
          });
        return;
      }
      case 'resources':
      case 'resource':
        return names.forEach((name) => this.#resource(call, name, options, nestedIn(scope)));
      case 'namespace':
        return this.read(
          block,
          within(
            nestedIn(scope),
            options,
            option('path') ?? names[0],
            option('as') ?? names[0],
            option('module') ?? names[0],
          ),
        );
      case 'scope':
      case 'with_options':
        return this.read(
          block,
          within(scope, options, option('path') ?? names.join('/'), option('as'), option('module')),
        );
      case 'controller':
        return this.read(block, { ...scope, controller: names[0] });
      case 'shallow':
        return this.read(block, { ...scope, options: new Map(scope.options).set('shallow', call) });
      case 'member':
      case 'collection':
      case 'nested':
      case 'new':
        return this.read(block, partOf(scope, method));
      case 'concern':
        return void this.#concerns.set(names[0], block);
      case 'concerns':
        return names.forEach((name) => this.read(this.#concerns.get(name), scope));
      case 'draw':
        return this.read(block ?? this.drawn(names[0]), scope);
      default:
        // Constraints, and the guards that gems add.
        return this.read(block, scope);
    }
  }

  #resource(call: Value, name: string, options: Options, outer: RouteScope): void {
    const isPlural = call.method === 'resources';
    const option = (key: string): string | undefined => given(options.get(key));
    const word = option('as') || name;
    const one = isPlural ? singularize(word) : word;
    const own = new Map([...options].filter(([key]) => key !== 'only' && key !== 'except'));
    const scope: RouteScope = {
      ...within(outer, own, '', '', option('module')),
      controller: option('controller') ?? (isPlural ? name : pluralize(name)),
      part: 'open',
      resource: {
        segment: option('path') ?? name,
        parameter: isPlural ? (option('param') ?? 'id') : undefined,
        one,
        many: isPlural && one === word ? `${word}_index` : word,
      },
    };
    this.read(blockOf(call), scope);
    for (const concern of options.get('concerns')?.items ?? []) this.read(this.#concerns.get(concern.pattern), scope);
    const limits = options.has('only') || options.has('except') ? options : outer.options;
    const [only, except] = ['only', 'except'].map((key) => limits.get(key)).map((list) => list && textsOf([list]));
    for (const [action, part, verb] of ACTIONS) {
      const isUsual = (isPlural || action !== 'index') && !(this.isApi && /^(new|edit)$/.test(action));
      if (!(only?.includes(action) ?? isUsual) || except?.includes(action)) continue;
      const [segment, word] = action === 'edit' ? [segmentOf(scope, action), action] : ['', ''];
      this.#add(call, verb, partOf(scope, part), segment, word, new Map(), undefined, action);
    }
  }

  #match(call: Value, names: readonly string[], options: Options, outer: RouteScope): void {
    const on = options.get('on')?.text;
    const chosen = on === 'member' || on === 'collection' || on === 'new' ? on : undefined;
    const usual = outer.resource?.parameter ? 'nested' : 'member';
    const scope = chosen || outer.part === 'open' ? partOf(outer, chosen ?? usual) : outer;
    // `get 'path' => 'controller#action'`.
    const [key, target] = names.length > 0 ? [] : ([...options][0] ?? []);
    const via = options.get('via') ?? scope.options.get('via');
    const verbs = call.method === 'match' ? (via?.items.map(({ pattern }) => pattern) ?? []) : [call.method];
    for (const name of key === undefined ? names : [key]) {
      const isImplied = IMPLIED.test(name) && scope.part !== undefined && scope.part !== 'nested';
      const path = given(options.get('path')) || (isImplied ? '' : segmentOf(scope, name));
      const word = /^[\w/-]+$/.test(name) ? name.replace(/^\/+|\/+$/g, '').replaceAll('-', '_') : undefined;
      for (const verb of verbs)
        this.#add(
          call,
          verb === 'all' ? 'ANY' : verb,
          scope,
          path,
          isImplied ? '' : word || undefined,
          options,
          target,
          word,
        );
    }
  }

  /** `word` is its part of the route's name, and `implied` the action if nothing else names one. */
  #add(
    at: Value,
    verb: string,
    scope: RouteScope,
    path: string,
    word: string | undefined,
    options: Options,
    target?: Value,
    implied?: string,
  ): void {
    const option = (key: string): Value | undefined => options.get(key) ?? scope.options.get(key);
    const to = target ?? option('to');
    const app = to?.kind === 'text' ? undefined : to;
    const named = to?.pattern ?? given(option('action')) ?? implied?.replace(/\/(\w*)$/, '#$1');
    const [action, controller = given(options.get('controller')) ?? scope.controller] =
      named?.split('#').reverse() ?? [];
    const isUnnamed =
      isOff(options.get('as')) || (!options.has('as') && word === undefined && scope.resource !== undefined);
    const wanted = isUnnamed ? undefined : nameIn(scope, options.get('as')?.pattern ?? word ?? '');
    const name = wanted && (options.has('as') || !this.#names.has(wanted)) ? wanted : undefined;
    if (name) this.#names.add(name);
    const whole = controller?.startsWith('/') ? controller.slice(1) : controller && scope.folder + controller;
    this.rows.push({
      verb,
      paths: pathsOf(`${scope.path}/${path}`),
      name,
      at,
      ...(app ? { app } : { controller: whole, action }),
    });
  }
}
