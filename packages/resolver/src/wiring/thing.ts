import { Flag, UNKNOWN, type Pattern, type Value, type WrittenCall } from '@crg/core';
import type { Denotation } from '../evaluate/values.js';
import { NONE, type Entity, type Module } from '../module.js';
import type { Frame, Interpreter } from './interpreter.js';
import { callsWithin, chainedTo } from './neighbours.js';
import { expand, matchesOrigin } from './rule-book.js';

/** What a value is, once names are followed. */
export type Shape =
  | { readonly kind: 'unknown' }
  | { readonly kind: 'text'; readonly patterns: () => readonly string[] }
  | { readonly kind: 'list'; readonly items: () => readonly Thing[] }
  | { readonly kind: 'map'; readonly entries: () => readonly (readonly [string, Thing])[] }
  | { readonly kind: 'function' | 'class' | 'instance'; readonly entity: Entity }
  | { readonly kind: 'module'; readonly denotation: Denotation; readonly from: Module; readonly root?: Entity }
  | {
      readonly kind: 'outside';
      readonly origins: readonly string[];
      /** The import that it comes from. */
      readonly specifier?: string;
      /** Its origins without those of a declared type, if it has one. */
      readonly ownOrigins?: readonly string[];
    };

/** A call, or the reading of an outside member. */
export interface Step {
  readonly method: string;
  readonly receiver: Thing;
  readonly callee?: Thing;
  readonly args?: () => readonly Thing[];
  readonly hasSpread?: boolean;
  readonly keywords?: () => readonly (readonly [string, Thing])[];
}

export interface Lines {
  readonly module: Module;
  readonly line: number;
  readonly lastLine: number;
}

/** What is known of how a value was written. */
export interface Facets {
  /** The declaration that it was read from. */
  readonly entity?: Entity;
  readonly step?: Step;
  readonly call?: WrittenCall;
  /** Those of a call or a lambda. */
  readonly lines?: Lines;
  /** That in which a call or a lambda was written. */
  readonly frame?: Frame;
  readonly typeArgs?: () => readonly Thing[];
  /** A router that is handed to a function is known there by the parameter. */
  readonly routerId?: string;
  readonly isAbsent?: boolean;
}

const MODIFIERS = [
  [Flag.Abstract, 'abstract'],
  [Flag.Static, 'static'],
  [Flag.Constructor, 'constructor'],
  [Flag.Override, 'override'],
  [Flag.Private | Flag.Restricted, 'restricted'],
] as const;

export const UNKNOWN_SHAPE: Shape = { kind: 'unknown' };

/** A value, or a name or call that gives one. What it gives is worked out when it is first needed. */
export class Thing implements Value {
  #inner: Thing | undefined;

  constructor(
    private readonly run: Interpreter,
    private readonly source: Shape | (() => Thing),
    readonly facets: Facets = {},
  ) {}

  get inner(): Thing | undefined {
    if (typeof this.source !== 'function' || this.#inner) return this.#inner;
    // A value that needs itself is unknown.
    this.#inner = this.run.unknown;
    const inner = this.run.nested(this.source);
    return (this.#inner = inner.chain.includes(this) ? this.run.unknown : inner);
  }

  /** Itself, what it gives, and so on. */
  get chain(): Thing[] {
    const chain: Thing[] = [this];
    for (let next = this.inner; next; next = next.inner) chain.push(next);
    return chain;
  }

  get shape(): Shape {
    return typeof this.source === 'function' ? this.inner!.shape : this.source;
  }

  /** Like `shape`, where that needs no work. */
  get plainShape(): Shape | undefined {
    return typeof this.source === 'function' ? undefined : this.source;
  }

  /** The innermost call: the one that made it. */
  get made(): Thing | undefined {
    return this.facets.call && this.run.isOwnStep(this) ? this : this.chain.findLast(({ facets }) => facets.step);
  }

  get entity(): Entity | undefined {
    return this.facets.entity ?? this.definition;
  }

  /** The function or class that it is, or is an instance of. */
  get definition(): Entity | undefined {
    const { shape } = this;
    return shape.kind === 'module' ? shape.root : 'entity' in shape ? shape.entity : undefined;
  }

  get origins(): readonly string[] {
    const { shape } = this;
    if (shape.kind === 'outside') return shape.origins;
    return shape.kind === 'class' || shape.kind === 'instance' ? this.run.definitions.originsOf(shape.entity) : NONE;
  }

  get exists(): boolean {
    return !this.facets.isAbsent;
  }

  get kind(): Value['kind'] {
    return this.shape.kind;
  }

  get id(): string | undefined {
    return this.run.idOf(this);
  }

  is(pattern: Pattern): boolean {
    const { origins } = this;
    return origins.length > 0 && expand(pattern).some((one) => matchesOrigin(one, origins));
  }

  or(other: Value): Value {
    return this.exists ? this : other;
  }

  get patterns(): readonly string[] {
    if (!this.exists) return [''];
    const { shape } = this;
    return shape.kind === 'text' ? this.run.nested(shape.patterns, [UNKNOWN]) : [this.run.textOf(this) ?? UNKNOWN];
  }

  get pattern(): string {
    return this.patterns[0];
  }

  get text(): string | undefined {
    const { pattern } = this;
    return this.exists && !pattern.includes(UNKNOWN) ? pattern : undefined;
  }

  get items(): readonly Thing[] {
    const { shape } = this;
    return shape.kind === 'list' ? this.run.nested(shape.items, NONE) : this.exists ? [this] : NONE;
  }

  get entries(): readonly (readonly [string, Thing])[] {
    const { shape } = this;
    if (shape.kind === 'map') return this.run.nested(shape.entries, NONE);
    return shape.kind === 'instance' && shape.entity.kind === 'object'
      ? this.members.map((one) => [one.name, one])
      : NONE;
  }

  get(name: string): Thing {
    return this.exists ? this.run.whole(this.run.member(this, name)) : this;
  }

  get method(): string {
    return this.made?.facets.step!.method ?? '';
  }

  get receiver(): Thing {
    return this.made?.facets.step!.receiver ?? this.run.absent;
  }

  get args(): readonly Thing[] {
    return this.made?.facets.step!.args?.() ?? NONE;
  }

  get keywords(): readonly (readonly [string, Thing])[] {
    return this.made?.facets.step!.keywords?.() ?? NONE;
  }

  get hasSpread(): boolean {
    return this.made?.facets.step!.hasSpread ?? false;
  }

  arg(...places: readonly (number | string)[]): Thing {
    for (const place of places) {
      const given = typeof place === 'number' ? this.args.at(place) : this.keywords.find(([key]) => key === place)?.[1];
      if (given) return given;
    }
    return this.run.absent;
  }

  get typeArgs(): readonly Thing[] {
    return this.facets.typeArgs?.() ?? this.inner?.typeArgs ?? NONE;
  }

  get around(): Thing {
    return this.run.around(this.made ?? this);
  }

  get chained(): Thing {
    return chainedTo(this.run, this);
  }

  get calls(): readonly Thing[] {
    return callsWithin(this.run, this);
  }

  get outermost(): Thing {
    const call = this.chain.find(({ facets }) => facets.step);
    return call ? new Thing(this.run, call.shape, call.facets) : this.run.absent;
  }

  get modifiers(): Value['modifiers'] {
    const { entity } = this;
    // The part that stands for a type with several is marked abstract only since it may lack methods.
    if (!entity || entity.has(Flag.ExportOnly)) return NONE;
    return MODIFIERS.filter(([mask]) => entity.has(mask)).map(([, name]) => name);
  }

  get name(): string {
    return this.entity?.name ?? this.method;
  }

  get file(): string {
    return (this.facets.lines?.module ?? this.entity?.module)?.path ?? '';
  }

  get owner(): Thing {
    return this.run.definitions.ownerOf(this);
  }

  get decorators(): readonly Thing[] {
    return this.run.definitions.decoratorsOf(this);
  }

  decorator(pattern: Pattern): Thing {
    return this.decorators.find((decorator) => decorator.is(pattern)) ?? this.run.absent;
  }

  get parameters(): readonly Thing[] {
    return this.run.definitions.parametersOf(this);
  }

  get members(): readonly Thing[] {
    return this.run.definitions.membersOf(this);
  }

  get bases(): readonly Thing[] {
    return this.run.definitions.basesOf(this);
  }

  get type(): Thing {
    return this.run.definitions.typeOf(this);
  }

  get result(): Thing {
    return this.run.definitions.resultOf(this);
  }
}
