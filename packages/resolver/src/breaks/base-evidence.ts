import { appendTo, siteExpression, siteRole, siteSource, type Site } from '@crg/core';
import type { Context } from '../context.js';
import { entitiesIn } from '../edges/uses.js';
import { selfOf } from '../evaluate/declarations.js';
import { memberOfType } from '../evaluate/members.js';
import { Module, type Entity } from '../module.js';
import { judgedSites } from './judged-sites.js';
import { spell } from './spelling.js';
import { typeIn } from './subtypes.js';
import { isOnlyType, verdictOn, type Judge, type Verdict } from './verdicts.js';

/** What a use led to at the base, or would have led to. */
export interface Worked extends Verdict {
  target: Entity;
  /** The file in which it was written just so. */
  writtenIn?: Module;
}

const spellSite = (module: Module, site: Site): string => {
  const role = siteRole(site);
  return `${role === 'import' || role === 'unpack' || role === 'fit' ? role : 'use'} ${spell(module, siteExpression(site))}`;
};
export const sourceOf = (module: Module, site: Site): string => module.facts.symbols[siteSource(site)].localName;

/** An overload's name holds its parameters' types, but only while it has namesakes. */
const plainNameOf = ({ symbol }: Entity): string | undefined => symbol?.localName.replace(/\(.*\)$/, '');

/** What one function declares tells nothing of a namesake in another. */
const isLocal = ({ parent }: Entity): boolean => !!parent && (parent.kind === 'function' || isLocal(parent));

/** Finds out whether the sites of one file at the head worked at the base, or would have. */
export class BaseEvidence {
  /** The head's file among the base's others. */
  readonly transplant: Module;
  readonly #sites = new Map<Module, Map<string, Site[]>>();

  /** `old` is the file at the base, and `originOf` the file that a symbol has left. */
  constructor(
    readonly cx: Context,
    readonly old: Module | undefined,
    private readonly module: Module,
    private readonly originOf: (localName: string) => Module | undefined,
  ) {
    this.transplant = new Module(module.path, module.language, module.facts);
  }

  workedAt(site: Site, judge: Judge, now: Verdict): Worked | undefined {
    const { old, module } = this;
    const source = sourceOf(module, site);
    const home = old?.facts.symbols.some(({ localName }) => localName === source) ? old : this.originOf(source);
    const counterparts = this.#alike(home, site).filter((other) => sourceOf(home!, other) === source);
    if (counterparts.length > 0) return this.#agreedBy(home!, counterparts, judge);
    const transplanted = this.#agreedBy(this.transplant, [site], judge);
    if (transplanted) return { ...transplanted, writtenIn: undefined };
    // What the file declares itself is the head's in the transplant too.
    const elsewhere = old && this.#agreedBy(old, this.#alike(old, site), judge);
    const isOwn = elsewhere && elsewhere.target.module === old && !isLocal(elsewhere.target);
    if (isOwn && (!now.target || plainNameOf(now.target) === plainNameOf(elsewhere.target))) return elsewhere;
    return this.#formerly(site, now);
  }

  /** The member that the receiver's type had, or the name that the file had. */
  #formerly(site: Site, { fault, receiver }: Verdict): Worked | undefined {
    const { cx, old } = this;
    const type = fault?.member && receiver && typeIn(cx, receiver);
    const self = type ? selfOf(cx, type) : undefined;
    const found = self
      ? cx.recorder.attempt(() => entitiesIn(memberOfType(cx, self, fault!.member!, 'value', 'implicit')))
      : fault?.cause === 'name' && old?.root.named(spell(this.module, siteExpression(site)).replace(/\(\)$/, ''));
    // A call could not have meant what was only a type.
    const meant = found ? found.filter((one) => siteRole(site) !== 'call' || !isOnlyType(one)) : [];
    const verdict = verdictOn(meant);
    return verdict.target && { ...verdict, target: verdict.target };
  }

  #agreedBy(module: Module, sites: readonly Site[], judge: Judge): Worked | undefined {
    const { cx } = this;
    const verdicts = sites.map((site) => cx.recorder.attempt(() => judge(cx, module, site)) ?? {});
    const worked = verdicts.some(({ fault }) => fault) ? undefined : verdicts.find(({ target }) => target);
    const handovers = verdicts.flatMap((verdict) => verdict.handovers ?? []);
    return worked && { ...worked, target: worked.target!, handovers, writtenIn: module };
  }

  #alike(home: Module | undefined, site: Site): Site[] {
    if (!home) return [];
    let bySpelling = this.#sites.get(home);
    if (!bySpelling) {
      this.#sites.set(home, (bySpelling = new Map()));
      for (const other of judgedSites(home)) appendTo(bySpelling, spellSite(home, other), other);
    }
    return bySpelling.get(spellSite(this.module, site)) ?? [];
  }
}
