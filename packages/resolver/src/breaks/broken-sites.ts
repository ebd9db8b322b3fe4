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
import { explicitParameters } from '../evaluate/declarations.js';
import { lineageOf, ownMemberNames } from '../evaluate/hierarchy.js';
import type { Entity, Module } from '../module.js';
import type { BrokenUse } from '../world.js';
import { contradictsOwnAnnotation } from './annotations.js';
import { judgeAwaiting, judgeAwaitingPassed, judgeResultCall } from './awaiting.js';
import { sourceOf, type BaseEvidence, type Worked } from './base-evidence.js';
import { blameFor } from './blame.js';
import { judgeCallback } from './callbacks.js';
import type { Checker } from './checkers.js';
import { judgeDecorator } from './decorators.js';
import { judgeHandovers } from './handovers.js';
import { judgeInterfaceUse } from './implicit-interfaces.js';
import { judgeLiteral } from './literals.js';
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
import { judgeResultMember } from './result-members.js';
import { judgeResultCount, judgeResultsPassed, memberAt } from './results.js';
import { firstNameOf, specifierOf, spell } from './spelling.js';
import { handsOnStandard, misfitOfStandard } from './standard-values.js';
import { typeIn } from './subtypes.js';
import { judgeUnionMember } from './unions.js';
import { isUnchecked, judgeUse, type Fault, type Judge, type Verdict } from './verdicts.js';

/** The first that finds a site broken names its fault. */
const JUDGES: readonly Judge[] = [
  judgeAwaiting,
  judgeUse,
  judgeUnionMember,
  judgeAwaitingPassed,
  judgeResultMember,
  judgeResultCount,
  judgeResultsPassed,
  judgeInterfaceUse,
  judgeLiteral,
  judgeHandovers,
  judgeResultCall,
  judgeCallback,
  judgeDecorator,
];

const CAUSES: Record<Fault['cause'], BrokenUse['cause']> = {
  arguments: 'arguments',
  signature: 'arguments',
  hidden: 'hidden',
  private: 'hidden',
  name: 'missing',
  member: 'missing',
  async: 'async',
  result: 'result',
  interface: 'unimplemented',
};
const VERBS: Record<string, string | undefined> = { call: 'calls', import: 'imports', fill: 'sets', set: 'sets' };

function reasonOf(site: Site, name: string, { cause, detail }: Fault, remains: boolean): string {
  if (cause === 'arguments') return `calls ${name} and ${detail}`;
  if (cause === 'signature') return `hands on ${name}, and ${detail}`;
  if (cause === 'async') return `calls ${name}, which is now async, and ${detail}`;
  if (cause === 'result') return `uses the result of ${name}, and ${detail}`;
  if (cause === 'interface') return `uses ${detail}`;
  const use = `${VERBS[String(siteRole(site))] ?? 'uses'} ${name}`;
  if (CAUSES[cause] === 'hidden') return `${use}, which is no longer visible here`;
  return remains ? `${use}, which this name no longer leads to` : `${use}, which is no longer there`;
}

function startsAtPackage(module: Module, id: ExprId): boolean {
  const expression = module.facts.expressions[id];
  if (expression[KIND] === 'first') return startsAtPackage(module, partsIn(expression)[0]);
  return expression[KIND] === 'member' ? startsAtPackage(module, objectIn(expression)) : expression[KIND] === 'package';
}

/** The nearest site of an argument, unless it is a literal or a local that has none. */
function siteOfPart({ facts }: Module, call: Site, part: ExprId): Site {
  const isLater = (site: Site): boolean => siteSource(site) === siteSource(call) && siteLine(site) >= siteLine(call);
  const sites = facts.sites.filter((site) => siteExpression(site) === part && isLater(site));
  return sites.sort((a, b) => siteLine(a) - siteLine(b)).at(0) ?? call;
}

const spellParameters = (entity: Entity): string =>
  `${explicitParameters(entity).flatMap((one) => (one.has(Flag.Optional | Flag.Rest | Flag.KeywordRest) ? [] : one.name))}`;

/** What is known of the change as a whole. */
export interface Circumstances {
  head: Context;
  modules: LostModules;
  /** Whether code outside its class gives an object a member of this name. */
  isSetOutside(name: string): boolean;
  /** The names that macros are newly given, and may declare. */
  newMacroNames(): readonly string[];
  /** The qualified name that a missing member would have on the use's receiver. */
  sought: Map<BrokenUse, string>;
  /** The uses of a missing member that a checker rejects, whatever the receiver's subclasses have. */
  rejected: Set<BrokenUse>;
}

/** Compares the sites of one file at the head with the base. */
export class SiteComparison {
  readonly #losses = new Map<string, Certainty | undefined>();
  readonly #strays = new Set<string>();

  constructor(
    private readonly module: Module,
    private readonly base: BaseEvidence,
    private readonly change: Circumstances,
    private readonly checker: Checker,
  ) {}

  breakAt(site: Site): BrokenUse | undefined {
    if (siteRole(site) === 'reflect') return undefined;
    let doubtful: BrokenUse | undefined;
    for (const judge of JUDGES) {
      const found = this.change.head.recorder.attempt(() => this.#compare(site, judge));
      if (found && !found.isDoubtful) return found;
      doubtful ??= found;
    }
    return doubtful ?? this.#strayImport(site);
  }

  #compare(site: Site, judge: Judge): BrokenUse | undefined {
    const now = judge(this.change.head, this.module, site);
    const loss = now.isOutside || now.fault?.cause === 'name' ? this.#lossOfModule(site) : undefined;
    const isSuspect =
      now.fault ?? loss ?? now.spreadsOver ?? (handsOnStandard(now) && this.#hasNewSignature(now.target));
    const before = isSuspect && this.base.workedAt(site, judge, now);
    if (!before) return undefined;
    const held = now.fault?.cause === 'member' ? before.holder : undefined;
    const worked = held?.target ? { ...before, target: held.target, field: held.field } : before;
    if (!now.fault && !loss) return this.#compareUntyped(site, now, worked);
    const blamed = now.fault?.refusal ? blameFor(now.fault, now.fault.refusal, worked.handovers ?? []) : now;
    const certainty = blamed && (loss ?? this.#certaintyOf(site, blamed, worked));
    return certainty && this.#report(site, blamed, worked, blamed.fault ?? { cause: 'name' }, certainty);
  }

  /** Arguments whose number or types are not known, beside parameters that changed. */
  #compareUntyped(site: Site, now: Verdict, worked: Worked): BrokenUse | undefined {
    const misfit = misfitOfStandard(this.base.cx, this.change.head, now, worked);
    if (misfit) return this.#report(site, now, worked, misfit, 'certain');
    const [before, after] = [worked.spreadsOver, now.spreadsOver];
    if (!before || !after || now.isSurplus || spellParameters(before) === spellParameters(after)) return undefined;
    // Where types are checked, a parameter's name is nothing to a spread, and an edit was made to suit the compiler.
    const isAlike = before.parameters.length === after.parameters.length;
    if (!isUnchecked(this.module) && (isAlike || this.#isEdited(site))) return undefined;
    const fault: Fault = { cause: 'arguments', detail: 'spreads arguments over parameters that changed' };
    return this.#report(site, now, worked, fault, 'doubtful');
  }

  #hasNewSignature(callee: Entity | undefined): boolean {
    const { localName, signatureHash } = callee?.symbol ?? {};
    const earlier = callee?.kind === 'function' ? this.base.cx.module(callee.module.path)?.facts.symbols : undefined;
    return !!earlier?.some((old) => old.localName === localName && old.signatureHash !== signatureHash);
  }

  #report(site: Site, now: Verdict, worked: Worked, fault: Fault, certainty: Certainty): BrokenUse {
    const used = now.target ?? worked.target;
    const suffix = worked.field ? `.${worked.field.name.replace(/^[.$]/, '')}` : '';
    const name = (used.symbol!.localName || used.module.path) + suffix;
    const reason = reasonOf(site, name, fault, this.#stillExists(worked));
    const place = fault.part ? siteOfPart(this.module, site, fault.part) : site;
    const use = this.#use(
      place,
      { target: used.qualifiedName! + suffix, cause: CAUSES[fault.cause], reason },
      certainty,
    );
    if (now.receiver?.symbol && fault.member)
      this.change.sought.set(use, `${now.receiver.qualifiedName}.${fault.member}`);
    if (fault.cause === 'member' && this.#isChecked(site) && !this.#mayBeNarrowed(site)) this.change.rejected.add(use);
    return use;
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
    const value = fault!.refusal?.value ?? memberAt(module, site)?.object;
    if (fault!.cause !== 'result' || !value || siteRole(site) === 'need') return false;
    return contradictsOwnAnnotation(change.head, module, value) && this.#isChecked(site);
  }

  #use(site: Site, what: Pick<BrokenUse, 'target' | 'cause' | 'reason'>, certainty: Certainty): BrokenUse {
    const { module } = this;
    return {
      ...what,
      source: module.qualifiedName(module.facts.symbols[siteSource(site)]),
      file_path: module.path,
      line: siteLine(site),
      isDoubtful: certainty === 'doubtful' || undefined,
    };
  }

  /** Whether the site starts from the import of a file that it no longer finds. */
  #lossOfModule(site: Site): Certainty | undefined {
    const { module } = this;
    const id = siteExpression(site);
    const imports = siteRole(site) === 'import' ? [id] : module.importsOf(firstNameOf(module, id));
    const specifier = specifierOf(module, imports.length === 1 ? imports[0] : 0);
    if (specifier === undefined) return undefined;
    if (!this.#losses.has(specifier))
      this.#losses.set(specifier, this.change.modules.lossOf(module, (this.base.old ?? module).path, specifier));
    return this.#losses.get(specifier);
  }

  #strayImport(site: Site): BrokenUse | undefined {
    const specifier = siteRole(site) === 'import' ? specifierOf(this.module, siteExpression(site)) : undefined;
    if (specifier === undefined || this.#strays.has(specifier)) return undefined;
    this.#strays.add(specifier);
    const certainty = this.change.modules.strayOf(this.module, this.base.old, specifier);
    const reason = `imports ${specifier}, which leads to no file`;
    return certainty && this.#use(site, { target: specifier, cause: 'missing', reason }, certainty);
  }

  #certaintyOf(site: Site, now: Verdict, worked: Worked): Certainty | undefined {
    const { cause, isUnsure, isLoose, needsChecker, mayBeInherited, unlessNarrowed } = now.fault!;
    if (unlessNarrowed && this.checker.mayNarrow(site, unlessNarrowed)) return undefined;
    if (this.#followsFromAnother(site, now)) return undefined;
    if (needsChecker && !this.#isChecked(site)) return 'doubtful';
    const isAbsent = cause === 'name' || cause === 'member';
    if (isAbsent && isCommon(worked.field ?? worked.target)) return undefined;
    if (isAbsent && this.#mayBeGenerated(worked, now.receiver)) return 'doubtful';
    if (cause === 'name' && worked.writtenIn && this.#isNewlyImported(worked.writtenIn, site)) return undefined;
    if (cause === 'member' || (cause === 'name' && worked.field)) return this.#certaintyOfMember(site, now, worked);
    if (worked.field && cause !== 'private') return undefined;
    if (cause === 'result' && now.receiver) return this.#certaintyOfResult(site, now, worked);
    if (mayBeInherited && (this.#isEdited(site) || !isOwnCoinage(worked.target))) return 'doubtful';
    return isUnsure || (isLoose && this.#isEdited(site)) ? 'doubtful' : 'certain';
  }

  /** Whether a macro, or a generator that adds to a partial type, may now make what was written out. */
  #mayBeGenerated({ target, field }: Worked, receiver: Entity | undefined): boolean {
    if (isUnchecked(this.module)) return false;
    const { name } = field ?? target;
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
    if (this.#stillExists(worked))
      return this.#wentWithItsType(worked, true, receiver) && !this.#isEdited(site) ? 'certain' : undefined;
    // A field that went with its whole type counts only where an heir of that type is left.
    if (worked.field && !this.#stillExists({ target: worked.target }))
      return this.#wentWithItsType(worked, true, receiver) ? 'certain' : undefined;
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
    if (now.fault!.isPart && !this.#hasNewSignature(now.target)) return undefined;
    // A result that is declared more widely may be what it was, and a variable may be narrowed again.
    const isWidened = lineageOf(this.base.cx, before).some(({ name }) => name === after.name);
    const { object, name } = memberAt(this.module, site)!;
    const isVariable = this.module.facts.expressions[object][KIND] === 'name';
    // Only JavaScript's standard types take new members.
    const mayBeSet = !(after.module.isLibrary && this.module.semantics.duckTyped) && this.#isSetIn(site, name);
    const isUnsure = isUnchecked(this.module)
      ? isWidened || mayBeSet || (this.module.root.has(Flag.AnyArguments) && siteRole(site) !== 'call')
      : isWidened && isVariable && this.#isEdited(site);
    return isUnsure ? 'doubtful' : 'certain';
  }

  /** Whether the symbol that holds a site sets a member of this name. */
  #isSetIn(site: Site, name: string): boolean {
    const { module } = this;
    return module.facts.sites.some(
      (other) =>
        siteRole(other) === 'set' && siteSource(other) === siteSource(site) && memberAt(module, other)?.name === name,
    );
  }

  #isEdited(site: Site): boolean {
    const [source, { tokenHash }] = [sourceOf(this.module, site), this.module.facts.symbols[siteSource(site)]];
    return !this.base.old?.facts.symbols.some((old) => old.localName === source && old.tokenHash === tokenHash);
  }

  #stillExists({ target, field }: Worked): boolean {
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
}
