import {
  appendTo,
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
import type { Entity, Module } from '../module.js';
import type { BrokenUse, World } from '../world.js';
import { judgeSite, spell, type Verdict } from './verdicts.js';

/** One file, at the base or at the head. */
export interface Side {
  cx: Context;
  module: Module;
}

const judge = ({ cx, module }: Side, site: Site): Verdict =>
  cx.recorder.attempt(() => judgeSite(cx, module, site)) ?? {};
const spellSite = ({ module }: Side, site: Site): string =>
  `${siteRole(site) === 'import' ? 'import' : 'use'} ${spell(module, siteExpression(site))}`;
const sourceOf = ({ module }: Side, site: Site): string => module.facts.symbols[siteSource(site)].localName;

function stillExists(world: World, { module, symbol }: Entity, field?: string): boolean {
  const facts = world.sources.has(module.path) ? world.factsOf(module.path) : undefined;
  const id = facts?.symbols.findIndex(({ localName }) => localName === symbol?.localName) ?? -1;
  if (!facts || id < 0 || field === undefined) return id >= 0;
  return facts.declarations.some(({ name, parent }) => name === field && facts.declarations[parent].symbol === id);
}

/** Whether the use starts with a name that is now imported from another package, which may lie outside the repository. */
function isNewlyImported(before: Module, after: Module, site: Site): boolean {
  const [name] = spell(after, siteExpression(site)).split(/[.(]/);
  const importsOf = ({ facts }: Module): ExprId[] =>
    facts.declarations.flatMap((declaration) =>
      declaration.kind === 'import' && declaration.name === name ? [declaration.value ?? 0] : [],
    );
  const known = importsOf(before).map((value) => spell(before, value));
  return importsOf(after).some((value) => startsAtPackage(after, value) && !known.includes(spell(after, value)));
}

function startsAtPackage(module: Module, id: ExprId): boolean {
  const expression = module.facts.expressions[id];
  if (expression[KIND] === 'first') return startsAtPackage(module, partsIn(expression)[0]);
  return expression[KIND] === 'member' ? startsAtPackage(module, objectIn(expression)) : expression[KIND] === 'package';
}

type Fault = NonNullable<Verdict['fault']>;

/** What a use led to at the base. */
interface Worked {
  target: Entity;
  field: string | undefined;
}

const CAUSES: Record<Fault['cause'], BrokenUse['cause']> = {
  arguments: 'arguments',
  hidden: 'hidden',
  private: 'hidden',
  name: 'missing',
  member: 'missing',
};

function reasonOf(site: Site, name: string, fault: Fault, remains: boolean): string {
  const cause = CAUSES[fault.cause];
  if (cause === 'arguments') return `calls ${name} and ${fault.detail}`;
  const role = siteRole(site);
  const use = `${role === 'call' ? 'calls' : role === 'import' ? 'imports' : 'uses'} ${name}`;
  if (cause === 'hidden') return `${use}, which is no longer visible here`;
  return remains ? `${use}, which this name no longer leads to` : `${use}, which is no longer there`;
}

/** Compares the sites of one file at the head, in their order, with those at the base. */
class SiteComparison {
  /** The lost sources that the sites so far still import. */
  readonly #stillImported = new Set<string>();
  #oldSites?: Map<string, Site[]>;

  constructor(
    private readonly before: Side,
    private readonly after: Side,
    private readonly head: World,
    private readonly lost: ReadonlySet<string>,
  ) {}

  breakAt(site: Site): BrokenUse | undefined {
    if (siteRole(site) === 'reflect') return undefined;
    const verdict = judge(this.after, site);
    const mayBeLost = verdict.isOutside && this.lost.size > 0;
    const worked = verdict.fault || mayBeLost ? this.#workedAtBase(site) : undefined;
    if (!worked) return undefined;
    const fault = verdict.fault ?? this.#faultOfLostSource(site, worked);
    if (!fault || this.#isExcused(site, fault, worked)) return undefined;

    const { module } = this.after;
    const used = verdict.target ?? worked.target;
    const suffix = worked.field === undefined ? '' : `.${worked.field}`;
    const name = (used.symbol!.localName || used.module.path) + suffix;
    return {
      target: used.qualifiedName! + suffix,
      cause: CAUSES[fault.cause],
      source: module.qualifiedName(module.facts.symbols[siteSource(site)]),
      file_path: module.path,
      line: siteLine(site),
      reason: reasonOf(site, name, fault, stillExists(this.head, worked.target, worked.field)),
    };
  }

  /** The sites at the base that are written alike, in the same symbol. */
  #counterpartsOf(site: Site): Site[] {
    const { before, after } = this;
    if (!this.#oldSites) {
      this.#oldSites = new Map();
      for (const old of before.module.facts.sites) appendTo(this.#oldSites, spellSite(before, old), old);
    }
    const alike = this.#oldSites.get(spellSite(after, site)) ?? [];
    return alike.filter((old) => sourceOf(before, old) === sourceOf(after, site));
  }

  #workedAtBase(site: Site): Worked | undefined {
    const verdicts = this.#counterpartsOf(site).map((old) => judge(this.before, old));
    const { target, field } = verdicts.find((verdict) => verdict.target) ?? {};
    return target && !verdicts.some(({ fault }) => fault) ? { target, field } : undefined;
  }

  /** A use that seems to lead outside is broken if its file still imports the lost source that it led to. */
  #faultOfLostSource(site: Site, { target }: Worked): Fault | undefined {
    const { path } = target.module;
    if (siteRole(site) === 'import' && this.lost.has(path)) this.#stillImported.add(path);
    return this.#stillImported.has(path) ? { cause: 'name' } : undefined;
  }

  #isExcused(site: Site, { cause }: Fault, { target, field }: Worked): boolean {
    if (cause === 'name' && isNewlyImported(this.before.module, this.after.module, site)) return true;
    // The member is still there, so it is the receiver's type that changed, or what is known of it.
    if (cause === 'member' && stillExists(this.head, target, field)) return true;
    // A field that went with its whole type adds nothing to that type's own broken uses.
    return field !== undefined && (cause !== 'member' || !stillExists(this.head, target));
  }
}

/** `lost` has the sources that the head lacks. */
export function brokenSites(before: Side, after: Side, head: World, lost: ReadonlySet<string>): BrokenUse[] {
  const comparison = new SiteComparison(before, after, head, lost);
  return after.module.facts.sites.flatMap((site) => comparison.breakAt(site) ?? []);
}
