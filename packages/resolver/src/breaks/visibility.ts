import {
  appendTo,
  calleeIn,
  Flag,
  KIND,
  siteExpression,
  siteRole,
  siteSource,
  type Site,
  type SymbolId,
} from '@crg/core';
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
    // The library's parameters are typed too loosely to tell overloads apart.
    (!!method.symbol || other.has(Flag.Override)) &&
    mayOverride(cx, other, method);
  return !!module.semantics.noTypeAliases && nearestFirst.slice(0, nearestFirst.indexOf(method)).some(covers);
}

function ownersOf(cx: Context, member: Entity): readonly Entity[] {
  const owner = ownerOf(cx, member);
  return owner ? lineageOf(cx, owner) : [];
}

const holders = new WeakMap<Module, Map<SymbolId | undefined, Entity[]>>();

/** A file's declarations by their symbols, and under `undefined` the types that have none. */
function holdersIn(module: Module): Map<SymbolId | undefined, Entity[]> {
  let bySymbol = holders.get(module);
  if (bySymbol) return bySymbol;
  holders.set(module, (bySymbol = new Map()));
  for (const [id, { symbol, kind }] of module.facts.declarations.entries())
    if (symbol !== undefined || kind === 'class') appendTo(bySymbol, symbol, module.entity(id));
  return bySymbol;
}

/** The types whose code may hold a site: those around its symbol, and the file's nameless ones. */
function typesAround(cx: Context, module: Module, site: Site): Entity[] {
  const around = (entity: Entity | undefined): Entity[] => (entity ? [entity, ...around(entity.parent)] : []);
  return [siteSource(site), undefined]
    .flatMap((symbol) => holdersIn(module).get(symbol) ?? [])
    .flatMap(around)
    .flatMap((one) => (one.kind === 'extension' ? (selfOf(cx, one)?.type ?? []) : one.isType ? one : []));
}

/** Whether a site takes a member from an object other than its own, in a way that the language guards. */
function takesFromOther(module: Module, site: Site): boolean {
  const object = module.facts.expressions[memberAt(module, site)?.object ?? 0][KIND];
  // Plain JavaScript is held to nothing, and a name that is only mentioned may be called from inside.
  const isFree = module.root.has(Flag.AnyArguments) || (!!module.semantics.duckTyped && siteRole(site) === 'use');
  return !isFree && !['unknown', 'this', 'super'].includes(object);
}

/** Whether what is less than public is used by a stranger to its type, and to its package where that counts. */
function isStranger(cx: Context, module: Module, site: Site, entity: Entity): boolean {
  const { semantics, isLibrary, root } = entity.module;
  if (!semantics.restrictedTo || isLibrary || !entity.has(Flag.Restricted) || entity.has(Flag.Constructor))
    return false;
  const isKinOnly = semantics.restrictedTo === 'kin';
  // An abstract member's override may be public.
  const isOutside = isKinOnly
    ? takesFromOther(module, site) && !entity.has(Flag.Abstract)
    : root.declaration.package !== module.root.declaration.package;
  if (!isOutside) return false;
  const kin = ownersOf(cx, entity).filter(({ module: home }) => !home.isLibrary);
  // Any class may take in a trait or a module.
  const mayBeKin = (type: Entity): boolean =>
    (isKinOnly && type.kind === 'interface') || lineageOf(cx, type).some((one) => kin.includes(one));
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
