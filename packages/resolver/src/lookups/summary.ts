import { Flag, type Argument, type ExprId } from '@crg/core';
import type { Entity, Module } from '../module.js';
import { ALL_MEMBERS, extendKey } from './keys.js';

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

  #refer = (target: Entity | ExprId | undefined): unknown => {
    if (!target) return 0;
    if (typeof target !== 'number' && target.key !== undefined) return [target.key, ordinalOf(target)];
    if (!this.#numbers.has(target)) this.#numbers.set(target, this.#pending.push(target));
    return this.#numbers.get(target);
  };

  #declaration(entity: Entity): void {
    const { declaration: d, symbol, kind } = entity;
    const refer = this.#refer;
    const value = d.type && kind === 'function' ? 0 : d.value;
    this.#text.push([
      kind,
      d.name,
      entity.flags,
      symbol?.localName,
      symbol?.kind,
      d.package,
      d.wildcardNames,
      refer(entity.parent),
    ]);
    this.#text.push(
      [d.type, value, d.context].map(refer),
      [d.bases, d.interfaces, d.typeParameters, d.wildcards, d.reexports].map((ids) => ids?.map(refer)),
    );
    if (kind === 'function') this.#text.push(entity.parameters.map(refer));
    else if (kind === 'file')
      this.#text.push(
        this.module.findable.map(refer),
        this.module.facts.errorLines.length > 0,
        !this.module.innerNames,
      );
    else if (kind !== 'block' && !entity.isKeyedScope) this.#text.push(entity.children.map(refer));
    if (entity.key === undefined && entity.isType) this.#text.push(entity.parent?.members.get(d.name)?.map(refer));
    if (entity.has(Flag.Signature) && entity.key === undefined)
      this.#text.push(entity.parent?.members.get(d.name)?.map(refer));
  }

  #expression(id: ExprId): void {
    const expression = this.module.facts.expressions[id];
    const refer = this.#refer;
    const argument = (arg: Argument): unknown => (typeof arg === 'number' ? refer(arg) : [arg[0], refer(arg[1])]);
    this.#text.push(expression[0]);
    switch (expression[0]) {
      case 'name':
      case 'injected': {
        const [, name, scope, at = 0] = expression;
        this.#text.push(name, refer(this.module.entity(scope)));
        for (let outer: Entity | undefined = this.module.entity(scope); outer; outer = outer.parent) {
          this.#text.push(outer.members.get(name)?.map((namesake) => [refer(namesake), namesake.id < at]));
        }
        return;
      }
      case 'extended':
        return void this.#text.push(refer(expression[1]), refer(expression[2]));
      case 'this':
      case 'super':
      case 'declared':
        return void this.#text.push(refer(this.module.entity(expression[1])));
      case 'call':
      case 'new':
        return void this.#text.push(refer(expression[1]), expression[2].map(argument), expression[3]?.map(refer));
      case 'member':
      case 'item':
        return void this.#text.push(refer(expression[1]), expression[2]);
      case 'expected':
        return void this.#text.push(refer(expression[1]), expression[2], refer(expression[3]));
      case 'instance':
      case 'classOf':
        return void this.#text.push(refer(expression[1]), expression[2]?.map(refer));
      case 'builtin':
        return void this.#text.push(expression[1], expression[2]?.map(refer));
      case 'union':
      case 'intersection':
      case 'first':
      case 'tuple':
        return void this.#text.push(expression[1].map(refer));
      default:
        this.#text.push(expression[1]);
    }
  }
}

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
    if (!entity.isKeyedScope && !entity.has(Flag.Transparent)) return;
    for (const child of entity.children)
      if (child.key !== undefined || child.name || child.has(Flag.Transparent)) visit(child);
  };
  visit(module.root);
  return summary;
}
