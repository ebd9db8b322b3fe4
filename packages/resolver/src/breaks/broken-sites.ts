import { Flag, siteExpression, siteLine, siteRole, siteSource, type ExprId, type Site } from '@crg/core';
import { explicitParameters } from '../evaluate/declarations.js';
import type { Entity, Module } from '../module.js';
import type { BrokenUse } from '../world.js';
import { judgeAwaiting, judgeAwaitingPassed, judgeResultCall } from './awaiting.js';
import { type BaseEvidence, type Worked } from './base-evidence.js';
import { blameFor } from './blame.js';
import { judgeCallback } from './callbacks.js';
import type { Certainties, Circumstances } from './certainties.js';
import { judgeDecorator } from './decorators.js';
import { judgeHandovers } from './handovers.js';
import { judgeInterfaceUse } from './implicit-interfaces.js';
import { judgeLiteral } from './literals.js';
import type { Certainty } from './lost-modules.js';
import { judgeResultMember } from './result-members.js';
import { judgeResultCount, judgeResultsPassed } from './results.js';
import { firstNameOf, specifierOf } from './spelling.js';
import { handsOnStandard, misfitOfStandard } from './standard-values.js';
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

/** The nearest site of an argument, unless it is a literal or a local that has none. */
function siteOfPart({ facts }: Module, call: Site, part: ExprId): Site {
  const isLater = (site: Site): boolean => siteSource(site) === siteSource(call) && siteLine(site) >= siteLine(call);
  const sites = facts.sites.filter((site) => siteExpression(site) === part && isLater(site));
  return sites.sort((a, b) => siteLine(a) - siteLine(b)).at(0) ?? call;
}

const spellParameters = (entity: Entity): string =>
  `${explicitParameters(entity).flatMap((one) => (one.has(Flag.Optional | Flag.Rest | Flag.KeywordRest) ? [] : one.name))}`;

/** Compares the sites of one file at the head with the base. */
export class SiteComparison {
  readonly #losses = new Map<string, Certainty | undefined>();
  readonly #strays = new Set<string>();

  constructor(
    private readonly module: Module,
    private readonly base: BaseEvidence,
    private readonly change: Circumstances,
    private readonly certainties: Certainties,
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
      now.fault ?? loss ?? now.spreadsOver ?? (handsOnStandard(now) && this.certainties.hasNewSignature(now.target));
    const before = isSuspect && this.base.workedAt(site, judge, now);
    if (!before) return undefined;
    const held = now.fault?.cause === 'member' ? before.holder : undefined;
    const worked = held?.target ? { ...before, target: held.target, field: held.field } : before;
    if (!now.fault && !loss) return this.#compareUntyped(site, now, worked);
    const blamed = now.fault?.refusal ? blameFor(now.fault, now.fault.refusal, worked.handovers ?? []) : now;
    const certainty = blamed && (loss ?? this.certainties.of(site, blamed, worked));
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
    if (!isUnchecked(this.module) && (isAlike || this.certainties.isEdited(site))) return undefined;
    const fault: Fault = { cause: 'arguments', detail: 'spreads arguments over parameters that changed' };
    return this.#report(site, now, worked, fault, 'doubtful');
  }

  #report(site: Site, now: Verdict, worked: Worked, fault: Fault, certainty: Certainty): BrokenUse {
    const used = now.target ?? worked.target;
    const suffix = worked.field ? `.${worked.field.name.replace(/^[.$]/, '')}` : '';
    const name = (used.symbol!.localName || used.module.path) + suffix;
    const reason = reasonOf(site, name, fault, this.certainties.stillExists(worked));
    const place = fault.part ? siteOfPart(this.module, site, fault.part) : site;
    const use = this.#use(
      place,
      { target: used.qualifiedName! + suffix, cause: CAUSES[fault.cause], reason },
      certainty,
    );
    if (now.receiver?.symbol && fault.member)
      this.change.sought.set(use, `${now.receiver.qualifiedName}.${fault.member}`);
    if (fault.cause === 'member' && this.certainties.isRejected(site)) this.change.rejected.add(use);
    return use;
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
}
