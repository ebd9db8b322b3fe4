// Each function says what a new name means already at one place, or gives undefined if it is free there.
import type { ExprId } from '@crg/core';
import type { Context } from '../context.js';
import { entitiesIn } from '../edges/uses.js';
import { selfOf } from '../evaluate/declarations.js';
import { denote } from '../evaluate/expressions.js';
import { memberOf, memberOfType } from '../evaluate/members.js';
import { lookUpName } from '../evaluate/scopes.js';
import { type Denotation, isFound, MEANINGS } from '../evaluate/values.js';
import type { Entity, Module } from '../module.js';
import { isMember, sortOf } from './identity.js';

export function describe(entity: Entity): string {
  if (entity.module.isLibrary) return `the standard library's ${entity.name}`;
  let owner = entity.parent;
  while (owner?.parent && !owner.symbol) owner = owner.parent;
  return entity.qualifiedName ?? `the ${entity.kind} ${entity.name} in ${owner?.qualifiedName ?? entity.module.path}`;
}

function firstLike(found: readonly Entity[], renamed: Entity | undefined): string | undefined {
  const rival = found.find((entity) => !renamed || sortOf(entity) === sortOf(renamed));
  return rival && describe(rival);
}

function inScope(cx: Context, scope: Entity, name: string, renamed: Entity | undefined): string | undefined {
  const found = MEANINGS.map((meaning) => lookUpName(cx, scope.module, scope.id, name, Infinity, meaning));
  if (found.some((one) => isFound(one) && entitiesIn(one).length === 0)) return `an import of ${scope.module.path}`;
  // A built-in name may be hidden where nothing uses it.
  const own = found.flatMap(entitiesIn).filter(({ module }) => !module.isLibrary);
  return firstLike(own, renamed);
}

export const rivalInScope = (cx: Context, scope: Entity, name: string, renamed: Denotation): string | undefined =>
  inScope(cx, scope, name, entitiesIn(renamed)[0]);

export function rivalMember(cx: Context, from: Module, object: ExprId, name: string, renamed: Denotation) {
  const owner = denote(cx, from, object, 'value');
  const found = MEANINGS.flatMap((meaning) => entitiesIn(memberOf(cx, owner, name, meaning, from)));
  return firstLike(found, entitiesIn(renamed)[0]);
}

/** The members of this name, own or inherited, of the type that a member belongs to. */
export function siblingsOf(cx: Context, member: Entity, name: string): Entity[] {
  const self = selfOf(cx, member.parent!);
  return self ? MEANINGS.flatMap((meaning) => entitiesIn(memberOfType(cx, self, name, meaning, 'implicit'))) : [];
}

export const rivalOfDeclaration = (cx: Context, entity: Entity, name: string): string | undefined =>
  isMember(entity) ? firstLike(siblingsOf(cx, entity, name), entity) : inScope(cx, entity.parent!, name, entity);
