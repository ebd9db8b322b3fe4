import { Flag } from '@crg/core';
import type { Context } from '../context.js';
import { apparentType, explicitParameters, selfOf } from '../evaluate/declarations.js';
import { evaluate } from '../evaluate/expressions.js';
import { hierarchyOf, lineageOf, ownMembers } from '../evaluate/hierarchy.js';
import { methodsNamed } from '../evaluate/methods.js';
import { isVariable } from '../evaluate/namesakes.js';
import { substitute, type Bound, type Maybe } from '../evaluate/values.js';
import type { Entity } from '../module.js';
import { refuses } from './refusals.js';
import { orByName, spellType } from './sorts.js';

/** What Java's `Object` has, and the library does not list. */
const UNLISTED = /^(clone|finalize)$/;

const typeOf = (cx: Context, { module, declaration: { type } }: Entity): Maybe =>
  orByName(module, type, evaluate(cx, module, type));

/** Overloads are told apart by their number of parameters, and by those whose types certainly differ. */
export function mayOverride(cx: Context, method: Entity, other: Entity): boolean {
  const { namesakesOverload, noTypeAliases } = method.module.semantics;
  const [ours, theirs] = [explicitParameters(method), explicitParameters(other)];
  const nameOf = (parameter: Entity): string | undefined => {
    const type = typeOf(cx, parameter);
    return type?.kind === 'instance' ? type.type.name : type?.kind === 'external' ? type.name : undefined;
  };
  const differ = (one: Entity, at: number): boolean => new Set([one, theirs[at]].map(nameOf).filter(Boolean)).size > 1;
  const areNamed = noTypeAliases && other.module.language === method.module.language && !other.module.isLibrary;
  return !namesakesOverload || (ours.length === theirs.length && !(areNamed && ours.some(differ)));
}

/** Why a method's result cannot stand for that of the one that it overrides. */
export function resultMisfit(cx: Context, method: Bound, overridden: Bound): string | undefined {
  const { module } = method.entity;
  if (!module.semantics.neverConverts || overridden.entity.module.language !== module.language) return undefined;
  const [given, expected] = [method, overridden].map(({ entity, bindings }) =>
    substitute(typeOf(cx, entity), bindings),
  );
  const actual = apparentType(cx, given);
  // A subtype that no file declares may be generated.
  const isStranger =
    actual?.kind === 'external' &&
    expected?.kind === 'instance' &&
    !!expected.type.symbol &&
    !Object.hasOwn(module.semantics.standardSupertypes ?? {}, actual.name);
  return !isStranger && refuses(cx, module, actual, expected)
    ? `${spellType(actual)} is no ${spellType(expected)}`
    : undefined;
}

/** What a method overrides. */
export interface Overriding {
  /** The repository's method, if there may be one. */
  target?: Entity;
  /** It says that it overrides one, and there is none. */
  isOrphan?: boolean;
  /** A supertype from outside may have one. */
  isUnsure?: boolean;
  resultMisfit?: string;
}

/** Judges a method against those of its supertypes, where a compiler does. */
export function overridingBy(cx: Context, method: Entity): Overriding {
  const type = method.parent!;
  const self = selfOf(cx, type)!;
  const lineage = lineageOf(cx, type);
  // A property of one language is a method of another.
  if (lineage.some(({ module }) => module.language !== type.module.language)) return {};
  const overridden = methodsNamed(cx, self, method.name).filter(
    ({ entity }) =>
      !ownMembers(cx, type, method.name).includes(entity) &&
      (entity.module.isLibrary || mayOverride(cx, method, entity)),
  );
  const isUnsure = hierarchyOf(cx, type).isOpen || lineage.some(({ module }) => module.facts.errorLines.length > 0);
  const isProperty = (owner: Entity): boolean => owner !== type && ownMembers(cx, owner, method.name).some(isVariable);
  if (!type.module.semantics.onlyMethodsImplement && lineage.some(isProperty)) return {};
  // A record's accessor says that it overrides, and needs no supertype for it.
  const isAccessor = type.children.some(
    (one) => one.has(Flag.Constructor) && !one.symbol && one.named(method.name).length > 0,
  );
  if (overridden.length === 0 && isAccessor) return {};
  if (overridden.length === 0) return { isOrphan: method.has(Flag.Override) && !UNLISTED.test(method.name), isUnsure };
  const own = overridden.filter(({ entity }) => entity.symbol);
  const misfits = own.map((other) => resultMisfit(cx, { entity: method, bindings: undefined }, other));
  // Of one class's overloads, it overrides just one.
  const isCertain = ({ entity }: Bound): boolean =>
    own.every((other, at) => other.entity.parent !== entity.parent || misfits[at]);
  const at = own.findIndex((other, place) => misfits[place] && isCertain(other));
  return { target: own[Math.max(at, 0)]?.entity, resultMisfit: misfits[at], isUnsure };
}
