import { declarationIn, Flag, KIND, siteExpression, siteSource, type Expression, type ExprId } from '@crg/core';
import type { Context } from '../context.js';
import { denoteUse, entitiesIn } from '../edges/uses.js';
import { evaluate } from '../evaluate/expressions.js';
import { lineageOf, ownMemberNames, ownMembers, partsOf, supertypesIn } from '../evaluate/hierarchy.js';
import { selfOf } from '../evaluate/declarations.js';
import type { Entity, Module } from '../module.js';
import { spell } from './spelling.js';
import { typeIn } from './subtypes.js';

/** The type that declares a member, or that its extension adds it to. */
export const ownerOf = (cx: Context, { parent }: Entity): Entity | undefined =>
  parent?.kind === 'extension' ? selfOf(cx, parent)?.type : parent?.isType ? parent : undefined;

/** Whether it is a type, or a part of a partial one. */
export const holdsMembers = (scope: Entity | undefined): boolean =>
  !!scope && (scope.isType || (scope.kind === 'extension' && !!scope.symbol));

/** Whether its type has a method of this name without declaring one. */
export const isCommon = ({ name, parent, module }: Entity): boolean =>
  (!!parent?.isType || parent?.kind === 'extension') && !!module.semantics.commonMethods?.test(name);

/** The variable or key whose value an object literal is. */
function nameGiverOf({ module, id }: Entity): Entity | undefined {
  const { declarations, expressions } = module.facts;
  const at = declarations.findIndex(({ kind, value = 0 }) => {
    const held = expressions[value];
    return kind === 'variable' && held[KIND] === 'declared' && declarationIn(held) === id;
  });
  return at < 0 ? undefined : module.entity(at);
}

/** The declaration itself, or the nearest around it, that has a node. */
export function holderOf(entity: Entity): Entity {
  if (entity.symbol || !entity.parent) return entity;
  const isLoose = entity.kind === 'object' && !entity.parent.parent;
  return holderOf((isLoose && nameGiverOf(entity)) || entity.parent);
}

/** What a function's own code uses, as it is written. */
const usesIn = ({ module, declaration }: Entity): string[] =>
  declaration.symbol
    ? module.facts.sites.flatMap((site) =>
        siteSource(site) === declaration.symbol ? [spell(module, siteExpression(site))] : [],
      )
    : [];

const overridesSomething = (member: Entity): boolean =>
  member.has(Flag.Override) || usesIn(member).some((use) => use.replace('()', '') === `super.${member.name}`);

/** Whether a method is the only one of its name in a type that marks its overrides, and is not marked. */
export const isOwnCoinage = (method: Entity): boolean =>
  method.kind === 'function' &&
  !method.has(Flag.Constructor) &&
  method.parent!.named(method.name).filter(({ kind }) => kind === 'function').length === 1 &&
  method.parent!.children.some((one) => one.has(Flag.Override)) &&
  !overridesSomething(method);

/** What renaming a member leaves as it was. */
function shapeOf(member: Entity, names: readonly string[]): string {
  const { module, declaration, symbol } = member;
  const { type, value } = declaration;
  // A field is often renamed with the name that it takes its value from.
  const written = [spell(module, type), spell(module, value), ...usesIn(member)].map((text) =>
    text.split('.').map((part) => (names.includes(part) ? '' : part)),
  );
  const length = symbol && symbol.lineEnd - symbol.lineStart;
  return JSON.stringify([member.kind, member.parameters.map((one) => one.name), length, written]);
}

/**
 * Whether a type or one of its ancestors still names a supertype, or embeds a type, that was the repository's at the
 * base and is nowhere to be found.
 */
export function buildsOnMissing(base: Context, head: Context, type: Entity): boolean {
  return lineageOf(head, type).some((owner) => {
    const { module, declaration } = owner;
    const old = module.isLibrary ? undefined : base.module(module.path);
    const embedded = head.flagged(owner, Flag.Embedded).map((field) => field.declaration.type ?? 0);
    const isMissing = (id: ExprId): boolean => {
      if (!old || denoteUse(head, module, id)?.kind !== 'missing') return false;
      const name = spell(module, id);
      const importsIn = (home: Module): string => `${home.importsOf(name).map((one) => spell(home, one))}`;
      const wasFound = (expression: Expression, at: ExprId): boolean =>
        expression[KIND] === 'instance' && spell(old, at) === name && entitiesIn(denoteUse(base, old, at)).length > 0;
      return importsIn(module) === importsIn(old) && old.facts.expressions.some(wasFound);
    };
    return [...(declaration.bases ?? []), ...(declaration.interfaces ?? []), ...embedded].some(isMissing);
  });
}

/** One type at the base and at the head, and a member that it had only at the base. */
export class LostMember {
  constructor(
    private readonly base: Context,
    private readonly head: Context,
    private readonly member: Entity,
    private readonly owner: Entity,
  ) {}

  /** Whether a new member of the type looks just like it. */
  get isRenamed(): boolean {
    const { base, head, member, owner } = this;
    const oldOwner = ownerOf(base, member);
    const oldNames = oldOwner && ownMemberNames(base, oldOwner);
    // An ORM makes `author_id` of `author`.
    const isNew = (name: string): boolean => !!oldNames && !oldNames.has(name) && member.name !== `${name}_id`;
    const looksAlike = (other: Entity): boolean =>
      shapeOf(other, [member.name, other.name]) === shapeOf(member, [member.name, other.name]);
    return [...ownMemberNames(head, owner)]
      .filter(isNew)
      .some((name) => ownMembers(head, owner, name).some(looksAlike));
  }

  /** Whether a receiver of a type with members that no declaration shows certainly lacks it. */
  isGoneFrom(type: Entity): boolean {
    const { base, head, member, owner } = this;
    const parts = lineageOf(head, type).flatMap((one) => (one.module.isLibrary ? [] : partsOf(head, one)));
    const { outsideMembers = {}, catchAllMethod, fallbackMember } = type.module.semantics;
    if (fallbackMember && parts.some((part) => head.named(part, fallbackMember).length > 0)) return false;
    const open = parts.filter((part) => part.has(Flag.Open));
    // Code that sets fields by their names, and did so before, hardly makes up for a renaming.
    const mayAnswer = (part: Entity): boolean =>
      !catchAllMethod || part.named(catchAllMethod).length > 0 || !typeIn(base, part)?.has(Flag.Open);
    if (open.some(mayAnswer) || parts.some((part) => part.module.facts.errorLines.length > 0)) return false;
    const bases = parts.flatMap((part) => this.#outsideBasesOf(part));
    const patterns = bases.map((name) =>
      [name, name.split('.').at(-1)!].flatMap((key) => (Object.hasOwn(outsideMembers, key) ? outsideMembers[key] : [])),
    );
    if (patterns.flat().some((pattern) => new RegExp(`^(?:${pattern})$`).test(member.name))) return false;
    if (open.length === 0 && bases.length > 0 && patterns.every((known) => known.length > 0)) return true;
    const basesOf = ({ module, declaration }: Entity): string => `${declaration.bases?.map((id) => spell(module, id))}`;
    const oldOwner = ownerOf(base, member);
    return !overridesSomething(member) && !!oldOwner && basesOf(oldOwner) === basesOf(owner) && this.isRenamed;
  }

  #outsideBasesOf({ module, declaration }: Entity): string[] {
    const isOutside = (id: ExprId): boolean =>
      supertypesIn(this.head, evaluate(this.head, module, id)).some((base) => !base || base.type.module.isLibrary);
    return (declaration.bases ?? []).filter(isOutside).map((id) => spell(module, id));
  }
}
