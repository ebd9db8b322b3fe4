import type { Extractor, Forms, Rule, Rules } from './extractor.js';

/** One rule for several node types, given with spaces between them. */
export const each = <X>(types: string, rule: Rule<X>): Rules<X> =>
  Object.fromEntries(types.split(' ').map((type) => [type, rule]));

/** Like `each`, for forms. */
export const alike = <X>(types: string, form: Forms<X>[string]): Forms<X> =>
  Object.fromEntries(types.split(' ').map((type) => [type, form]));

export const skip: Rule<Extractor> = () => 0;

/** Has the value of its last child: parentheses, a wrapper. */
export const transparent: Rule<Extractor> = (x, node) => x.sequence(node.children);

/** Opens a scope, and has the value of its last child. */
export const scoped: Rule<Extractor> = (x, node) => x.block(() => x.sequence(node.children));

export const returning: Rule<Extractor> = (x, node) => x.returns(x.sequence(node.children), node.last);

/** A value of a prelude type. */
export const literal =
  (type: string): Rule<Extractor> =>
  (x, node) => {
    x.sequence(node.children);
    return x.facts.builtin(type);
  };

/** Has the value of one of these fields: a cast, a conditional. */
export const valueOf =
  (...fields: string[]): Rule<Extractor> =>
  (x, node) =>
    x.facts.union(x.visitAll(node.children).filter((_, index) => fields.includes(node.children[index].field ?? '')));

/** The flags that a table gives to these modifiers. */
export const flagsOf = (modifiers: readonly string[], table: Readonly<Record<string, number>>): number =>
  modifiers.reduce((flags, modifier) => flags | (Object.hasOwn(table, modifier) ? table[modifier] : 0), 0);
