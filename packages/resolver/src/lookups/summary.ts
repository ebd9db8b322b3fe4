import {
  Flag,
  keywordIn,
  KIND,
  valueIn,
  type Argument,
  type Declaration,
  type DeclId,
  type Expression,
  type ExpressionKind,
  type ExpressionOf,
  type ExprId,
  type FileFacts,
  type SymbolFacts,
} from '@crg/core';
import type { Entity, Module } from '../module.js';
import { ALL_MEMBERS, extendKey, extensionsNamed, flaggedMembers, SOUGHT_FLAGS } from './keys.js';

/** An entry for every field, so that a field which is added later is a compile error here and no stale answer. */
type Spelling<Facts> = Record<keyof Facts, unknown>;

/** The same for an expression: an item for each of its fields. */
type Items<Tuple> = { readonly [Field in keyof Tuple]-?: unknown };
type ExpressionSpellers = {
  [Kind in ExpressionKind]: (expression: ExpressionOf<Kind>, speller: Speller) => Items<ExpressionOf<Kind>>;
};

/** For a field that no evaluation in another file reads. */
const UNSEEN = undefined;

const spellSymbol = (symbol: SymbolFacts): Spelling<SymbolFacts> => ({
  kind: symbol.kind,
  localName: symbol.localName,
  name: UNSEEN,
  parent: UNSEEN,
  parentName: UNSEEN,
  lineStart: UNSEEN,
  lineEnd: UNSEEN,
  tokenHash: UNSEEN,
  signatureHash: UNSEEN,
  isTest: UNSEEN,
  traits: UNSEEN,
});

/**
 * Spells out everything that an evaluation can read from a keyed declaration without another recorded look-up. Locals
 * are followed, and numbered as they are met, so an edit that leaves the text equal cannot change another file's edges.
 */
class Speller {
  readonly #text: unknown[] = [];
  readonly #numbers = new Map<Entity | ExprId, number>();
  readonly #pending: (Entity | ExprId)[] = [];

  constructor(private readonly module: Module) {}

  spell(root: Entity): string {
    this.#declaration(root);
    for (let i = 0; i < this.#pending.length; i++) {
      const next = this.#pending[i];
      if (typeof next === 'number') this.#expression(next);
      else this.#declaration(next);
    }
    return JSON.stringify(this.#text);
  }

  refer = (target: Entity | ExprId | undefined): unknown => {
    if (!target) return 0;
    if (typeof target !== 'number' && target.key !== undefined) return [target.key, ordinalOf(target)];
    if (!this.#numbers.has(target)) this.#numbers.set(target, this.#pending.push(target));
    return this.#numbers.get(target);
  };

  referAll = (targets: readonly (Entity | ExprId)[] | undefined): unknown => targets?.map(this.refer);

  #declaration(entity: Entity): void {
    const { kind, name, parent, symbol, declaration } = entity;
    const { refer, referAll } = this;
    const fields: Spelling<Declaration> = {
      kind,
      name,
      parent: refer(parent),
      symbol: symbol && spellSymbol(symbol),
      flags: entity.flags,
      type: refer(declaration.type),
      // A declared result hides what the body returns.
      value: refer(declaration.type && kind === 'function' ? undefined : declaration.value),
      context: refer(declaration.context),
      bases: referAll(declaration.bases),
      interfaces: referAll(declaration.interfaces),
      typeParameters: referAll(declaration.typeParameters),
      package: declaration.package,
      wildcards: referAll(declaration.wildcards),
      reexports: referAll(declaration.reexports),
      wildcardNames: declaration.wildcardNames,
    };
    this.#text.push(Object.values(fields));
    if (kind === 'function') this.#text.push(referAll(entity.parameters));
    else if (kind === 'file') this.#text.push(this.#file());
    else if (kind !== 'block' && !entity.isKeyedScope) this.#text.push(referAll(entity.children));
    if (entity.key === undefined && (entity.isType || entity.has(Flag.Signature)))
      this.#text.push(referAll(parent?.members.get(name)));
  }

  /**
   * What is read of the facts as a whole. Single symbols and expressions are spelled with the declarations that lead to
   * them.
   */
  #file(): Spelling<FileFacts> {
    const { findable, innerNames, facts } = this.module;
    return {
      // Extensions have look-ups of their own, so that a new one reaches only the users of its type.
      declarations: [this.referAll(findable.filter(({ kind }) => kind !== 'extension')), !innerNames],
      errorLines: facts.errorLines.length > 0,
      symbols: UNSEEN,
      expressions: UNSEEN,
      sites: UNSEEN,
      // It has look-ups of its own: see `readWritten`.
      transcript: UNSEEN,
    };
  }

  #expression(id: ExprId): void {
    const expression = this.module.facts.expressions[id];
    const spell = SPELLERS[expression[KIND]] as (expression: Expression, speller: Speller) => unknown;
    this.#text.push(spell(expression, this));
  }

  declared(id: DeclId): unknown {
    return this.refer(this.module.entity(id));
  }

  /** Every declaration of a name in the scopes around a use, and whether it comes before `horizon`. */
  namesakes(name: string, scope: DeclId, horizon: DeclId): unknown {
    const byScope: unknown[] = [this.declared(scope)];
    for (let outer: Entity | undefined = this.module.entity(scope); outer; outer = outer.parent)
      byScope.push(outer.members.get(name)?.map((namesake) => [this.refer(namesake), namesake.id < horizon]));
    return byScope;
  }

  arguments(args: readonly Argument[]): unknown {
    return args.map((argument) => [keywordIn(argument), this.refer(valueIn(argument))]);
  }
}

const SPELLERS: ExpressionSpellers = {
  unknown: ([kind]) => [kind],
  // The horizon counts only by which namesakes it lets through.
  name: ([kind, name, scope, horizon], s) => [kind, name, s.namesakes(name, scope, horizon), UNSEEN],
  injected: ([kind, name, scope], s) => [kind, name, s.namesakes(name, scope, 0)],
  member: ([kind, object, name], s) => [kind, s.refer(object), name],
  extended: ([kind, member, name], s) => [kind, s.refer(member), s.refer(name)],
  call: ([kind, callee, args, types], s) => [kind, s.refer(callee), s.arguments(args), s.referAll(types)],
  new: ([kind, type, args, types], s) => [kind, s.refer(type), s.arguments(args), s.referAll(types)],
  this: ([kind, scope], s) => [kind, s.declared(scope)],
  super: ([kind, scope], s) => [kind, s.declared(scope)],
  declared: ([kind, declaration], s) => [kind, s.declared(declaration)],
  module: ([kind, specifier]) => [kind, specifier],
  package: ([kind, name]) => [kind, name],
  instance: ([kind, type, types], s) => [kind, s.refer(type), s.referAll(types)],
  builtin: ([kind, name, types], s) => [kind, name, s.referAll(types)],
  classOf: ([kind, value], s) => [kind, s.refer(value)],
  union: ([kind, options], s) => [kind, s.referAll(options)],
  intersection: ([kind, parts], s) => [kind, s.referAll(parts)],
  first: ([kind, options], s) => [kind, s.referAll(options)],
  tuple: ([kind, items], s) => [kind, s.referAll(items)],
  item: ([kind, tuple, position], s) => [kind, s.refer(tuple), position],
  expected: ([kind, call, argument, result], s) => [kind, s.refer(call), argument, s.refer(result)],
};

function ordinalOf(entity: Entity): number {
  const { parent, name, kind } = entity;
  if (!parent) return 0;
  const namesakes =
    name && kind !== 'extension' ? parent.members.get(name)! : parent.children.filter((child) => child.name === name);
  return namesakes.indexOf(entity);
}

/** What other files can see of a module: the answer to each look-up that it has one for. */
export function summarise(module: Module): Map<number, string> {
  const summary = new Map<number, string>();
  const add = (key: number, text: string): unknown => summary.set(key, (summary.get(key) ?? '') + text);
  const visit = (entity: Entity): void => {
    const text = new Speller(module).spell(entity);
    if (entity.key !== undefined) add(entity.key, text);
    // A transparent declaration's members are found in the scopes around it too.
    for (let home = entity.parent; home?.parent && home.has(Flag.Transparent); home = home.parent) {
      if (home.parent.isKeyedScope) add(extendKey(home.parent.key!, entity.name), text);
    }
    if (entity.isKeyedScope) add(extendKey(entity.key!, ALL_MEMBERS), JSON.stringify([...entity.members.keys()]));
    for (const flag of entity.isKeyedScope ? SOUGHT_FLAGS : [])
      for (const name of entity.namesWith(flag)) add(extendKey(entity.key!, flaggedMembers(flag)), `${name} `);
    if (!entity.isKeyedScope && !entity.has(Flag.Transparent)) return;
    for (const child of entity.children)
      if (child.key !== undefined || child.name || child.has(Flag.Transparent)) visit(child);
  };
  visit(module.root);
  for (const part of module.findable.filter(({ kind }) => kind === 'extension'))
    add(extendKey(module.root.key!, extensionsNamed(part.name)), new Speller(module).spell(part));
  return summary;
}
