import { KIND, partsIn, type ExprId } from '@crg/core';
import type { Context } from '../context.js';
import { entitiesIn } from '../edges/uses.js';
import { apparentType } from '../evaluate/declarations.js';
import { denote, evaluateAll } from '../evaluate/expressions.js';
import { hierarchyOf, lineageOf } from '../evaluate/hierarchy.js';
import { optionsOf, type Value } from '../evaluate/values.js';
import type { Entity, Module } from '../module.js';
import { isPlainData, scalarOf } from './sorts.js';
import { spell } from './spelling.js';

// Rules for a language that runs whatever its annotations say, so that only a separate checker holds code to them.

const STRUCTURAL_BASE = /(Protocol|TypedDict)$/;

export const hasOptionalTypes = ({ language }: Module): boolean => !!language.checksAnnotations;

const isBuiltIn = (type: Entity): boolean =>
  isPlainData(type) || (type.module.isLibrary && /^(tuple|bytes)$/.test(type.name));

const isStructural = ({ module, declaration }: Entity): boolean =>
  !!declaration.bases?.some((id) => STRUCTURAL_BASE.test(spell(module, id)));

/** Whether only its own instances, and its subclasses', are of this type. */
export const isNominal = (cx: Context, type: Entity): boolean =>
  isBuiltIn(type) || (!!type.symbol && !lineageOf(cx, type).some(isStructural));

/** A truth value passes for a number, and a whole number for any other. */
const isNumeric = (type: Entity): boolean => scalarOf(type) >= 0 && !/^str/i.test(type.name);

/** Whether a value certainly contradicts an annotation. One of a supertype may have been narrowed. */
export function contradicts(cx: Context, _: Module, value: Value, annotated: Value): boolean {
  const [actual, expected] = [value, annotated].map((one) => (one.kind === 'tuple' ? apparentType(cx, one) : one));
  if (expected?.kind === 'function') return actual?.kind === 'instance' && isBuiltIn(actual.type);
  if (expected?.kind !== 'instance' || actual?.kind !== 'instance' || !isNominal(cx, expected.type)) return false;
  const [given, taken] = [actual.type, expected.type];
  const isKnown = isBuiltIn(given) || (!!given.symbol && !hierarchyOf(cx, given).hidesMembers);
  if (!isKnown || !isNominal(cx, given) || (isNumeric(given) && isNumeric(taken))) return false;
  return !lineageOf(cx, given).includes(taken) && !lineageOf(cx, taken).includes(given);
}

/** Whether an expression is a local that was given a value which its annotation rules out. */
export function contradictsOwnAnnotation(cx: Context, module: Module, id: ExprId): boolean {
  const [local, other] = entitiesIn(denote(cx, module, id, 'value'));
  const held = module.facts.expressions[local?.module === module && !other ? (local.declaration.value ?? 0) : 0];
  if (!hasOptionalTypes(module) || held[KIND] !== 'first' || local.parent!.isType) return false;
  const [given, annotated] = evaluateAll(cx, module, partsIn(held));
  return !!given && !!annotated && optionsOf(annotated).every((one) => contradicts(cx, module, given, one));
}
