import { Flag, KIND, partsIn, type ExprId } from '@crg/core';
import type { Context } from '../context.js';
import { denoteUse, entitiesIn } from '../edges/uses.js';
import { evaluate } from '../evaluate/expressions.js';
import { hierarchyOf, lineageOf, ownMembers } from '../evaluate/hierarchy.js';
import { allMemberNames } from '../evaluate/methods.js';
import { isFunction } from '../evaluate/namesakes.js';
import { isFound, optionsOf, type Maybe, type Value } from '../evaluate/values.js';
import type { Entity, Module } from '../module.js';
import { spell } from './spelling.js';

/** A type that is known, or the name of one from outside. */
export type Sort = Entity | string;

export const nameOfSort = (sort: Sort): string => (typeof sort === 'string' ? sort : sort.name);

/** The types of the languages' libraries that never stand for one another. */
const SCALARS = [
  /^bool(ean)?$/i,
  /^str(ing)?$/i,
  /^(number|integer|long|short|double|decimal|character|(u?int|float|[iuf])\d*)$/i,
];
const BOOLEAN = 0;
const CONTAINER = /^_?(slice|array|vec|list|set|(hash)?map|dictionary|chan|regexp|promise)$/i;

/** What a promise or a coroutine has, and what a parser spells the language's protocols as. */
export const PENDING_MEMBER = /^(then|catch|finally|close|send|throw|cr_\w+|__\w+__|\[.*\])$/;

const isContainer = ({ module, name }: Entity): boolean => module.isLibrary && CONTAINER.test(name);
const scalarOf = ({ module, name }: Entity): number =>
  module.isLibrary ? SCALARS.findIndex((pattern) => pattern.test(name)) : -1;

/** Whether it is plain data of the language's own, which cannot be called. */
export const isPlainData = (type: Entity): boolean => scalarOf(type) >= 0 || isContainer(type);

const MAX_ALIASES = 8;

/** Whether a written type is a union with an option that is not known. Its value leaves that option out. */
export function hasUnknownOption(cx: Context, module: Module, id: ExprId = 0, aliases = 0): boolean {
  const written = module.facts.expressions[id];
  if (written[KIND] === 'union')
    return partsIn(written).some((part) => !evaluate(cx, module, part) || hasUnknownOption(cx, module, part, aliases));
  const [named] = written[KIND] === 'instance' ? entitiesIn(denoteUse(cx, module, id)) : [];
  if (named?.kind !== 'alias') return false;
  return aliases === MAX_ALIASES || hasUnknownOption(cx, named.module, named.declaration.type, aliases + 1);
}

/** The sort of `value`, which the type written at `id` gives. */
export function sortOf(cx: Context, module: Module, id: ExprId | undefined, value: Maybe): Sort | undefined {
  if (value?.kind === 'instance') return hasUnknownOption(cx, module, id) ? undefined : value.type;
  if (!id || !module.semantics.neverConverts || module.facts.expressions[id][KIND] !== 'instance') return undefined;
  const named = denoteUse(cx, module, id);
  return !isFound(named) || named?.kind === 'external' ? spell(module, id).split('.').at(-1) : undefined;
}

/** Whether values of other types may turn into this one, or its values into others. */
function converts(cx: Context, type: Entity): boolean {
  const { delegateField } = type.module.semantics;
  const isConversion = (name: string): boolean =>
    name.startsWith('operator ') || name === delegateField || name === '_underlying';
  return !type.module.isLibrary && [...allMemberNames(cx, type)].some(isConversion);
}

const isUnread = ({ module, flags }: Entity): boolean =>
  (flags & Flag.Open) !== 0 || module.facts.errorLines.length > 0;

/** Whether all its supertypes are the repository's, or the library's interfaces that only mark a type. */
const isHomeGrown = (cx: Context, type: Entity): boolean =>
  lineageOf(cx, type).every(
    (owner) =>
      !isUnread(owner) &&
      (owner.module.isLibrary
        ? owner.name === type.module.semantics.rootType || owner.children.length === 0
        : hierarchyOf(cx, owner).direct.length ===
          [owner.declaration.bases, owner.declaration.interfaces].flat().filter(Boolean).length),
  );

export function cannotBe(cx: Context, actual: Sort, expected: Sort): boolean {
  if (typeof actual === 'string') return typeof expected !== 'string' && scalarOf(expected) === BOOLEAN;
  if (typeof expected === 'string') return !!actual.symbol && isHomeGrown(cx, actual);
  const { nominalTypes, implicitInterfaces } = expected.module.semantics;
  const [given, wanted] = [scalarOf(actual), scalarOf(expected)];
  if (given >= 0 && wanted >= 0) return given !== wanted;
  if (isPlainData(actual) && lineageOf(cx, expected).some((type) => ownMembers(cx, type, '()').length > 0)) return true;
  if ((given >= 0 && isContainer(expected)) || (wanted >= 0 && isContainer(actual))) return true;
  const isNamed = (type: Entity): boolean => scalarOf(type) >= 0 || !!type.symbol;
  if (!isNamed(actual) || !isNamed(expected) || converts(cx, actual) || converts(cx, expected)) return false;
  if (lineageOf(cx, actual).some(({ name }) => name === expected.name)) return false;
  // A generator may add a supertype, and an enum may pass for a number or a text.
  if (lineageOf(cx, actual).some(isUnread)) return false;
  if (!nominalTypes && !implicitInterfaces)
    return wanted >= 0 && (actual.kind === 'interface' || actual.children.some(isFunction));
  if (expected.kind !== 'class') return !!nominalTypes && !expected.module.semantics.importsAreMembers;
  return true;
}

/** Whether a promise certainly is no value of this type: each option is a scalar, or needs what a promise lacks. */
export function refusesPromise(cx: Context, expected: Maybe): boolean {
  const isNeeded = (member: Entity): boolean =>
    !member.has(Flag.Optional | Flag.Static) && !PENDING_MEMBER.test(member.name) && !(member.name in Object.prototype);
  const refuses = (option: Value): boolean => {
    if (option.kind !== 'instance') return option.kind === 'function';
    const { type } = option;
    if (type.module.isLibrary) return scalarOf(type) >= 0;
    const members = (owner: Entity): Entity[] =>
      [...cx.memberNames(owner)].flatMap((name) => ownMembers(cx, owner, name));
    return (
      type.kind === 'interface' &&
      lineageOf(cx, type).some((owner) => !owner.module.isLibrary && members(owner).some(isNeeded))
    );
  };
  return expected !== undefined && optionsOf(expected).every(refuses);
}
