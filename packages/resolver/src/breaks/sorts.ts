import { KIND, type ExprId } from '@crg/core';
import { optionsOf, type Maybe, type Value } from '../evaluate/values.js';
import type { Entity, Module } from '../module.js';
import { spell } from './spelling.js';

/** The types of the languages' libraries that never stand for one another. */
const SCALARS = [
  /^bool(ean)?$/i,
  /^str(ing)?$/i,
  /^(number|integer|long|short|double|decimal|character|byte|rune|uintptr|(u?int|float|[iuf])\d*)$/i,
  /^Symbol$/,
  /^BigInt$/,
];
const CONTAINER = /^_?(slice|array|vec|list|(frozen)?set|(hash)?map|dict(ionary)?|chan|regexp|promise)$/i;

export const isContainer = ({ module, name }: Entity): boolean => module.isLibrary && CONTAINER.test(name);
export const scalarOf = ({ module, name }: Entity): number =>
  module.isLibrary ? SCALARS.findIndex((pattern) => pattern.test(name)) : -1;

/** Whether it is plain data of the language's own, which cannot be called. */
export const isPlainData = (type: Entity): boolean => scalarOf(type) >= 0 || isContainer(type);

/** Whether a table of the language's has a pattern for this type, and the name fits it. Undefined without one. */
export const isListed = (
  table: Readonly<Record<string, string>> | undefined,
  type: string,
  name: string,
): boolean | undefined =>
  table && Object.hasOwn(table, type) ? new RegExp(`^(?:${table[type]})$`).test(name) : undefined;

/** Whether a type of the language's own has a member. Undefined where that is not known, as in another language. */
export function hasStandardMember(from: Module, { module, name: type }: Entity, name: string): boolean | undefined {
  const isListedThere =
    module.language === from.language ? isListed(module.semantics.outsideMembers, type, name) : undefined;
  return isListedThere === false ? !!module.semantics.commonMethods?.test(name) : isListedThere;
}

/** `value`, or else the type written at `id` by its name, where that tells it apart. */
export function orByName(module: Module, id: ExprId | undefined, value: Maybe): Maybe {
  if (value || !id || !module.semantics.noTypeAliases || module.facts.expressions[id][KIND] !== 'instance')
    return value;
  return { kind: 'external', name: spell(module, id).split('.').at(-1)!, isInstance: true };
}

const MAX_SPELLED = 2;

function spellOption(value: Value, depth: number): string {
  if (value.kind === 'external') return value.name;
  if (value.kind === 'function') return 'a function';
  if (value.kind === 'intersection') return value.options.map((part) => spellOption(part, depth)).join(' & ');
  if (value.kind !== 'instance') return value.kind === 'generic' ? value.parameter.name : `a ${value.kind}`;
  const { type } = value;
  const args: string[] = [];
  for (let entry = value.bindings; entry && type.name && depth < MAX_SPELLED; entry = entry.next)
    if (entry.value.kind !== 'generic') args.unshift(spellType(entry.value, depth + 1)!);
  const name =
    type.name.replace(/^[$_](?=Array$|slice$|map$|chan$)/, '') || (type.parent?.kind === 'alias' && type.parent.name);
  return `${name || 'an object'}${args.length > 0 ? `<${args.join(', ')}>` : ''}`;
}

/** A type for the reader, and to compare it with the base's. */
export const spellType = (value: Maybe, depth = 0): string | undefined =>
  value &&
  optionsOf(value)
    .map((option) => spellOption(option, depth))
    .join(' | ');

/** Says that a value of one type, as it is spelled, is not of another. */
export const isNo = (actual = '', expected = ''): string => `${actual} is no ${expected.replace(/^an? /, '')}`;
