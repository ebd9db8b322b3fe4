import { flatMap, type Language, type ModuleTarget } from '@crg/core';
import { NONE, type Entity } from '../module.js';

/** What type parameters stand for. A class as the key stands for its `this`. The first entry for a key wins. */
export type Bindings = { readonly key: Entity; readonly value: Value; readonly next: Bindings } | undefined;

export interface Instance {
  readonly vague?: Vagueness;
  readonly kind: 'instance';
  readonly type: Entity;
  readonly bindings: Bindings;
  /** The receiver of a method of `type`, whose class may be any subclass. */
  readonly isSelf?: boolean;
}

/** A declaration as seen from somewhere. */
export interface Bound {
  readonly entity: Entity;
  readonly bindings: Bindings;
}

/** How a member was reached: `exact` is through `super`, which like `class` rules out overrides. */
export type Access = 'instance' | 'class' | 'exact';

export interface FunctionValue {
  readonly vague?: Vagueness;
  readonly kind: 'function';
  readonly overloads: readonly Bound[];
  readonly access?: Access;
  readonly receiver?: Value;
}

/**
 * What a value leaves out, which matters only where a misfit must be certain: `options` of a union or intersection that
 * are not known, or what a type of the library such as `Partial` does to its `members`.
 */
export type Vagueness = 'options' | 'members';

export type Value = { readonly vague?: Vagueness } & (
  | Instance
  | FunctionValue
  | { readonly kind: 'class'; readonly instance: Value }
  | { readonly kind: 'super'; readonly self: Instance; readonly isStatic: boolean }
  | { readonly kind: 'namespace'; readonly parts: readonly Entity[] }
  | { readonly kind: 'module'; readonly target: Exclude<ModuleTarget, { missing: true }>; readonly language: Language }
  /** Something in a module outside the repository, or a value of a type from there. */
  | { readonly kind: 'external'; readonly name: string; readonly isInstance?: boolean }
  | { readonly kind: 'tuple'; readonly items: readonly Maybe[]; readonly language: Language }
  | { readonly kind: 'union'; readonly options: readonly Value[] }
  | { readonly kind: 'intersection'; readonly options: readonly Value[] }
  /** A value of a type parameter. */
  | { readonly kind: 'generic'; readonly parameter: Entity }
);

export type External = Extract<Value, { kind: 'external' }>;

/** Undefined is a value about which nothing is known. */
export type Maybe = Value | undefined;

/** The declarations that a name leads to. */
export interface Reference {
  readonly kind: 'reference';
  readonly members: readonly Bound[];
  /** Namespaces with the same name, whose members it has too. */
  readonly namespaces?: readonly Entity[];
  /** A class that has the name of these functions. */
  readonly rivalClass?: Entity;
  /** The declared type to use if the assignments in `members` tell nothing. */
  readonly declared?: Bound;
  readonly access?: Access;
  readonly receiver?: Value;
}

/** A name that is certainly not there, or not for this file. */
export interface Missing {
  readonly kind: 'missing';
  readonly cause: 'name' | 'member' | 'hidden';
}

export type Denotation =
  Value | Reference | Missing | { readonly kind: 'choice'; readonly options: readonly Denotation[] } | undefined;

export const MEANINGS = ['value', 'type', 'callee'] as const;
export type Meaning = (typeof MEANINGS)[number];

const MAX_OPTIONS = 12;
const MAX_NESTING = 6;

// Common values are not copied with a spread: V8 gives each such copy a shape of its own, which slows every reader.
export const instanceOfType = (type: Entity, bindings?: Bindings, isSelf?: boolean, vague?: Vagueness): Instance => ({
  kind: 'instance',
  type,
  bindings,
  isSelf,
  vague,
});
export const rebound = (instance: Instance, bindings: Bindings, isSelf = instance.isSelf): Instance =>
  instanceOfType(instance.type, bindings, isSelf, instance.vague);
export const functionValue = (
  overloads: readonly Bound[],
  access?: Access,
  receiver?: Value,
  vague?: Vagueness,
): FunctionValue => ({ kind: 'function', overloads, access, receiver, vague });
export const external = (name: string, isInstance?: boolean, vague?: Vagueness): Value => ({
  kind: 'external',
  name,
  isInstance,
  vague,
});

export const missing = (cause: Missing['cause']): Missing => ({ kind: 'missing', cause });
export const isFound = (denotation: Denotation): boolean => denotation !== undefined && denotation.kind !== 'missing';
export const bind = (key: Entity, value: Maybe, next: Bindings): Bindings => (value ? { key, value, next } : next);
export const classOf = (value: Maybe): Maybe => mapOptions(value, (instance) => ({ kind: 'class', instance }));
export const optionsOf = (value: Maybe): readonly Value[] =>
  !value ? NONE : value.kind === 'union' ? value.options : [value];
export const alternativesOf = (denotation: Denotation): readonly Denotation[] =>
  denotation?.kind === 'choice' ? denotation.options : [denotation];

export function boundTo(bindings: Bindings, key: Entity): Maybe {
  for (let entry = bindings; entry; entry = entry.next) if (entry.key === key) return entry.value;
  return undefined;
}

function isSame(a: Maybe, b: Maybe): boolean {
  if (a === b || !a || !b) return a === b;
  if (a.kind === 'instance' && b.kind === 'instance')
    return a.type === b.type && a.isSelf === b.isSelf && areSame(a.bindings, b.bindings);
  if (a.kind === 'class' && b.kind === 'class') return isSame(a.instance, b.instance);
  if (a.kind === 'generic' && b.kind === 'generic') return a.parameter === b.parameter;
  if (a.kind === 'external' && b.kind === 'external') return a.name === b.name && a.isInstance === b.isInstance;
  if (a.kind === 'function' && b.kind === 'function') return a.overloads[0].entity === b.overloads[0].entity;
  // Structure decides, never identity: whether two results are one object depends on what was memoised.
  if (a.kind === 'tuple' && b.kind === 'tuple') return areAllSame(a.items, b.items);
  if ('options' in a && 'options' in b) return a.kind === b.kind && areAllSame(a.options, b.options);
  if (a.kind === 'namespace' && b.kind === 'namespace') return a.parts[0] === b.parts[0];
  if (a.kind === 'super' && b.kind === 'super') return a.self.type === b.self.type;
  return a.kind === 'module' && b.kind === 'module' && JSON.stringify(a.target) === JSON.stringify(b.target);
}

const areAllSame = (a: readonly Maybe[], b: readonly Maybe[]): boolean =>
  a.length === b.length && a.every((item, i) => isSame(item, b[i]));
const areSame = (a: Bindings, b: Bindings): boolean =>
  a === b || (!!a && !!b && a.key === b.key && isSame(a.value, b.value) && areSame(a.next, b.next));

export function blurred(value: Maybe, vague: Vagueness): Maybe {
  if (!value || value.vague === 'options' || value.vague === vague) return value;
  if (value.kind === 'instance') return instanceOfType(value.type, value.bindings, value.isSelf, vague);
  if (value.kind !== 'union' && value.kind !== 'intersection') return { ...value, vague };
  return { ...value, options: value.options.map((option) => blurred(option, vague)!) };
}

/** Unknown options are left out. Too many say nothing useful. */
export function unionOf(values: readonly Maybe[]): Maybe {
  if (values.length === 1) return values[0];
  const options: Value[] = [];
  for (const value of values) {
    for (const option of optionsOf(value)) {
      const at = options.findIndex((other) => isSame(other, option));
      if (at < 0 && options.push(option) > MAX_OPTIONS) return undefined;
      if (at >= 0 && option.vague) options[at] = blurred(options[at], option.vague)!;
    }
  }
  const union: Maybe = options.length > 1 ? { kind: 'union', options } : options[0];
  return values.includes(undefined) ? blurred(union, 'options') : union;
}

export const mapOptions = (value: Maybe, map: (option: Value) => Maybe): Maybe =>
  value?.kind === 'union' ? unionOf(value.options.map(map)) : value && map(value);

/** Missing only if every option is. */
export function choiceOf(denotations: readonly Denotation[]): Denotation {
  if (denotations.length === 1) return denotations[0];
  const options = flatMap(denotations, alternativesOf).filter(isFound);
  if (options.length > MAX_OPTIONS * 2) return undefined;
  return options.length > 1
    ? { kind: 'choice', options }
    : (options[0] ?? (denotations.every(Boolean) ? denotations[0] : undefined));
}

function substituteAll(own: Bindings, outer: Bindings, depth: number): Bindings {
  if (!own) return own;
  const value = substitute(own.value, outer, depth + 1);
  const next = substituteAll(own.next, outer, depth);
  return value === own.value && next === own.next ? own : bind(own.key, value, next);
}

/** An anonymous type or function can name the type parameters around it, so it takes their bindings along. */
function capture(own: Bindings, outer: Bindings, depth: number): Bindings {
  let captured = substituteAll(own, outer, depth);
  for (let entry = outer; entry; entry = entry.next) {
    if (!boundTo(captured, entry.key)) captured = bind(entry.key, entry.value, captured);
  }
  return captured;
}

/** Replaces type parameters, and `this`, by what they are bound to. A part that has none is shared. */
export function substitute(value: Maybe, bindings: Bindings, depth = 0): Maybe {
  if (!value || !bindings) return value;
  if (depth > MAX_NESTING) return undefined;
  switch (value.kind) {
    case 'generic': {
      const bound = boundTo(bindings, value.parameter) ?? value;
      return value.vague ? blurred(bound, value.vague) : bound;
    }
    case 'instance': {
      const self = value.isSelf && boundTo(bindings, value.type);
      if (self) return self;
      const inner =
        value.type.kind === 'object'
          ? capture(value.bindings, bindings, depth + 1)
          : substituteAll(value.bindings, bindings, depth);
      return inner === value.bindings ? value : rebound(value, inner);
    }
    default:
      return substituteInParts(value, bindings, depth + 1);
  }
}

function substituteInParts(value: Value, bindings: Bindings, depth: number): Maybe {
  const inner = (part: Maybe): Maybe => substitute(part, bindings, depth);
  switch (value.kind) {
    case 'function': {
      const overloads = value.overloads.map((one) => ({
        entity: one.entity,
        bindings: capture(one.bindings, bindings, depth),
      }));
      return functionValue(overloads, value.access, value.receiver, value.vague);
    }
    case 'class':
      return classOf(inner(value.instance));
    case 'tuple':
      return { kind: 'tuple', items: value.items.map(inner), language: value.language, vague: value.vague };
    case 'union': {
      const options = value.options.map(inner);
      return options.every((option, at) => option === value.options[at]) ? value : unionOf(options);
    }
    case 'intersection':
      return { kind: 'intersection', options: value.options.map(inner).filter((option) => option !== undefined) };
    default:
      return value;
  }
}

/** Whether a call's arguments could tell more about a value. */
export function mayBeGeneric(value: Maybe, depth = 0): boolean {
  if (!value || depth > MAX_NESTING) return false;
  const inner = (part: Maybe): boolean => mayBeGeneric(part, depth + 1);
  if (value.kind === 'instance') {
    for (let entry = value.bindings; entry; entry = entry.next) if (inner(entry.value)) return true;
    return value.type.kind === 'object';
  }
  if (value.kind === 'class') return inner(value.instance);
  if (value.kind === 'tuple') return value.items.some(inner);
  return 'options' in value ? value.options.some(inner) : value.kind === 'generic' || value.kind === 'function';
}
