import { flatMap, Flag, only, type ExprId } from '@crg/core';
import { Slot, type Context } from '../context.js';
import { familyOf, providerKey } from '../lookups/keys.js';
import { NONE, type Entity, type Module } from '../module.js';
import { apparentType, builtinInstance, selfOf } from './declarations.js';
import { evaluate } from './expressions.js';
import { inFileOrder, providedWithDeputies } from './providers.js';
import { rebound, substitute, type Instance, type Maybe } from './values.js';

export interface Hierarchy {
  /** The supertypes in the order in which members are searched, in terms of the type's own parameters. */
  readonly ancestors: readonly Instance[];
  readonly direct: readonly Instance[];
  /** Whether it may have members or supertypes that no declaration shows. */
  readonly isOpen: boolean;
  /** Whether it may have such members. A concrete class takes none from the interfaces that it implements. */
  readonly hidesMembers: boolean;
}

const MAX_ANCESTORS = 100;
const UNKNOWN: Hierarchy = { ancestors: NONE, direct: NONE, isOpen: true, hidesMembers: true };

/** The declarations that make up one type: itself, those that merge with it, and its extensions but hollow ones. */
export function partsOf(cx: Context, type: Entity): readonly Entity[] {
  return (type.name && cx.memo(type, Slot.Parts, computeParts)) || [type];
}

function computeParts(cx: Context, type: Entity): Entity[] {
  const { language, semantics } = type.module;
  const merged = semantics.separateTypes
    ? cx.named(type.parent!, type.name).filter((other) => other !== type && other.kind === 'interface')
    : NONE;
  const providers = cx.providers(providerKey.extension(familyOf(language), type.name));
  return [type].concat(
    merged,
    flatMap(providers, (module) => extensionsIn(cx, module, type, false)),
  );
}

/** The extensions of the types from outside that have this name. */
export const outsidePartsOf = (cx: Context, { language }: Module, name: string): readonly Entity[] =>
  flatMap(cx.providers(providerKey.extension(familyOf(language), name)), (module) =>
    cx
      .extensionsOf(module, name)
      .filter((part) => evaluate(cx, module, cx.touch(part).declaration.type)?.kind === 'external'),
  );

/** A file's parts of a type: the hollow ones, or the others. */
const extensionsIn = (cx: Context, module: Module, type: Entity, areHollow: boolean): Entity[] =>
  cx
    .extensionsOf(module, type.name)
    .filter(
      (part) =>
        isHollow(cx, cx.touch(part)) === areHollow && !liesElsewhere(cx, part, type) && selfOf(cx, part)?.type === type,
    );

/** Whether a part declares its type in another scope. To evaluate it could need the very parts that are sought. */
const liesElsewhere = (cx: Context, { module, parent, name }: Entity, type: Entity): boolean =>
  !!module.semantics.reopensTypes &&
  parent!.name !== type.parent!.name &&
  cx.named(parent!, name).some((standIn) => standIn.has(Flag.ExportOnly));

function isHollow(cx: Context, part: Entity): boolean {
  if (!part.module.semantics.reopensTypes) return false;
  // Any member may fill it.
  cx.memberNames(part);
  return part.module.isHollow(part);
}

/** The types of one name in a type's hollow parts. */
function nestedIn(cx: Context, type: Entity, name: string): readonly Entity[] {
  const family = familyOf(type.module.language);
  if (cx.providerPaths(providerKey.hollow(family, type.name)).length === 0) return NONE;
  const key = providerKey.nested(family, type.name, name);
  return providedWithDeputies(cx, key, (module) =>
    flatMap(extensionsIn(cx, module, type, true), (part) => cx.named(part, name)),
  );
}

/** The instances that a supertype expression stands for; undefined for each that is not known. */
export function supertypesIn(cx: Context, value: Maybe): (Instance | undefined)[] {
  if (value?.kind === 'intersection') return value.options.flatMap((option) => supertypesIn(cx, option));
  const type = apparentType(cx, value);
  return [type?.kind === 'instance' ? type : undefined];
}

/** Those of a file's list of supertypes. */
export const supertypesAt = (cx: Context, module: Module, ids: readonly ExprId[] = NONE): (Instance | undefined)[] =>
  flatMap(ids, (id) => supertypesIn(cx, evaluate(cx, module, id)));

function mergeC3(lines: Instance[][]): Instance[] {
  const merged: Instance[] = [];
  let rest = lines.filter((line) => line.length > 0);
  while (rest.length > 0) {
    const remaining = rest;
    const isFree = ([head]: Instance[]): boolean =>
      remaining.every((line) => line.findIndex(({ type }) => type === head.type) <= 0);
    const [next] = rest.find(isFree) ?? rest[0];
    merged.push(next);
    rest = rest.map((line) => line.filter(({ type }) => type !== next.type)).filter((line) => line.length > 0);
  }
  return merged;
}

function levelByLevel(cx: Context, direct: readonly Instance[]): Instance[] {
  const order = [...direct];
  for (let i = 0; i < order.length && i < MAX_ANCESTORS; i++) {
    const { type, bindings } = order[i];
    for (const base of hierarchyOf(cx, type).direct) {
      if (!order.some((other) => other.type === base.type)) order.push(substitute(base, bindings) as Instance);
    }
  }
  return order;
}

function computeHierarchy(cx: Context, type: Entity): Hierarchy {
  const { language, semantics } = type.module;
  const parts = partsOf(cx, type);
  const embedded = (part: Entity): number[] =>
    semantics.implicitInterfaces ? cx.flagged(part, Flag.Embedded).map((field) => field.declaration.type ?? 0) : NONE;
  const supertypes = flatMap(parts, (part) =>
    supertypesAt(cx, part.module, [
      ...(part.declaration.bases ?? NONE),
      ...embedded(part),
      ...(part.declaration.interfaces ?? NONE),
    ]),
  );
  const root = builtinInstance(cx, language, semantics.rootType);
  const rootType = root?.kind === 'instance' ? root.type : undefined;
  const direct = flatMap(supertypes, (base) =>
    base && base.type !== type && base.type !== rootType ? [rebound(base, base.bindings, false)] : NONE,
  );
  // The library lists only the members that carry types.
  const isMarker = semantics.emptyInterfacesMark && type.kind === 'interface' && type.children.length === 0;
  let isOpen =
    supertypes.includes(undefined) || parts.some((part) => part.has(Flag.Open) || (part.module.isLibrary && !isMarker));
  const lines = direct.map((base) => {
    const inherited = hierarchyOf(cx, base.type);
    isOpen ||= inherited.isOpen;
    return [
      base,
      ...inherited.ancestors
        .filter((other) => other.type !== rootType)
        .map((other) => substitute(other, base.bindings) as Instance),
    ];
  });
  const order =
    lines.length < 2 || !semantics.memberOrder
      ? flatMap(lines, (line) => line)
      : semantics.memberOrder === 'c3'
        ? mergeC3([...lines, direct])
        : levelByLevel(cx, direct);
  const seen = new Set([type]);
  const ancestors = order
    .filter((ancestor) => !seen.has(ancestor.type) && seen.add(ancestor.type))
    .slice(0, MAX_ANCESTORS);
  if (root?.kind === 'instance' && rootType !== type) ancestors.push(root);
  const lendsMembers = (part: Entity): boolean =>
    supertypesAt(cx, part.module, [...(part.declaration.bases ?? NONE), ...embedded(part)]).some(
      (base) => !base || (base.type !== type && base.type !== rootType && hierarchyOf(cx, base.type).hidesMembers),
    );
  const hidesMembers =
    isOpen && parts.some((part) => part.has(Flag.Open | Flag.Abstract) || part.module.isLibrary || lendsMembers(part));
  return { ancestors, direct, isOpen, hidesMembers };
}

export function hierarchyOf(cx: Context, type: Entity): Hierarchy {
  return cx.memo(type, Slot.Hierarchy, computeHierarchy) ?? UNKNOWN;
}

/** An instance seen as one of its supertypes. */
export function asSupertype(cx: Context, instance: Instance, type: Entity): Instance | undefined {
  if (instance.type === type) return instance;
  const ancestor = hierarchyOf(cx, instance.type).ancestors.find((other) => other.type === type);
  return ancestor && (substitute(ancestor, instance.bindings) as Instance);
}

const isNoTypeParameter = ({ kind }: Entity): boolean => kind !== 'typeParameter';

/** A type's own members of one name. */
export function ownMembers(cx: Context, type: Entity, name: string): readonly Entity[] {
  const parts = partsOf(cx, type);
  const members = parts.length === 1 ? cx.named(type, name) : flatMap(parts, (part) => cx.named(part, name));
  const nested = type.module.semantics.reopensTypes ? nestedIn(cx, type, name) : NONE;
  return only(nested.length > 0 ? inFileOrder([...members, ...nested]) : members, isNoTypeParameter);
}

export function ownMemberNames(cx: Context, type: Entity): Set<string> {
  const { language, semantics } = type.module;
  const providers = semantics.reopensTypes ? cx.providers(providerKey.hollow(familyOf(language), type.name)) : NONE;
  const parts = [...partsOf(cx, type), ...flatMap(providers, (module) => extensionsIn(cx, module, type, true))];
  return new Set(flatMap(parts, (part) => [...cx.memberNames(part)]));
}

/** A type, then its supertypes. */
export const lineageOf = (cx: Context, type: Entity): Entity[] => [
  type,
  ...hierarchyOf(cx, type).ancestors.map((ancestor) => ancestor.type),
];
