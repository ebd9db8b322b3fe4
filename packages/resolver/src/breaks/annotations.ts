import { KIND, partsIn, type ExprId } from '@crg/core';
import type { Context } from '../context.js';
import { entitiesIn } from '../edges/uses.js';
import { apparentType } from '../evaluate/declarations.js';
import { denote, evaluate } from '../evaluate/expressions.js';
import { hierarchyOf, lineageOf } from '../evaluate/hierarchy.js';
import type { Maybe, Value } from '../evaluate/values.js';
import type { Entity, Module } from '../module.js';
import { isPlainData, scalarOf } from './sorts.js';
import { spell } from './spelling.js';
import { isUnchecked } from './verdicts.js';

// Rules for a language that runs whatever its annotations say, so that only a separate checker holds code to them.

const STRUCTURAL_BASE = /(Protocol|TypedDict)$/;

export const hasOptionalTypes = ({ language }: Module): boolean => !!language.checksAnnotations;

/** Whether a compiler checks this file's types, or a checker may. */
export const isTyped = (module: Module): boolean => !isUnchecked(module) || hasOptionalTypes(module);

const isBuiltIn = (type: Entity): boolean =>
  isPlainData(type) || (type.module.isLibrary && /^(tuple|bytes|(Base)?Exception)$/.test(type.name));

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

/** What a local was given, and the annotation that it had then. */
export function assignmentTo(cx: Context, module: Module, id: ExprId): [given?: Maybe, annotated?: Maybe] {
  const [local, other] = hasOptionalTypes(module) ? entitiesIn(denote(cx, module, id, 'value')) : [];
  const isLocal = local?.module === module && !other && !local.parent!.isType;
  const held = module.facts.expressions[isLocal ? (local.declaration.value ?? 0) : 0];
  return held[KIND] === 'first' ? [evaluate(cx, module, partsIn(held)[0]), evaluate(cx, module, partsIn(held)[1])] : [];
}
