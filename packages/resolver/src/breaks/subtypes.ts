import { Flag } from '@crg/core';
import type { Context } from '../context.js';
import { explicitParameters, selfOf } from '../evaluate/declarations.js';
import { hierarchyOf, lineageOf, ownMembers } from '../evaluate/hierarchy.js';
import { allMemberNames, methodsNamed } from '../evaluate/methods.js';
import { isVariable } from '../evaluate/namesakes.js';
import type { Entity, Module } from '../module.js';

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

/** Types are inferred too loosely to convict, so overloads are told apart by their number of parameters alone. */
const mayFulfil = (method: Entity, required: Entity): boolean =>
  !method.module.semantics.namesakesOverload ||
  explicitParameters(method).length === explicitParameters(required).length;

/** The qualified names of the abstract methods that a concrete class lacks. Undefined where that cannot be judged. */
export function lackingMethods(cx: Context, type: Entity): string[] | undefined {
  const self = selfOf(cx, type);
  const owners = lineageOf(cx, type);
  const names = [...allMemberNames(cx, type)];
  const isUnread =
    hierarchyOf(cx, type).hidesMembers || owners.some(({ module }) => module.facts.errorLines.length > 0);
  if (
    !self ||
    type.kind !== 'class' ||
    type.module.semantics.implicitInterfaces ||
    isUnread ||
    isAbstract(type) ||
    names.some((name) => ownMembers(cx, type, name).some(isAbstract))
  )
    return undefined;
  return names.flatMap((name) => {
    const fields = owners.flatMap((owner) =>
      owner.kind === 'class' ? ownMembers(cx, owner, name).filter(isVariable) : [],
    );
    if (!fields.every(isAbstract)) return [];
    const methods = methodsNamed(cx, self, name).map(({ entity }) => entity);
    const concrete = methods.filter((method) => !isAbstract(method));
    const lacking = methods.find(
      (method) =>
        isAbstract(method) && !method.has(Flag.Optional) && !concrete.some((other) => mayFulfil(other, method)),
    );
    return lacking?.qualifiedName ?? [];
  });
}

/** The qualified names that a class's members would have in each of its supertypes. */
export function namesSuppliedBy(cx: Context, type: Entity): string[] {
  const supertypes = lineageOf(cx, type).flatMap((owner) => (owner === type ? [] : (owner.qualifiedName ?? [])));
  return supertypes.flatMap((supertype) => [...allMemberNames(cx, type)].map((name) => `${supertype}.${name}`));
}
