import { Flag } from '@crg/core';
import type { Context } from '../context.js';
import { selfOf } from '../evaluate/declarations.js';
import { evaluate } from '../evaluate/expressions.js';
import { hierarchyOf, lineageOf, ownMembers, partsOf } from '../evaluate/hierarchy.js';
import { allMemberNames, methodsNamed } from '../evaluate/methods.js';
import { isVariable } from '../evaluate/namesakes.js';
import type { Bound } from '../evaluate/values.js';
import type { Entity, Module } from '../module.js';
import { mayOverride, resultMisfit } from './overrides.js';
import { lacksMember, neededMembers } from './shapes.js';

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

/** The qualified names of the members that a concrete class must have, and lacks. Undefined where it cannot be told. */
export function lackingMethods(cx: Context, type: Entity): string[] | undefined {
  const lacking = lackingAbstract(cx, type);
  return lacking && type.module.semantics.structuralTypes
    ? [...new Set([...lacking, ...lackingPromised(cx, type)])]
    : lacking;
}

/** Where a class may implement any type, it must have that one's fields too, and the methods that have a body. */
function lackingPromised(cx: Context, type: Entity): string[] {
  const self = selfOf(cx, type)!;
  return (type.declaration.interfaces ?? []).flatMap((id) => {
    const promised = evaluate(cx, type.module, id);
    if (promised?.kind !== 'instance') return [];
    const names = neededMembers(cx, promised).filter((name) => lacksMember(cx, self, name));
    return names.flatMap((name) => {
      const owner = lineageOf(cx, promised.type).find((one) => ownMembers(cx, one, name).length > 0);
      return owner?.symbol ? `${owner.qualifiedName}.${name}` : [];
    });
  });
}

function lackingAbstract(cx: Context, type: Entity): string[] | undefined {
  const self = selfOf(cx, type);
  const owners = lineageOf(cx, type);
  const names = [...allMemberNames(cx, type)];
  const { hidesMembers, direct } = hierarchyOf(cx, type);
  // With one base for each class, one from outside lies above every class that declares a method abstract.
  const mayBeHidden = ({ parent }: Entity): boolean =>
    (hidesMembers && parent?.kind !== 'class') ||
    (!!type.module.semantics.implementsSingly && !direct.some((one) => one.type === parent));
  const isUnread =
    (hidesMembers && !type.module.semantics.onlyMethodsImplement) ||
    owners
      .flatMap((owner) => partsOf(cx, owner))
      .some((part) => part.has(Flag.Open) || part.module.facts.errorLines.length > 0);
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
    if (!type.module.semantics.onlyMethodsImplement && !fields.every(isAbstract)) return [];
    const methods = methodsNamed(cx, self, name);
    const concrete = methods.filter(({ entity }) => !isAbstract(entity));
    const isFulfilled = (required: Bound): boolean =>
      concrete.some(
        (method) =>
          mayOverride(cx, method.entity, required.entity) &&
          !(type.module.semantics.neverConverts && resultMisfit(cx, method, required)),
      );
    const lacking = methods.find(
      (method) =>
        isAbstract(method.entity) &&
        !method.entity.has(Flag.Optional) &&
        !mayBeHidden(method.entity) &&
        !isFulfilled(method),
    );
    return lacking?.entity.qualifiedName ?? [];
  });
}

/** Of the members that are sought in types, by the types' qualified names, those that only this subtype has. */
export function namesSuppliedBy(cx: Context, type: Entity, sought: ReadonlyMap<string, readonly string[]>): string[] {
  const has = (owner: Entity, name: string): boolean =>
    lineageOf(cx, owner).some((one) => ownMembers(cx, one, name).length > 0);
  return lineageOf(cx, type).flatMap((owner) =>
    (sought.get(owner.qualifiedName ?? '') ?? []).flatMap((name) =>
      has(type, name) && !has(owner, name) ? `${owner.qualifiedName}.${name}` : [],
    ),
  );
}
