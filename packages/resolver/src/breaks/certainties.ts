import {
  Flag,
  KIND,
  objectIn,
  partsIn,
  siteExpression,
  siteLine,
  siteRole,
  siteSource,
  type ExprId,
  type Site,
} from '@crg/core';
import type { Context } from '../context.js';
import { denoteUse, entitiesIn } from '../edges/uses.js';
import { lineageOf, ownMemberNames } from '../evaluate/hierarchy.js';
import type { Entity, Module } from '../module.js';
import type { BrokenUse } from '../world.js';
import { assignmentTo } from './annotations.js';
import { isReadyType } from './awaiting.js';
import { sourceOf, type BaseEvidence, type Worked } from './base-evidence.js';
import type { Checker } from './checkers.js';
import {
  buildsOnMissing,
  holderOf,
  holdsMembers,
  isCommon,
  isOwnCoinage,
  LostMember,
  ownerOf,
} from './lost-members.js';
import type { Certainty, LostModules } from './lost-modules.js';
import { refuses } from './refusals.js';
import { memberAt } from './results.js';
import { firstNameOf, spell } from './spelling.js';
import { typeIn } from './subtypes.js';
import { isUnchecked, type Verdict } from './verdicts.js';

function startsAtPackage(module: Module, id: ExprId): boolean {
  const expression = module.facts.expressions[id];
  if (expression[KIND] === 'first') return startsAtPackage(module, partsIn(expression)[0]);
  return expression[KIND] === 'member' ? startsAtPackage(module, objectIn(expression)) : expression[KIND] === 'package';
}

/** What is known of the change as a whole. */
export interface Circumstances {
  head: Context;
  modules: LostModules;
  /** Whether code outside its class gives an object a member of this name. */
  isSetOutside(name: string): boolean;
  /** Whether a file has a syntax error and spells a name as often as before, which it may then declare. */
  mayHide(path: string, name: string): boolean;
  /** The names that macros are newly given, and may declare. */
  newMacroNames(): readonly string[];
  /** The qualified name that a missing member would have on the use's receiver. */
  sought: Map<BrokenUse, string>;
  /** The uses of a missing member that a checker rejects, whatever the receiver's subclasses have. */
  rejected: Set<BrokenUse>;
}

/** Tells how sure the faults in one file are, given what their sites led to at the base. */
export class Certainties {
  constructor(
    private readonly module: Module,
    private readonly base: BaseEvidence,
    private readonly change: Circumstances,
    private readonly checker: Checker,
  ) {}

  /** Undefined if the change is not its cause. */
  of(site: Site, now: Verdict, worked: Worked): Certainty | undefined {
    const { cause, isUnsure, isLoose, needsChecker, mayBeInherited, unlessNarrowed } = now.fault!;
    if (unlessNarrowed && this.checker.mayNarrow(site, unlessNarrowed)) return undefined;
    if (this.#followsFromAnother(site, now)) return undefined;
    if (needsChecker && !this.#isChecked(site)) return 'doubtful';
    const isAbsent = cause === 'name' || cause === 'member';
    if (isAbsent && isCommon(worked.field ?? worked.target)) return undefined;
    if (isAbsent && this.#mayBeGenerated(worked, now.receiver)) return 'doubtful';
    if (isAbsent && this.change.mayHide(worked.target.module.path, (worked.field ?? worked.target).name))
      return 'doubtful';
    if (cause === 'name' && this.#isInOpenType(site) && this.isEdited(site) && this.stillExists(worked))
      return undefined;
    if (cause === 'name' && this.#mayBeGlobal(site, worked.target)) return 'doubtful';
    if (cause === 'name' && worked.writtenIn && this.#isNewlyImported(worked.writtenIn, site)) return undefined;
    if (cause === 'member' || (cause === 'name' && worked.field)) return this.#certaintyOfMember(site, now, worked);
    if (worked.field && cause !== 'private') return undefined;
    if (cause === 'result' && now.receiver) return this.#certaintyOfResult(site, now, worked);
    if (mayBeInherited && (this.isEdited(site) || !isOwnCoinage(worked.target))) return 'doubtful';
    return isUnsure || (isLoose && this.isEdited(site)) ? 'doubtful' : 'certain';
  }

  /** Whether the class around a site may get members out of sight, as one of RSpec's shared groups does. */
  #isInOpenType(site: Site): boolean {
    const { module } = this;
    const id = module.facts.declarations.findIndex(({ symbol }) => symbol === siteSource(site));
    return id > 0 && !!module.semantics.implicitThis && module.entity(id).parent!.has(Flag.Open);
  }

  /** Whether a name that is not imported may now be the language's, or a global that an unseen script sets. */
  #mayBeGlobal(site: Site, { name, module: home }: Entity): boolean {
    const { module } = this;
    const wasShared =
      module.root.has(Flag.AnyArguments) && home.path !== module.path && !!home.root.declaration.package;
    const patterns = module.semantics.builtinNames?.trim().split(/\s+/) ?? [];
    const isImported =
      siteRole(site) === 'import' || module.importsOf(firstNameOf(module, siteExpression(site))).length > 0;
    return !isImported && (wasShared || patterns.some((pattern) => new RegExp(`^(?:${pattern})$`).test(name)));
  }

  /** Whether a macro, or a generator that adds to a partial type, may now make what was written out. */
  #mayBeGenerated(worked: Worked, receiver: Entity | undefined): boolean {
    const { name } = worked.field ?? worked.target;
    if (this.module.semantics.reopensTypes)
      return !this.stillExists(worked) && this.change.newMacroNames().includes(name.replace(/[?!=]$/, ''));
    if (isUnchecked(this.module)) return false;
    const plain = (text: string): string => text.toLowerCase().replace(/^m?_|command$/g, '');
    const isPartial = receiver?.has(Flag.ExportOnly);
    return (
      (!!isPartial &&
        [...ownMemberNames(this.change.head, receiver!)].some((own) => own !== name && plain(own) === plain(name))) ||
      this.change
        .newMacroNames()
        .some((given) => `_${name}_`.includes(`_${given}_`) || given.startsWith(`${receiver?.name} `))
    );
  }

  #certaintyOfMember(site: Site, { fault, receiver }: Verdict, worked: Worked): Certainty | undefined {
    const { head } = this.change;
    // The member is still there, so it is the receiver's type that changed, or what is known of it.
    if (this.stillExists(worked))
      return this.#wentWithItsType(worked, true, receiver) && !this.isEdited(site) ? 'certain' : undefined;
    // A field that went with its whole type counts only where an heir of that type is left.
    if (worked.field && !this.stillExists({ target: worked.target }))
      return this.#wentWithItsType(worked, true, receiver) ? 'certain' : undefined;
    // A new assignment in the type's own file takes the place of the declaration.
    if (isUnchecked(this.module) && this.#isNewlySetBeside(site, worked)) return undefined;
    const member = worked.field ?? worked.target;
    const oldOwner = ownerOf(this.base.cx, member);
    const owner = oldOwner?.symbol ? typeIn(head, oldOwner) : oldOwner && receiver;
    const lost = owner && new LostMember(this.base.cx, head, member, owner);
    const isGone = (): boolean => lost?.isGoneFrom(receiver!) ?? this.#wentWithItsType(worked, !!oldOwner, receiver);
    if (fault!.isUnsure && !isGone()) return 'doubtful';
    if (!isUnchecked(this.module)) return 'certain';
    // Where nothing is checked, setting a member makes it, and in JavaScript reading one that is absent is no error.
    if (this.#isSetIn(site, member.name)) return 'doubtful';
    // A keyword may be an alias, or be ignored.
    if (siteRole(site) === 'fill')
      return lost?.isRenamed && !this.change.isSetOutside(member.name) ? 'certain' : 'doubtful';
    const mayBeAbsent = !!worked.field && this.module.root.has(Flag.AnyArguments) && siteRole(site) !== 'call';
    return (mayBeAbsent || this.change.isSetOutside(member.name)) && !lost?.isRenamed ? 'doubtful' : 'certain';
  }

  /** Whether a type that is gone, or a member of one, is certainly not supplied by a base class from outside. */
  #wentWithItsType({ target, writtenIn }: Worked, isMember: boolean, receiver?: Entity): boolean {
    if (isUnchecked(this.module) || !receiver) return false;
    if (isMember) return buildsOnMissing(this.base.cx, this.change.head, receiver);
    // That base class did not hide the type's name before.
    const { semantics, root } = this.module;
    const isOwn = (id: ExprId): boolean =>
      entitiesIn(denoteUse(this.change.head, this.module, id)).some(({ symbol }) => symbol);
    return target.isType && !!writtenIn && !!semantics.noTypeAliases && (root.declaration.wildcards ?? []).every(isOwn);
  }

  #certaintyOfResult(site: Site, now: Verdict, worked: Worked): Certainty | undefined {
    const [before, after] = [worked.receiver, now.receiver!];
    if (!before || before.name === after.name) return undefined;
    if (now.fault!.isPart && !this.hasNewSignature(now.target)) return undefined;
    // A result that is declared more widely may be what it was, and a variable may be narrowed again.
    const isWidened = lineageOf(this.base.cx, before).some(({ name }) => name === after.name);
    const { object, name } = memberAt(this.module, site)!;
    const isVariable = this.module.facts.expressions[object][KIND] === 'name';
    // Only JavaScript's standard types take new members.
    const mayBeSet = !(after.module.isLibrary && this.module.semantics.duckTyped) && this.#isSetIn(site, name);
    const isUnsure = isUnchecked(this.module)
      ? isWidened || mayBeSet || (this.module.root.has(Flag.AnyArguments) && siteRole(site) !== 'call')
      : isWidened && isVariable && this.isEdited(site);
    return isUnsure ? 'doubtful' : 'certain';
  }

  #isNewlySetBeside(site: Site, { target }: Worked): boolean {
    const written = spell(this.module, siteExpression(site));
    const isSetBy = (file: Module): boolean =>
      file.facts.sites.some((one) => siteRole(one) === 'set' && spell(file, siteExpression(one)) === written);
    return target.module === this.base.old && isSetBy(this.module) && !isSetBy(target.module);
  }

  /** Whether the symbol that holds a site sets a member of this name. */
  #isSetIn(site: Site, name: string): boolean {
    const { module } = this;
    return module.facts.sites.some(
      (other) =>
        siteRole(other) === 'set' && siteSource(other) === siteSource(site) && memberAt(module, other)?.name === name,
    );
  }

  isEdited(site: Site): boolean {
    const [source, { tokenHash }] = [sourceOf(this.module, site), this.module.facts.symbols[siteSource(site)]];
    return !this.base.old?.facts.symbols.some((old) => old.localName === source && old.tokenHash === tokenHash);
  }

  stillExists({ target, field }: Worked): boolean {
    const module = this.change.head.module(target.module.path);
    const isTarget = ({ localName }: { localName: string }): boolean => localName === target.symbol?.localName;
    if (!module || !field) return !!module?.facts.symbols.some(isTarget);
    return module.facts.declarations.some(({ name, kind }, id) => {
      const isAlike = kind === field.kind || !module.semantics.lambdasNeedInterface;
      const parent = name === field.name && isAlike ? module.entity(id).parent : undefined;
      return holdsMembers(parent) && isTarget(holderOf(parent!).symbol!);
    });
  }

  /**
   * Whether the use starts with a name that is now imported from another package, which may lie outside the repository.
   */
  #isNewlyImported(before: Module, site: Site): boolean {
    const { module } = this;
    const name = firstNameOf(module, siteExpression(site));
    const known = before.importsOf(name).map((id) => spell(before, id));
    return module.importsOf(name).some((id) => startsAtPackage(module, id) && !known.includes(spell(module, id)));
  }

  hasNewSignature(callee: Entity | undefined): boolean {
    const { localName, signatureHash } = callee?.symbol ?? {};
    const earlier = callee?.kind === 'function' ? this.base.cx.module(callee.module.path)?.facts.symbols : undefined;
    return !!earlier?.some((old) => old.localName === localName && old.signatureHash !== signatureHash);
  }

  /** Whether a checker rejects the use of a missing member, whatever the receiver's subclasses have. */
  isRejected(site: Site): boolean {
    return this.#isChecked(site) && !this.#mayBeNarrowed(site);
  }

  #isChecked(site: Site): boolean {
    return this.checker.covers(siteSource(site), siteLine(site));
  }

  /** Whether a test may have told more of the object whose member a site takes. */
  #mayBeNarrowed(site: Site): boolean {
    const { object, name: member } = memberAt(this.module, site) ?? {};
    return !object || this.checker.mayNarrow(site, { subject: spell(this.module, object), member });
  }

  /** Whether a checker names an earlier fault in its place: a base class that is gone, or what a local was given. */
  #followsFromAnother(site: Site, { fault, receiver }: Verdict): boolean {
    const { module, base, change } = this;
    if (fault!.cause === 'member')
      return !!module.semantics.structuralTypes && !!receiver && buildsOnMissing(base.cx, change.head, receiver);
    const value = fault!.refusal?.value ?? fault!.part ?? memberAt(module, site)?.object;
    if (!value || siteRole(site) === 'need') return false;
    const [given, annotated] = assignmentTo(change.head, module, value);
    const wasRefused =
      fault!.cause === 'async'
        ? isReadyType(change.head, annotated)
        : fault!.cause === 'result' && refuses(change.head, module, given, annotated);
    return wasRefused && this.#isChecked(site);
  }
}
