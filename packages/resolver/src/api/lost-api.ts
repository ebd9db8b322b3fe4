import { Flag, type NodePlace } from '@crg/core';
import { isCommon } from '../breaks/lost-members.js';
import { typeIn } from '../breaks/subtypes.js';
import { Context } from '../context.js';
import { entitiesIn } from '../edges/uses.js';
import { constructorsOf } from '../evaluate/calls.js';
import { valueOf } from '../evaluate/declarations.js';
import { denote } from '../evaluate/expressions.js';
import { hierarchyOf, ownMembers } from '../evaluate/hierarchy.js';
import { fileOf } from '../evaluate/modules.js';
import { isFunction, preferring } from '../evaluate/namesakes.js';
import type { Denotation } from '../evaluate/values.js';
import type { Entity, Module } from '../module.js';
import type { World } from '../world.js';
import { isPublic, offerOf, offerOfPackage, offerOfScope, type Offer } from './offered.js';
import { stillTakes } from './parameters.js';

/** A public symbol or field that is gone, or no longer takes what it took. */
export interface LostApi {
  /** Qualified, as at the base. */
  name: string;
  cause: 'missing' | 'hidden' | 'arguments';
  /** Absent for what is no symbol. */
  before?: NodePlace;
  after?: NodePlace;
}

const placeOf = (entity: Entity | undefined): NodePlace | undefined =>
  entity?.symbol && entity.module.placeOf(entity.declaration.symbol!);

function nameOf({ qualifiedName, parent, name, module }: Entity): string {
  if (qualifiedName !== undefined) return qualifiedName;
  let owner = parent;
  while (owner?.parent && !owner.symbol && !owner.name) owner = owner.parent;
  return owner?.parent ? `${nameOf(owner)}.${name}` : `${module.path}::${name}`;
}

const areSeen = (entities: readonly Entity[]): readonly Entity[] =>
  preferring(entities, (one) => one.has(Flag.Signature)).filter((one) => !one.has(Flag.Private | Flag.Restricted));

/** Walks what the base offered, and asks the head for the same names. */
class ApiComparison {
  readonly lost = new Map<string, LostApi>();
  readonly #visited = new Map<Entity, Set<Entity | undefined>>();

  constructor(
    private readonly base: Context,
    private readonly head: Context,
    private readonly textOf: (headPath: string) => string | undefined,
  ) {}

  compareEntry(old: Module, now: Module | undefined): void {
    const { base, head } = this;
    const packages = old.findable.filter(({ declaration }) => declaration.package !== undefined);
    for (const scope of packages) this.#compareOffers(offerOfPackage(base, scope), offerOfPackage(head, scope));
    if (packages.length > 0) return this.#compareExtensions(old);
    this.#compareOffers(offerOfScope(base, old.root), now && offerOfScope(head, now.root));
    const [was, is] = [old, now].map((module) => module?.root.declaration.value);
    if (!was || (now && !is)) return;
    const [before, after] = [denote(base, old, was, 'value'), now && denote(head, now, is!, 'value')];
    const [oldFile, file] = [fileOf(base, before), fileOf(head, after)];
    if (oldFile && !this.#visited.has(oldFile.root) && (file || !now)) this.compareEntry(oldFile, file);
    else if (now) this.#compare(before, after);
    else this.#compareOffers(offerOf(base, before), undefined);
  }

  /** A file may add methods to a type that another one declares. */
  #compareExtensions({ findable }: Module): void {
    for (const { kind, name, parent } of findable) {
      if (kind !== 'extension' || parent!.declaration.package === undefined) continue;
      const [before, after] = [this.base, this.head].map((cx) => offerOfPackage(cx, parent!).member(name, 'type'));
      if (entitiesIn(before).some(isPublic) && entitiesIn(after).length > 0) this.#compare(before, after);
    }
  }

  #note(old: Entity, cause: LostApi['cause'], now?: Entity, name = nameOf(old)): void {
    if (!old.module.isLibrary) this.lost.set(name, { name, cause, before: placeOf(old), after: placeOf(now) });
  }

  #compareOffers(before: Offer | undefined, after: Offer | undefined): void {
    if (!before) return;
    const partners = this.#visited.get(before.scope) ?? new Set();
    if (partners.has(after?.scope)) return;
    this.#visited.set(before.scope, partners.add(after?.scope));
    const meanings = before.scope.module.semantics.separateTypes ? (['value', 'type'] as const) : (['value'] as const);
    for (const name of before.names()) {
      for (const meaning of meanings) {
        const [old, now] = [before.member(name, meaning), after?.member(name, meaning)];
        const isGone = !after || now?.kind === 'missing' || (!now && this.#isLikelyGone(old, name, after));
        if (isGone) this.#noteGone(old, now, before.scope);
        else this.#compare(old, now);
      }
    }
  }

  /**
   * For a name that the head may or may not have. A base from outside seldom has a member that did not say that it
   * overrides, and a module that serves names at run time spells them.
   */
  #isLikelyGone(old: Denotation, name: string, { scope }: Offer): boolean {
    const { module, declaration } = scope;
    const overrides = (one: Entity): boolean => one.has(Flag.Override) || !!one.symbol?.traits?.includes('protocol');
    if (module.facts.errorLines.length > 0) return false;
    if (scope.isType) return !scope.has(Flag.Open) && !entitiesIn(old).some(overrides);
    const text = scope.has(Flag.Open) && module.semantics.duckTyped ? this.textOf(module.path) : undefined;
    const isServed = [`'${name}'`, `"${name}"`].some((quoted) => text?.includes(quoted));
    return text !== undefined && !declaration.wildcards && scope.named(name).length === 0 && !isServed;
  }

  /** Whether a type had this member from a supertype, which still has it. */
  #isDisinherited(scope: Entity, { parent, name }: Entity): boolean {
    const supertype = scope.isType && parent?.isType && parent !== scope ? typeIn(this.head, parent) : undefined;
    return !!supertype && ownMembers(this.head, supertype, name).length > 0;
  }

  #noteGone(old: Denotation, now: Denotation, scope: Entity): void {
    const named = areSeen(entitiesIn(old)).filter(({ kind }) => kind !== 'namespace');
    const cause = now?.kind === 'missing' && now.cause === 'hidden' ? 'hidden' : 'missing';
    for (const entity of named.filter((one) => !isCommon(one))) {
      const name = this.#isDisinherited(scope, entity) ? `${nameOf(scope)}.${entity.name}` : nameOf(entity);
      this.#note(entity, cause, undefined, name);
    }
    if (named.length === 0) this.#compareOffers(offerOf(this.base, old), undefined);
  }

  #compare(old: Denotation, now: Denotation): void {
    const { base, head } = this;
    const [named, heirs] = [areSeen(entitiesIn(old)), entitiesIn(now)];
    if (heirs.length > 0 && areSeen(heirs).length === 0)
      return named.forEach((entity) => this.#note(entity, 'hidden', heirs[0]));
    const [was, is] = [valueOf(base, old), valueOf(head, now)];
    if (was?.kind === 'function' && is?.kind === 'function') {
      const [before, after] = [was, is].map(({ overloads }) => areSeen(overloads.map(({ entity }) => entity)));
      return this.#compareFunctions(before, after, named[0]);
    }
    const [before, after] = [offerOf(base, old), offerOf(head, now)];
    if (!before || !after) return;
    if (before.scope.kind === 'class' && after.scope.kind === 'class')
      this.#compareConstructors(before.scope, after.scope);
    this.#compareOffers(before, after);
  }

  /** `holder` stands for a function that has no name of its own. */
  #compareFunctions(before: readonly Entity[], after: readonly Entity[], holder: Entity | undefined): void {
    const isNew = ({ symbol }: Entity): boolean =>
      !before.some((old) => old.symbol?.signatureHash === symbol?.signatureHash);
    for (const old of before.filter(isFunction)) {
      if (stillTakes(this.base, old, this.head, after)) continue;
      const heir = before.length > 1 ? after.find(isNew) : after[0];
      this.#note(old.symbol ? old : (holder ?? old), heir ? 'arguments' : 'missing', heir);
    }
  }

  #compareConstructors(old: Entity, now: Entity): void {
    const { base, head } = this;
    const [before, after] = [constructorsOf(base, old), constructorsOf(head, now)];
    const isUnread = (cx: Context, type: Entity): boolean => hierarchyOf(cx, type).hidesMembers;
    if (after.length === 0) {
      const lost = isUnread(head, now) ? [] : areSeen(before);
      for (const one of lost) if (one.parameters.some((p) => !p.has(Flag.Receiver))) this.#note(one, 'missing');
    } else if (before.length > 0) this.#compareFunctions(areSeen(before), areSeen(after), old);
    else if (!isUnread(base, old) && !old.has(Flag.Abstract) && !stillTakes(base, undefined, head, areSeen(after)))
      this.#note(old, 'arguments', after[0]);
  }
}

/** `entries` pairs each file that outside code imported at the base with the one that the same import finds now. */
export function lostApi(
  base: World,
  head: World,
  entries: Iterable<readonly [before: string, after: string | undefined]>,
  textOf: (headPath: string) => string | undefined,
): LostApi[] {
  const [before, after] = [new Context(base), new Context(head)];
  const comparison = new ApiComparison(before, after, textOf);
  for (const [was, is] of entries) {
    const compare = (): void => comparison.compareEntry(before.module(was)!, is ? after.module(is) : undefined);
    before.recorder.attempt(compare);
  }
  return [...comparison.lost.values()];
}
