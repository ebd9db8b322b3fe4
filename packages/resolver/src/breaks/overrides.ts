import { Flag } from '@crg/core';
import type { Context } from '../context.js';
import { apparentType, explicitParameters, selfOf } from '../evaluate/declarations.js';
import { evaluate } from '../evaluate/expressions.js';
import { hierarchyOf, lineageOf, ownMembers } from '../evaluate/hierarchy.js';
import { methodsNamed } from '../evaluate/methods.js';
import { isVariable } from '../evaluate/namesakes.js';
import { substitute, type Bound, type Maybe } from '../evaluate/values.js';
import type { Entity, Module } from '../module.js';
import { hasOptionalTypes } from './annotations.js';
import { isReadyType } from './awaiting.js';
import { refuses } from './refusals.js';
import { isNo, orByName, spellType } from './sorts.js';
import { isUnchecked } from './verdicts.js';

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

/** Whether what an override gives and takes can be judged in this file. */
export const checksOverrides = (module: Module): boolean =>
  hasOptionalTypes(module) ||
  (!isUnchecked(module) && !!(module.semantics.neverConverts ?? module.semantics.structuralTypes));

/** Why a method's result cannot stand for that of the one that it overrides. */
export function resultMisfit(cx: Context, method: Bound, overridden: Bound): string | undefined {
  const { module } = method.entity;
  if (!checksOverrides(module) || overridden.entity.module.language !== module.language) return undefined;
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
    ? isNo(spellType(actual), spellType(expected))
    : undefined;
}

/** Why a method cannot be called as the one that it overrides is, where only its name says that it overrides. */
function callMisfit(method: Entity, overridden: Entity): string | undefined {
  const [ours, theirs] = [explicitParameters(method), explicitParameters(overridden)];
  const isPlain = (one: Entity): boolean => !one.has(Flag.Rest | Flag.KeywordRest);
  if (![...ours, ...theirs].every(isPlain)) return undefined;
  const required = ours.filter((one) => !one.has(Flag.Optional));
  if (required.length > theirs.length) return `it requires ${required.at(-1)!.name}, which is not passed`;
  // Elsewhere a function may ignore arguments.
  const untaken = hasOptionalTypes(method.module) && theirs.length > ours.length;
  const lacking = untaken && theirs.find(({ name }) => ours.every((one) => one.name !== name));
  return lacking ? `it does not take ${lacking.name}` : undefined;
}

function misfitOf(cx: Context, method: Entity, overridden: Bound): string | undefined {
  const { module } = method;
  const other = overridden.entity;
  const results = (): string | undefined => resultMisfit(cx, { entity: method, bindings: undefined }, overridden);
  if (module.semantics.namesakesOverload || !checksOverrides(module)) return results();
  const isPlain = (one: Entity): boolean =>
    one.kind === 'function' &&
    !one.has(Flag.AnyArguments | Flag.Setter) &&
    ownMembers(cx, one.parent!, one.name).filter((namesake) => !namesake.has(Flag.Setter)).length === 1;
  // Special and mangled names override nothing in the usual way.
  if (!isPlain(method) || !isPlain(other) || method.name.startsWith('__')) return undefined;
  if (hasOptionalTypes(module) && method.has(Flag.Async) !== other.has(Flag.Async)) {
    const sync = method.has(Flag.Async) ? other : method;
    return isReadyType(cx, typeOf(cx, sync)) ? 'only one of them is async' : undefined;
  }
  return callMisfit(method, other) ?? results();
}

/** What a method overrides. */
export interface Overriding {
  /** The repository's method, if there may be one. */
  target?: Entity;
  /** It says that it overrides one, and there is none. */
  isOrphan?: boolean;
  /** A supertype from outside may have one. */
  isUnsure?: boolean;
  /** Why it cannot stand for that one. */
  misfit?: string;
}

/** Judges a method against those of its supertypes, where a compiler does. */
export function overridingBy(cx: Context, method: Entity): Overriding {
  const type = method.parent!;
  const self = selfOf(cx, type)!;
  const lineage = lineageOf(cx, type);
  // A property of one language is a method of another.
  if (lineage.some(({ module }) => module.language !== type.module.language)) return {};
  // A base such as `Omit<Base, 'name'>` need not have the method.
  if (hierarchyOf(cx, type).ancestors.some(({ vague }) => vague)) return {};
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
  const misfits = own.map((other) => misfitOf(cx, method, other));
  // Of one class's overloads, it overrides just one.
  const isCertain = ({ entity }: Bound): boolean =>
    own.every((other, at) => other.entity.parent !== entity.parent || misfits[at]);
  const at = own.findIndex((other, place) => misfits[place] && isCertain(other));
  return { target: own[Math.max(at, 0)]?.entity, misfit: misfits[at], isUnsure };
}
