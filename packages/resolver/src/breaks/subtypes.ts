import { Flag } from '@crg/core';
import type { Context } from '../context.js';
import { explicitParameters, selfOf } from '../evaluate/declarations.js';
import { evaluate } from '../evaluate/expressions.js';
import { hierarchyOf, lineageOf, ownMembers } from '../evaluate/hierarchy.js';
import { allMemberNames, methodsNamed } from '../evaluate/methods.js';
import { isVariable } from '../evaluate/namesakes.js';
import type { Entity, Module } from '../module.js';
import { nameOfSort, sortOf } from './sorts.js';

export const typesOf = (module: Module): Entity[] =>
  module.facts.declarations.flatMap(({ kind, symbol }, id) =>
    (kind === 'class' || kind === 'interface') && symbol ? [module.entity(id)] : [],
  );

/** The type of the same file and name in another state of the repository. */
export function typeIn(cx: Context, { module, symbol }: Entity): Entity | undefined {
  const other = symbol && cx.module(module.path);
  return other && typesOf(other).find((type) => type.symbol!.localName === symbol.localName);
}

const isAbstract = (member: Entity): boolean => member.has(Flag.Abstract);

/** Overloads are told apart by their number of parameters, and by those whose types certainly differ. */
function mayFulfil(cx: Context, method: Entity, required: Entity): boolean {
  const { namesakesOverload, neverConverts } = method.module.semantics;
  const [ours, theirs] = [explicitParameters(method), explicitParameters(required)];
  const nameOf = ({ module, declaration: { type } }: Entity): string | undefined => {
    const sort = sortOf(cx, module, type, evaluate(cx, module, type));
    return sort && nameOfSort(sort);
  };
  const differ = (one: Entity, at: number): boolean => new Set([one, theirs[at]].map(nameOf).filter(Boolean)).size > 1;
  return (
    !namesakesOverload ||
    (ours.length === theirs.length && !(neverConverts && !required.module.isLibrary && ours.some(differ)))
  );
}

/** The qualified names of the abstract methods that a concrete class lacks. Undefined where that cannot be judged. */
export function lackingMethods(cx: Context, type: Entity): string[] | undefined {
  const self = selfOf(cx, type);
  const owners = lineageOf(cx, type);
  const names = [...allMemberNames(cx, type)];
  const { hidesMembers } = hierarchyOf(cx, type);
  // With one base for each class, one from outside lies above every class that declares a method abstract.
  const mayBeHidden = (method: Entity): boolean => hidesMembers && method.parent?.kind !== 'class';
  const isUnread =
    (hidesMembers && !type.module.semantics.neverConverts) ||
    owners.some((owner) => owner.has(Flag.Open) || owner.module.facts.errorLines.length > 0);
  if (
    !self ||
    type.kind !== 'class' ||
    type.module.semantics.implicitInterfaces ||
    isUnread ||
    isAbstract(type) ||
    names.some((name) => ownMembers(cx, type, name).some((member) => !member.isType && isAbstract(member)))
  )
    return undefined;
  return names.flatMap((name) => {
    const fields = owners.flatMap((owner) =>
      owner.kind === 'class' ? ownMembers(cx, owner, name).filter(isVariable) : [],
    );
    if (!type.module.semantics.neverConverts && !fields.every(isAbstract)) return [];
    const methods = methodsNamed(cx, self, name).map(({ entity }) => entity);
    const concrete = methods.filter((method) => !isAbstract(method));
    const lacking = methods.find(
      (method) =>
        isAbstract(method) &&
        !method.has(Flag.Optional) &&
        !mayBeHidden(method) &&
        !concrete.some((other) => mayFulfil(cx, other, method)),
    );
    return lacking?.qualifiedName ?? [];
  });
}

/** The qualified names that a class's members would have in each of its supertypes. */
export function namesSuppliedBy(cx: Context, type: Entity): string[] {
  const supertypes = lineageOf(cx, type).flatMap((owner) => (owner === type ? [] : (owner.qualifiedName ?? [])));
  return supertypes.flatMap((supertype) => [...allMemberNames(cx, type)].map((name) => `${supertype}.${name}`));
}
