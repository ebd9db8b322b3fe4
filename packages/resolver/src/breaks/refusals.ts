import { Flag, KIND, memberNameIn, objectIn } from '@crg/core';
import type { Context } from '../context.js';
import { evaluate } from '../evaluate/expressions.js';
import { asSupertype, lineageOf, ownMembers, partsOf } from '../evaluate/hierarchy.js';
import { allMemberNames } from '../evaluate/methods.js';
import { isFunction } from '../evaluate/namesakes.js';
import { boundTo, optionsOf, type Maybe, type Value } from '../evaluate/values.js';
import type { Entity, Module } from '../module.js';
import { contradicts, hasOptionalTypes } from './annotations.js';
import { lacksShape } from './shapes.js';
import { isContainer, isListed, isPlainData, orByName, scalarOf } from './sorts.js';
import { spell } from './spelling.js';

/** `from` is the file that uses the value. */
type Rule = (cx: Context, from: Module, actual: Value, expected: Value) => boolean;

const UNDERLYING = '_underlying';
const MAX_UNDERLYING = 8;
const [FUNCTION, INTERFACE, STRUCT, SCALAR, CHANNEL] = ['function', 'interface', 'struct', 'scalar', '_chan'];

const isUnread = ({ module, flags }: Entity): boolean =>
  (flags & Flag.Open) !== 0 || module.facts.errorLines.length > 0;

/** Whether values of other types may turn into this one, or its values into others. */
function converts(cx: Context, type: Entity): boolean {
  const { delegateField } = type.module.semantics;
  const isConversion = (name: string): boolean => name.startsWith('operator ') || name === delegateField;
  return !type.module.isLibrary && [...allMemberNames(cx, type)].some(isConversion);
}

/** What holds wherever types are checked: plain data of one sort is none of another, nor the repository's class. */
const differsInSort: Rule = (cx, from, value, wanted) => {
  if (wanted.kind !== 'instance') return false;
  const expected = wanted.type;
  if (value.kind === 'function') return !value.overloads[0].entity.name && isPlainData(expected);
  if (value.kind !== 'instance') return false;
  const actual = value.type;
  const [given, taken] = [scalarOf(actual), scalarOf(expected)];
  if (given >= 0 && taken >= 0) return given !== taken;
  if (isPlainData(actual) && lineageOf(cx, expected).some((type) => ownMembers(cx, type, '()').length > 0)) return true;
  if ((given >= 0 && isContainer(expected)) || (taken >= 0 && isContainer(actual))) return true;
  const isNamed = (type: Entity): boolean => scalarOf(type) >= 0 || !!type.symbol;
  if (!isNamed(actual) || !isNamed(expected) || converts(cx, actual) || converts(cx, expected)) return false;
  // A generator may add a supertype, and an enum may pass for a number or a text.
  if (lineageOf(cx, actual).some((type) => type.name === expected.name || isUnread(type))) return false;
  if (!from.semantics.nominalTypes)
    return taken >= 0 && (actual.kind === 'interface' || actual.children.some(isFunction));
  return expected.kind === 'class' || !expected.module.semantics.importsAreMembers;
};

/** Whether the standard type of one name certainly has no supertype of the other. */
const standardLacks = ({ semantics }: Module, type: string, supertype: string): boolean =>
  type !== supertype && isListed(semantics.standardSupertypes, type, supertype) === false;

const isStandardIn = (module: Module, name: string): boolean =>
  module.importsOf(name).every((id) => module.language.isStandardModule?.(spell(module, id)));

/** The names of the supertypes that a type has from outside, as it writes them. */
const outsideBasesOf = (cx: Context, type: Entity): [module: Module, name?: string][] =>
  partsOf(cx, type).flatMap(({ module, declaration: { bases = [], interfaces = [] } }) =>
    [...bases, ...interfaces].flatMap((id): [Module, string?][] => {
      const base = orByName(module, id, evaluate(cx, module, id));
      return base?.kind === 'instance' ? [] : [[module, base?.kind === 'external' ? base.name : undefined]];
    }),
  );

/** Where nothing converts, a value suits only its supertypes. Those of a type from outside are known from a table. */
const lacksSupertype: Rule = (cx, from, actual, expected) => {
  if ([actual, expected].some((one) => one.kind === 'instance' && one.type.module.language !== from.language))
    return differsInSort(cx, from, actual, expected);
  const wanted = expected.kind === 'instance' ? expected.type : undefined;
  const name = expected.kind === 'external' ? expected.name : wanted?.name;
  if (!name || (wanted?.module.isLibrary && name === from.semantics.rootType)) return false;
  const lacks = (module: Module, type: string | undefined): boolean =>
    !!type && isStandardIn(module, type) && standardLacks(from, type, name);
  if (actual.kind === 'function') return !actual.overloads[0].entity.name && wanted?.kind === 'class';
  if (actual.kind === 'external') {
    if (!actual.isInstance) return false;
    if (!wanted) return lacks(from, actual.name);
    // A generator names a subtype after its supertype.
    if (!wanted.module.isLibrary) return !actual.name.includes(name);
    return isFinal(wanted) ? actual.name !== name : lacks(from, actual.name);
  }
  if (actual.kind !== 'instance') return false;
  if (wanted && scalarOf(actual.type) >= 0 && scalarOf(actual.type) === scalarOf(wanted)) return false;
  const lineage = lineageOf(cx, actual.type);
  if (lineage.some((type) => type.name === name || isUnread(type))) return false;
  if (wanted && (!wanted.module.isLibrary || isFinal(wanted))) return true;
  return lineage.every((type) =>
    type.module.isLibrary
      ? (type !== actual.type && type.name === from.semantics.rootType) || standardLacks(from, type.name, name)
      : outsideBasesOf(cx, type).every(([module, base]) => lacks(module, base)),
  );
};

/** A scalar or an array, which no class extends. */
const isFinal = (type: Entity): boolean =>
  type.module.isLibrary && (type.name === '$Array' || (scalarOf(type) >= 0 && type.name !== 'Number'));

/** What a named type is made of. Undefined if that is not known. */
function underlyingOf(cx: Context, value: Maybe, depth = 0): Maybe {
  const [field] = value?.kind === 'instance' ? ownMembers(cx, value.type, UNDERLYING) : [];
  if (!field) return value;
  return depth < MAX_UNDERLYING
    ? underlyingOf(cx, evaluate(cx, field.module, field.declaration.type), depth + 1)
    : undefined;
}

/** What kind of thing a type is. The library describes its structs loosely. */
function makingOf(cx: Context, value: Maybe): string | undefined {
  if (value?.kind !== 'instance') return value?.kind === 'function' ? FUNCTION : undefined;
  const { type } = value;
  if (type.kind === 'interface') return INTERFACE;
  if (type.kind === 'object') return type.children.some(({ kind }) => kind === 'variable') ? STRUCT : undefined;
  if (ownMembers(cx, type, '()').length > 0) return FUNCTION;
  if (type.module.isLibrary)
    return scalarOf(type) >= 0 ? `${SCALAR} ${scalarOf(type)}` : isContainer(type) ? type.name : undefined;
  return `${STRUCT} ${type.name}`;
}

/** What every value that suits a type is made of. Undefined for an interface, and where that is not known. */
export function sortOf(cx: Context, type: Maybe): string | undefined {
  return sortOfUnderlying(cx, underlyingOf(cx, type));
}

function sortOfUnderlying(cx: Context, underlying: Maybe): string | undefined {
  const making = makingOf(cx, underlying);
  return making === INTERFACE || making === STRUCT ? undefined : making;
}

/** Whether a file names a type of this name, and only as `pkg.Name` of a standard package. */
function isOfStandardPackage(module: Module, name: string): boolean {
  const packages = module.facts.expressions.flatMap((one) =>
    one[KIND] === 'member' && memberNameIn(one) === name ? module.importsOf(spell(module, objectIn(one))) : [],
  );
  return packages.length > 0 && packages.every((id) => module.language.isStandardModule?.(spell(module, id)));
}

/** Whether a value is of a named type of the standard library, which this file writes. */
export const isStandardType = (module: Module, value: Value): boolean =>
  value.kind === 'instance'
    ? value.type.module.isLibrary && !/^(any)?$/.test(value.type.name)
    : value.kind === 'external' && !!value.isInstance && isOfStandardPackage(module, value.name);

/** Whether no value of another named type suits this sort. One may be made of a slice, a map or a function. */
export const isSelfContained = (sort: string): boolean =>
  sort.startsWith(STRUCT) || sort.startsWith(SCALAR) || sort === CHANNEL;

/** Where no type extends another, two must be made of the same. Interfaces have a judge of their own. */
const differsInMaking: Rule = (cx, from, value, wanted) => {
  const [actual, expected] = [underlyingOf(cx, value), underlyingOf(cx, wanted)];
  const [given, taken] = [makingOf(cx, actual), sortOfUnderlying(cx, expected)];
  if (taken === undefined) return false;
  if (given !== undefined) return given !== taken && !(given === STRUCT && taken.startsWith(STRUCT));
  if (actual !== value || expected !== wanted) return false;
  // A stranger's type may be an alias of anything that is not the repository's.
  if (isStandardType(from, value)) return isSelfContained(taken);
  return value.kind === 'external' && !!value.isInstance && taken.startsWith(STRUCT);
};

/** Whether two values of one generic type have arguments of which neither suits the other, whatever its variance. */
function differInArguments(cx: Context, from: Module, actual: Value, expected: Value): boolean {
  if (actual.kind !== 'instance' || expected.kind !== 'instance' || actual.vague || expected.vague) return false;
  const { neverConverts, implicitInterfaces, structuralTypes } = from.semantics;
  if (!neverConverts && !((implicitInterfaces ?? structuralTypes) && isContainer(expected.type))) return false;
  const seen = expected.bindings && asSupertype(cx, actual, expected.type);
  for (let entry = seen && expected.bindings; entry; entry = entry.next) {
    const given = boundTo(seen!.bindings, entry.key);
    if (refuses(cx, from, given, entry.value) && refuses(cx, from, entry.value, given)) return true;
  }
  return false;
}

function ruleOf(from: Module): Rule {
  const { semantics } = from;
  if (hasOptionalTypes(from)) return contradicts;
  if (semantics.neverConverts) return lacksSupertype;
  if (semantics.structuralTypes) return lacksShape;
  return semantics.implicitInterfaces ? differsInMaking : differsInSort;
}

/** Whether no value of the type `actual` suits `expected`. A union may be narrowed, so each option must fail. */
export function refuses(cx: Context, from: Module, actual: Maybe, expected: Maybe): boolean {
  const [given, taken] = [optionsOf(actual), optionsOf(expected)];
  if (!actual || !expected || [...given, ...taken].some(({ vague }) => vague === 'options')) return false;
  const rule = ruleOf(from);
  return given.every((one) =>
    taken.every((other) => rule(cx, from, one, other) || differInArguments(cx, from, one, other)),
  );
}
