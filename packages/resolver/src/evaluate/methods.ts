import { flatMap, Flag } from '@crg/core';
import type { Context } from '../context.js';
import type { Entity } from '../module.js';
import { asSupertype, lineageOf, ownMemberNames, ownMembers } from './hierarchy.js';
import { takeSameTypes } from './overloads.js';
import type { Bound, Instance } from './values.js';

const isMethod = (entity: Entity): boolean => entity.kind === 'function' || entity.symbol?.kind === 'Function';

/** Whether it may override, or be overridden. */
export const takesPart = (entity: Entity): boolean =>
  isMethod(entity) &&
  !entity.has(Flag.Private | Flag.Constructor) &&
  (!entity.has(Flag.Static) || entity.has(Flag.ClassReceiver));

/** The methods of this name that an instance has, nearest first. */
export function methodsNamed(cx: Context, instance: Instance, name: string): Bound[] {
  return flatMap(lineageOf(cx, instance.type), (owner) => {
    const methods = ownMembers(cx, owner, name).filter(takesPart);
    return methods.map((entity) => ({ entity, bindings: asSupertype(cx, instance, owner)?.bindings }));
  });
}

export function canOverride(cx: Context, method: Bound, other: Bound): boolean {
  const { namesakesOverload, implicitInterfaces } = method.entity.module.semantics;
  return !(namesakesOverload || implicitInterfaces) || takeSameTypes(cx, method, other);
}

export const allMemberNames = (cx: Context, type: Entity): Set<string> =>
  new Set(flatMap(lineageOf(cx, type), (owner) => [...ownMemberNames(cx, owner)]));
