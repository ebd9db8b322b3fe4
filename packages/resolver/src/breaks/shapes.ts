import { Flag } from '@crg/core';
import type { Context } from '../context.js';
import { evaluate } from '../evaluate/expressions.js';
import { hierarchyOf, lineageOf, ownMemberNames, ownMembers, partsOf, supertypesIn } from '../evaluate/hierarchy.js';
import { instanceOfType, type Instance, type Value } from '../evaluate/values.js';
import type { Entity, Module } from '../module.js';
import { hasOptionalTypes } from './annotations.js';
import { isListed, isPlainData, scalarOf } from './sorts.js';
import { isUnchecked } from './verdicts.js';

const CALL = '()';
/** A memo's name that no member has. */
const NEEDED = '[needed]';
const MAX_BASES = 32;

/** The types that one extends, without those that it only implements. Undefined for each that is not known. */
const basesOf = (cx: Context, type: Entity): (Instance | undefined)[] =>
  partsOf(cx, type).flatMap(({ module, declaration }) =>
    (declaration.bases ?? []).flatMap((id) => supertypesIn(cx, evaluate(cx, module, id))),
  );

/** A type, and then those that lend it members. */
function lendersOf(cx: Context, start: Instance, lends: (base: Instance) => boolean): (Instance | undefined)[] {
  const lenders: (Instance | undefined)[] = [start];
  for (const lender of lenders) {
    if (lenders.length > MAX_BASES) return [...lenders, undefined];
    if (lender) lenders.push(...basesOf(cx, lender.type).filter((base) => !base || lends(base)));
  }
  return lenders;
}

const isOfInstances = (member: Entity): boolean => !member.has(Flag.Static | Flag.Constructor);

/** The names of the members that every value of a type must have. */
export const neededMembers = (cx: Context, expected: Instance): readonly string[] =>
  (!expected.vague && cx.memoByName(expected.type, NEEDED, 0, () => gatherNeeded(cx, expected))) || [];

function gatherNeeded(cx: Context, expected: Instance): string[] {
  const isNeeded = new Map<string, boolean>();
  // The library's interfaces list more than they need, and a literal's type is often widened.
  const isExact = ({ vague, type }: Instance): boolean =>
    !vague && !isUnchecked(type.module) && (type.kind === 'class' || !type.module.isLibrary);
  for (const lender of isExact(expected) ? lendersOf(cx, expected, isExact) : []) {
    for (const name of lender ? ownMemberNames(cx, lender.type) : []) {
      const member = ownMembers(cx, lender!.type, name).find(isOfInstances);
      if (member && !isNeeded.has(name))
        isNeeded.set(name, !member.has(Flag.Optional) && (lender!.type.kind === 'class' || member.has(Flag.Abstract)));
    }
  }
  return [...isNeeded].flatMap(([name, needed]) =>
    needed && !name.startsWith('[') && !(name in Object.prototype) ? name : [],
  );
}

/** Whether an instance certainly has no member of this name. */
export function lacksMember(cx: Context, actual: Instance, name: string): boolean {
  return lendersOf(cx, actual, () => true).every((lender) => {
    if (!lender || lender.vague === 'options') return false;
    const { type } = lender;
    const { module } = type;
    if (module.isLibrary) return isListed(module.semantics.outsideMembers, type.name, name) === false;
    const { fallbackMember, catchAllMethod } = module.semantics;
    if (ownMembers(cx, type, fallbackMember ?? catchAllMethod ?? '').length > 0) return false;
    // A checker knows nothing of the fields that are set by their names.
    const isClosed = hasOptionalTypes(module) || (!isUnchecked(module) && !type.has(Flag.Open));
    const isRead = isClosed && module.facts.errorLines.length === 0;
    return isRead && !ownMembers(cx, type, name).some(isOfInstances);
  });
}

/** Whether a supertype from outside may give a type a member of this name. */
export function mayInherit(cx: Context, type: Entity, name: string): boolean {
  const mayLend = (lender: Instance | undefined): boolean => {
    if (!lender) return true;
    const { module, declaration } = lender.type;
    if (module.isLibrary) return isListed(module.semantics.outsideMembers, lender.type.name, name) !== false;
    const isOpen = partsOf(cx, lender.type).some((part) => part.has(Flag.Open | Flag.ExportOnly));
    return isOpen || (lender.type.has(Flag.Abstract) && !!declaration.interfaces);
  };
  return hierarchyOf(cx, type).hidesMembers && lendersOf(cx, instanceOfType(type), () => true).some(mayLend);
}

/** An enum passes for a number or a text. */
const isEnum = ({ kind, symbol }: Entity): boolean => kind === 'class' && symbol?.kind === 'Type';

/** The first member that a value certainly lacks of those that a type needs. */
export function memberLacking(cx: Context, from: Module, actual: Value, expected: Value): string | undefined {
  const needed =
    expected.kind === 'instance' ? neededMembers(cx, expected) : expected.kind === 'function' ? [CALL] : [];
  if (actual.kind === 'instance') return needed.find((name) => lacksMember(cx, actual, name));
  // A function with a name may be given members.
  const isBare =
    actual.kind === 'function' &&
    (!actual.overloads[0].entity.symbol || (expected.kind === 'instance' && expected.type.module.isLibrary));
  return isBare
    ? needed.find((name) => isListed(from.semantics.outsideMembers, 'Function', name) === false)
    : undefined;
}

/** Where a value suits each type whose members it has. A class that says that it does is judged where it says so. */
export function lacksShape(cx: Context, from: Module, actual: Value, expected: Value): boolean {
  if (expected.kind === 'intersection')
    return expected.options.some((part) => !part.vague && lacksShape(cx, from, actual, part));
  // A class is a function with static members, and so none of the language's plain data.
  if (actual.kind === 'class') return expected.kind === 'instance' && !expected.vague && isPlainData(expected.type);
  const type = actual.kind === 'instance' ? actual.type : undefined;
  if (type ? isEnum(type) : actual.kind !== 'function') return false;
  if (expected.kind === 'instance' && type && lineageOf(cx, type).includes(expected.type)) return false;
  if (expected.kind !== 'instance' || scalarOf(expected.type) < 0) return !!memberLacking(cx, from, actual, expected);
  if (!type) return true;
  // A mapped type of a scalar is that scalar, and the library spells a type guard as a type.
  return type.module.isLibrary
    ? Object.hasOwn(from.semantics.outsideMembers ?? {}, type.name)
    : type.kind !== 'object' || type.children.every(({ name }) => name !== from.semantics.fallbackMember);
}
