import {
  SHARED_ROUTER,
  UNKNOWN,
  type Argument,
  type Channel,
  type Code,
  type EdgeKind,
  type End,
  type Framework,
  type Handlers,
  type MountOptions,
  type Need,
  type Offer,
  type PackageOffer,
  type Project,
  type RequestUse,
  type RouteFilter,
  type RouteOffer,
  type Router,
  type SymbolId,
  type Value,
  type Wires,
} from '@crg/core';
import { callbackInto } from '../edges/callbacks.js';
import { matchArguments } from '../evaluate/arguments.js';
import { explicitParameters } from '../evaluate/declarations.js';
import { moduleValue } from '../evaluate/modules.js';
import type { Module } from '../module.js';
import { codeOf, definitionsOf, endAround } from './code.js';
import type { Interpreter } from './interpreter.js';
import type { Thing } from './thing.js';

/** Where the wires of one rule belong. */
export interface Spot {
  readonly source: End;
  line: number;
  readonly lastLine?: number;
}

/** What the rules of one file have said so far. */
export interface Output {
  readonly offers: Offer[];
  readonly needs: Need[];
  readonly entries: Set<SymbolId>;
  readonly managed: Set<SymbolId>;
}

export const newOutput = (): Output => ({ offers: [], needs: [], entries: new Set(), managed: new Set() });

/** The file that is being read. */
export interface Reading {
  readonly run: Interpreter;
  readonly path: string;
  readonly isTest: boolean;
  /** The file as code of a language, from which its imports are resolved. */
  moduleFor(language?: string): Module | undefined;
  lineAt?(offset: number): number;
  /**
   * Runs the rules over a function's body, with a router as its first argument. Gives the id that the router has there.
   */
  lend?(callee: Thing, router: Thing): string | undefined;
}

type Asked<Kind = Need> = Kind extends Need ? Omit<Kind, 'source' | 'line'> : never;

/** Turns what one rule says into wires. */
export class WireWriter implements Wires {
  #called: Set<string> | undefined;

  constructor(
    private readonly reading: Reading,
    private readonly framework: Framework,
    private readonly spot: Spot,
    private readonly out: Output,
  ) {}

  get project(): Project {
    return this.reading.run.cx.project;
  }

  get file(): string {
    return this.spot.source.file;
  }

  get isTest(): boolean {
    return this.reading.isTest;
  }

  route({ router, method, path, handlers, middleware, name, uses, at }: RouteOffer): void {
    const place = this.#place(at);
    this.out.offers.push({
      type: 'route',
      ...place,
      lastLine:
        (at as Thing | undefined)?.made?.facets.lines?.lastLine ?? (at ? undefined : this.spot.lastLine) ?? place.line,
      router: this.#idOf(router),
      method: method.includes(UNKNOWN) ? 'ANY' : method.toUpperCase(),
      path,
      name,
      uses,
      handlers: codeOf(this.reading.run, handlers),
      middleware: this.#code(middleware),
      order: this.framework.routeOrder ?? 'first',
    });
  }

  router(router: Router, { middleware, ...options }: Parameters<Wires['router']>[1]): void {
    this.out.offers.push({ type: 'router', ...this.#place(), router: this.#idOf(router), ...options });
    if (middleware) this.middleware(router, middleware);
  }

  prefix(router: string, prefix: string, except?: readonly RouteFilter[]): void {
    this.out.offers.push({ type: 'router', ...this.#place(), router: this.#idOf(router), prefix, except });
  }

  mount(parent: Router, child: Router, { at, middleware, lends, ...options }: MountOptions = {}): void {
    const { run } = this.reading;
    const callee = typeof child === 'string' ? undefined : run.whole(child as Thing);
    const given = typeof parent !== 'string' ? (parent as Thing) : lends ? run.outside([lends]) : undefined;
    const lent = callee?.kind === 'function' && given ? this.reading.lend?.(callee, given) : undefined;
    const ids = { parent: this.#idOf(parent), child: lent ?? this.#idOf(child) };
    this.out.offers.push({ type: 'mount', ...this.#place(at), ...ids, ...options, middleware: this.#code(middleware) });
  }

  middleware(router: Router, handlers: Handlers, options?: Parameters<Wires['middleware']>[2]): void {
    const code = this.#code(handlers);
    if (code)
      this.out.offers.push({ type: 'middleware', ...this.#place(), router: this.#idOf(router), code, ...options });
  }

  request({ method, url, app, under, isLink }: RequestUse): void {
    // Each caller of such a helper is read with its own arguments.
    if (this.reading.run.hasReadParameter && !/[^\W_]/.test(url)) return;
    const verb = method.includes(UNKNOWN) || !method ? 'ANY' : method.toUpperCase();
    const bound = app === true ? '' : app && (this.reading.run.whole(app as Thing).id ?? '');
    this.#need({ type: 'request', method: verb, url, app: bound, under: under && this.#idOf(under), isLink });
  }

  provide({ name }: Channel, key: string | undefined, handlers?: Handlers, from?: Value): void {
    if (key === undefined || key.includes(UNKNOWN)) return;
    const { run } = this.reading;
    const ends = handlers ? codeOf(run, handlers).ends : from ? definitionsOf(run, from) : [this.spot.source];
    this.out.offers.push({ type: 'provide', ...this.#place(), channel: name, key, ends });
  }

  use(channel: Channel, key: string | undefined, from?: Value): void {
    if (key && key !== UNKNOWN) this.#need({ type: 'use', channel, key }, from);
  }

  depend(paths: string | readonly string[], from?: Value): void {
    const usable = [paths].flat().filter((path) => /[^\W_]/.test(path));
    if (usable.length > 0) this.#need({ type: 'file', paths: usable }, from);
  }

  edge(kind: EdgeKind, to: Handlers, from?: Value): void {
    const modules = [to]
      .flat()
      .flatMap((one) => (one.kind === 'module' && one.file ? [{ file: one.file, name: '' }] : []));
    for (const target of [...modules, ...codeOf(this.reading.run, to).ends])
      this.#need({ type: 'edge', kind, target }, from);
  }

  mayCall(name: string): void {
    if ((this.#called ??= new Set()).has(name)) return;
    this.#called.add(name);
    this.out.needs.push({ type: 'call', name, source: this.spot.source, line: 1, requires: this.framework.requires });
  }

  entry(definition: Value): void {
    this.#mark(definition, this.out.entries);
  }

  manages(type: Value): void {
    this.#mark(type, this.out.managed);
    // Its base may not show as one from outside: Ruby opens a framework's classes again.
    const { entity } = type as Thing;
    if (entity?.module.path === this.reading.path)
      for (const name of callbackInto(entity)) this.#need({ type: 'call', name }, type);
  }

  #mark(definition: Value, marked: Set<SymbolId>): void {
    const { entity } = definition as Thing;
    if (entity?.module.path === this.reading.path && entity.declaration.symbol) marked.add(entity.declaration.symbol);
  }

  package(offer: PackageOffer): void {
    this.out.offers.push({ type: 'package', ...this.#place(), ...offer });
  }

  atOffset(offset: number): void {
    this.spot.line = this.reading.lineAt?.(Math.max(offset, 0)) ?? this.spot.line;
  }

  module(specifier: string, language?: string): Thing {
    const { run } = this.reading;
    const from = specifier.includes(UNKNOWN) ? undefined : this.reading.moduleFor(language);
    return (from && run.denoted(moduleValue(run.cx, from, specifier), from, run.top)) ?? run.absent;
  }

  passes(target: Value, positional: number, keywords: readonly string[]): void {
    const { definition } = target as Thing;
    if (definition?.kind !== 'function' || !definition.symbol) return;
    const args = [...new Array<Argument>(positional).fill(0), ...keywords.map((keyword): Argument => [keyword, 0])];
    const { misfit } = matchArguments(explicitParameters(definition), args);
    this.#need({
      type: 'check',
      subject: `runs ${definition.symbol.localName}`,
      target: endAround(definition),
      fault: misfit && ` and ${misfit}`,
    });
  }

  named(dottedName: string, language?: string): Thing {
    const thing = this.#named(dottedName, language);
    const subject = `names ${dottedName}`;
    if (thing.entity) this.#need({ type: 'check', subject, target: endAround(thing.entity) });
    else if (!thing.exists && !dottedName.includes(UNKNOWN))
      this.#need({ type: 'check', subject, fault: ', which is no longer there' });
    return thing;
  }

  #named(dottedName: string, language?: string): Thing {
    const { run } = this.reading;
    const from = dottedName.includes(UNKNOWN) ? undefined : this.reading.moduleFor(language);
    if (!from) return run.absent;
    const parts = dottedName.split('.');
    const inside = (start: Thing, names: string[]): Thing => names.reduce((object, name) => object.get(name), start);
    const root = run.denoted({ kind: 'module', target: { package: '' }, language: from.language }, from, run.top)!;
    const inPackage = inside(root, parts);
    if (inPackage.kind !== 'outside' && inPackage.exists && inPackage.entity) return inPackage;
    for (let length = parts.length; length > 0; length--) {
      const module = this.module(parts.slice(0, length).join('.'), language);
      if (module.exists) return inside(module, parts.slice(length));
    }
    return run.absent;
  }

  #code(handlers: Handlers | undefined): Code | undefined {
    const code = handlers && codeOf(this.reading.run, handlers);
    return code?.ends.length ? code : undefined;
  }

  #idOf(router: Router): string {
    if (typeof router === 'string') return SHARED_ROUTER + router;
    const { run } = this.reading;
    return run.routerIdOf(run.whole(router as Thing)) ?? `${this.file}#l${this.spot.line}`;
  }

  #place(at?: Value): Pick<Offer, 'file' | 'line' | 'requires'> {
    const { requires } = this.framework;
    const lines = (at as Thing | undefined)?.made?.facets.lines;
    if (lines?.line) return { file: lines.module.path, line: lines.line, requires };
    const entity = (at as Thing | undefined)?.entity;
    if (entity?.symbol) return { file: entity.module.path, line: this.reading.run.lineOf(entity), requires };
    return { file: this.file, line: this.spot.line, requires };
  }

  #need(need: Asked, from?: Value): void {
    const entity = from && ((from as Thing).definition ?? (from as Thing).entity);
    if (from && !entity) return;
    const source = entity ? endAround(entity) : this.spot.source;
    this.out.needs.push({ ...need, source, line: this.spot.line, requires: this.framework.requires });
  }
}
