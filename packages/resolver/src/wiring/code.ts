import {
  siteLine,
  siteRole,
  siteSource,
  type Code,
  type End,
  type Handlers,
  type NodePlace,
  type Span,
  type Value,
} from '@crg/core';
import { Collector } from '../edges/collector.js';
import { UseResolver } from '../edges/uses.js';
import { NONE, type Entity } from '../module.js';
import type { Interpreter } from './interpreter.js';
import type { Lines, Step, Thing } from './thing.js';
import { noteContent } from './written.js';

/** How deep wrappers may nest: `guard(cache(view))`. */
const MAX_WRAPPERS = 6;

/** The node that stands for a declaration, or else the one that holds it. */
export function endAround(entity: Entity): End {
  const { symbol, parent, module } = entity;
  return symbol || !parent ? { file: module.path, name: symbol?.localName ?? '' } : endAround(parent);
}

/** The declaration that a value was read from, and those that other branches give the same name. */
export function definitionsOf({ cx }: Interpreter, value: Value): End[] {
  const { entity } = value as Thing;
  return entity?.parent
    ? cx.named(entity.parent, entity.name).flatMap((one) => (one.symbol ? endAround(one) : []))
    : [];
}

const distinct = <T>(items: readonly T[]): T[] => [
  ...new Map(items.map((item) => [JSON.stringify(item), item])).values(),
];

/** Gathers what runs when a framework calls some handlers. */
class CodeCollector {
  readonly ends: End[] = [];
  readonly lambdas: Span[] = [];
  readonly uses: NonNullable<Code['uses']>[number][] = [];
  readonly possibleCalls: string[] = [];

  constructor(private readonly run: Interpreter) {}

  add(handler: Thing, depth: number): void {
    if (depth > MAX_WRAPPERS) return;
    if (handler.kind === 'list') return handler.items.forEach((item) => this.add(item, depth + 1));
    for (const thing of this.run.whole(handler).chain) {
      const { entity, step, lines } = thing.facets;
      if (entity?.symbol && entity.kind !== 'file' && (entity.kind === 'function' || thing.kind !== 'text'))
        this.ends.push(endAround(entity));
      for (const part of step ? this.#partsOf(step) : NONE) this.add(part, depth + 1);
      if (step) return;
      if (thing.inner || thing.kind !== 'function') continue;
      const { definition } = thing;
      if (definition!.symbol) this.ends.push(endAround(definition!));
      else this.#addLambda(definition!, lines);
    }
  }

  /** What a call makes of its arguments is taken to run them. What an app gives does not run the whole app. */
  #partsOf({ callee, receiver, args }: Step): Thing[] {
    const isOfApp = !callee && receiver.origins.some((origin) => this.run.book.isAlias(origin));
    return [...(isOfApp ? NONE : [callee ?? receiver]), ...(args?.() ?? NONE)];
  }

  #addLambda(lambda: Entity, lines: Lines | undefined): void {
    const { cx } = this.run;
    const { module } = lambda;
    const owner = endAround(lambda);
    noteContent(cx, module);
    this.ends.push(owner);
    if (!lines) return;
    this.lambdas.push({ owner, line: lines.line, lastLine: lines.lastLine });
    const found = new Collector(module);
    const resolver = new UseResolver(cx, module, found);
    for (const site of this.run.sitesOf(module)) {
      const isInside = siteLine(site) >= lines.line && siteLine(site) <= lines.lastLine;
      const isOwn = module.facts.symbols[siteSource(site)].localName === owner.name;
      if (isInside && isOwn && siteRole(site) !== 'import') resolver.resolve(site);
    }
    const endAt = ({ file, symbol }: NodePlace): End => ({
      file,
      name: cx.module(file)!.facts.symbols[symbol].localName,
    });
    for (const { kind, target, line } of found.edges) this.uses.push({ kind, target: endAt(target), line });
    this.possibleCalls.push(...[...found.possibleCalls.values()].flat());
  }
}

export function codeOf(run: Interpreter, handlers: Handlers): Code {
  const collector = new CodeCollector(run);
  for (const handler of [handlers].flat()) collector.add(handler as Thing, 0);
  const { ends, lambdas, uses, possibleCalls } = collector;
  return lambdas.length > 0
    ? { ends: distinct(ends), lambdas, uses: distinct(uses), possibleCalls }
    : { ends: distinct(ends) };
}
