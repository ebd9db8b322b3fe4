import { calleeIn, Flag, KIND, siteExpression, siteRole, siteSource, type Site } from '@crg/core';
import type { Context } from '../context.js';
import { selfOf } from '../evaluate/declarations.js';
import { lineageOf, partsOf } from '../evaluate/hierarchy.js';
import { isFunction } from '../evaluate/namesakes.js';
import type { Entity, Module } from '../module.js';
import { ownerOf } from './lost-members.js';
import { mayOverride } from './overrides.js';
import { memberAt } from './results.js';

/** Whether a private member is used outside all the parts of its type, and of the types around that. */
export function isTrespass(module: Module, named: readonly Entity[]): boolean {
  const hasPartHere = ({ name, parent }: Entity): boolean =>
    !!parent &&
    (module.findable.some((part) => part.kind === 'extension' && part.name === name) || hasPartHere(parent));
  const isForeign = (entity: Entity): boolean => {
    const owner = entity.parent!;
    // Privacy has other bounds in an extension that is no part of a partial type.
    const isBounded = owner.kind !== 'extension' || (!!owner.symbol && !!module.semantics.nominalTypes);
    // A trait's code becomes that of each class that takes it in.
    const isShared = owner.kind === 'interface' && !!module.semantics.duckTyped;
    return entity.has(Flag.Private) && entity.module !== module && isBounded && !isShared && !hasPartHere(owner);
  };
  return named.length > 0 && named.every(isForeign);
}

/** Whether a private method of a subclass takes this one's place. It can then be neither called nor compiled. */
export function isCovered(cx: Context, module: Module, method: Entity, nearestFirst: readonly Entity[]): boolean {
  const covers = (other: Entity): boolean =>
    isFunction(other) &&
    other.parent !== method.parent &&
    isTrespass(module, [other]) &&
    lineageOf(cx, other.parent!).includes(method.parent!) &&
    mayOverride(cx, other, method);
  return (
    !!module.semantics.noTypeAliases &&
    !!method.symbol &&
    nearestFirst.slice(0, nearestFirst.indexOf(method)).some(covers)
  );
}

function ownersOf(cx: Context, member: Entity): readonly Entity[] {
  const owner = ownerOf(cx, member);
  return owner ? lineageOf(cx, owner) : [];
}

/** The types whose code may hold a site: those around its symbol, and the nameless ones in it. */
function typesAround(cx: Context, module: Module, site: Site): Entity[] {
  const around = (entity: Entity | undefined): Entity[] => (entity ? [entity, ...around(entity.parent)] : []);
  const isSource = ({ declaration }: Entity): boolean => declaration.symbol === siteSource(site);
  const holders = module.facts.declarations
    .map((_, id) => module.entity(id))
    .filter((one) => isSource(one) || (one.isType && !one.symbol));
  return holders
    .flatMap(around)
    .flatMap((one) => (one.kind === 'extension' ? (selfOf(cx, one)?.type ?? []) : one.isType ? one : []));
}

/** Whether what is less than public is used by a stranger to its type, and to its package where that counts. */
function isStranger(cx: Context, module: Module, site: Site, entity: Entity): boolean {
  const { restrictedTo } = entity.module.semantics;
  if (!restrictedTo || !entity.has(Flag.Restricted) || entity.has(Flag.Constructor) || entity.module.isLibrary)
    return false;
  if (restrictedTo === 'package') {
    if (entity.module.root.declaration.package === module.root.declaration.package) return false;
  } else {
    const object = module.facts.expressions[memberAt(module, site)?.object ?? 0][KIND];
    // Nothing holds plain JavaScript to it.
    if (module.root.has(Flag.AnyArguments)) return false;
    // A name that is only mentioned may be called from inside, and a subclass's override may be public.
    const isMention = !!module.semantics.duckTyped && siteRole(site) === 'use';
    if (['unknown', 'this', 'super'].includes(object) || isMention || entity.has(Flag.Abstract)) return false;
  }
  const kin = ownersOf(cx, entity).filter(({ module: home }) => !home.isLibrary);
  const mayBeKin = (type: Entity): boolean =>
    (restrictedTo === 'kin' && type.kind !== 'class') || lineageOf(cx, type).some((one) => kin.includes(one));
  return !typesAround(cx, module, site).some(mayBeKin);
}

function isBracketed({ facts }: Module, site: Site): boolean {
  const written = facts.expressions[siteExpression(site)];
  return (written[KIND] === 'call' ? facts.expressions[calleeIn(written)] : written)[KIND] === 'first';
}

/** Whether none of these declarations may be used at a site. */
export function isOutOfSight(cx: Context, module: Module, site: Site, named: readonly Entity[]): boolean {
  // Brackets pass by what only the compiler hides.
  if (module.semantics.structuralTypes && isBracketed(module, site)) return false;
  const isShut = (entity: Entity): boolean => isTrespass(module, [entity]) || isStranger(cx, module, site, entity);
  // A class's catch-all method answers for what it hides too.
  const mayAnswer = (entity: Entity): boolean =>
    !!module.semantics.duckTyped &&
    ownersOf(cx, entity).some((type) => partsOf(cx, type).some((part) => part.has(Flag.Open)));
  return named.length > 0 && named.every((entity) => isShut(entity) && !mayAnswer(entity));
}
