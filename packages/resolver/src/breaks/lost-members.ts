import { Flag, siteExpression, siteSource, type ExprId } from '@crg/core';
import type { Context } from '../context.js';
import { denoteUse } from '../edges/uses.js';
import { evaluate } from '../evaluate/expressions.js';
import { lineageOf, ownMemberNames, ownMembers, partsOf, supertypesIn } from '../evaluate/hierarchy.js';
import { selfOf } from '../evaluate/declarations.js';
import type { Entity, Module } from '../module.js';
import { spell } from './spelling.js';

/** The type that declares a member, or that its extension adds it to. */
export const ownerOf = (cx: Context, { parent }: Entity): Entity | undefined =>
  parent?.kind === 'extension' ? selfOf(cx, parent)?.type : parent?.isType ? parent : undefined;

/** Whether it is a type, or a part of a partial one. */
export const holdsMembers = (scope: Entity | undefined): boolean =>
  !!scope && (scope.isType || (scope.kind === 'extension' && !!scope.symbol));

/** The declaration itself, or the nearest around it, that has a node. */
export const holderOf = (entity: Entity): Entity =>
  entity.symbol || !entity.parent ? entity : holderOf(entity.parent);

/** What a function's own code uses, as it is written. */
const usesIn = ({ module, declaration }: Entity): string[] =>
  declaration.symbol
    ? module.facts.sites.flatMap((site) =>
        siteSource(site) === declaration.symbol ? [spell(module, siteExpression(site))] : [],
      )
    : [];

/** What renaming a member leaves as it was. */
function shapeOf(member: Entity): string {
  const { module, declaration, symbol, name } = member;
  const { type, value } = declaration;
  // A field is often renamed with the name that it takes its value from.
  const written = [spell(module, type), spell(module, value), ...usesIn(member)].map((text) =>
    text.split('.').map((part) => (part === name ? '' : part)),
  );
  const length = symbol && symbol.lineEnd - symbol.lineStart;
  return JSON.stringify([member.kind, member.parameters.map((one) => one.name), length, written]);
}

/** Whether a type still names a supertype, or embeds a type, as it did at the base, and that is nowhere to be found. */
export function buildsOnMissing(base: Context, head: Context, type: Entity, name: string): boolean {
  const importsIn = (module?: Module): string => `${module?.importsOf(name).map((id) => spell(module, id))}`;
  return lineageOf(head, type).some((owner) => {
    const { module, declaration } = owner;
    const embedded = head.flagged(owner, Flag.Embedded).map((field) => field.declaration.type ?? 0);
    const isMissing = (id: ExprId): boolean =>
      spell(module, id).split('.').at(-1) === name && denoteUse(head, module, id)?.kind === 'missing';
    return (
      [...(declaration.bases ?? []), ...embedded].some(isMissing) &&
      importsIn(module) === importsIn(base.module(module.path))
    );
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
    const shape = shapeOf(member);
    return [...ownMemberNames(head, owner)]
      .filter(isNew)
      .some((name) => ownMembers(head, owner, name).some((other) => shapeOf(other) === shape));
  }

  /** Whether a receiver of a type with members that no declaration shows certainly lacks it. */
  isGoneFrom(type: Entity): boolean {
    const { base, head, member, owner } = this;
    const parts = lineageOf(head, type).flatMap((one) => (one.module.isLibrary ? [] : partsOf(head, one)));
    if (parts.some((part) => part.has(Flag.Open) || part.module.facts.errorLines.length > 0)) return false;
    const bases = parts.flatMap((part) => this.#outsideBasesOf(part));
    const { outsideMembers = {} } = type.module.semantics;
    const patterns = bases.map((name) =>
      [name, name.split('.').at(-1)!].flatMap((key) => (Object.hasOwn(outsideMembers, key) ? outsideMembers[key] : [])),
    );
    if (patterns.flat().some((pattern) => new RegExp(`^(?:${pattern})$`).test(member.name))) return false;
    if (bases.length > 0 && patterns.every((known) => known.length > 0)) return true;
    const overrides =
      member.has(Flag.Override) || usesIn(member).some((use) => use.replace('()', '') === `super.${member.name}`);
    const basesOf = ({ module, declaration }: Entity): string => `${declaration.bases?.map((id) => spell(module, id))}`;
    const oldOwner = ownerOf(base, member);
    return !overrides && !!oldOwner && basesOf(oldOwner) === basesOf(owner) && this.isRenamed;
  }

  #outsideBasesOf({ module, declaration }: Entity): string[] {
    const isOutside = (id: ExprId): boolean =>
      supertypesIn(this.head, evaluate(this.head, module, id)).some((base) => !base || base.type.module.isLibrary);
    return (declaration.bases ?? []).filter(isOutside).map((id) => spell(module, id));
  }
}
