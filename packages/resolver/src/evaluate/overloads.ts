import { Flag, valueIn, type Argument } from '@crg/core';
import type { Context } from '../context.js';
import type { Entity, Module } from '../module.js';
import { matchArguments, type Match } from './arguments.js';
import { signatureOf } from './calls.js';
import { apparentType, argumentType, explicitParameters, resultOf } from './declarations.js';
import { evaluate } from './expressions.js';
import { hierarchyOf, lineageOf } from './hierarchy.js';
import { boundTo, type Access, type Bound, type External, type Instance, type Maybe, type Value } from './values.js';

/** How well an argument suits a parameter. */
export const Fit = { No: 0, Unlikely: 0.25, Unknown: 1, Anything: 1.25, Subtype: 2.5, Exact: 3 } as const;

/** What an overload's score loses. The fits of its arguments make up the rest. */
const Penalty = {
  /** Outweighs every argument that suits. */
  Mismatch: 100,
  /** For taking any number of arguments. */
  Rest: 0.6,
  /** For each default that it needs: only enough to break a tie. */
  Default: 1 / 10_000,
} as const;
const TIE_BREAK = 1 / 1000;
const ROUNDING_ERROR = 1e-6;

const isRoot = ({ name, module }: Entity): boolean => module.isLibrary && name === module.semantics.rootType;

/** Only enough to break a tie, as between `int[]` and `long[]`: variance is not known. */
function fitOfTypeArguments(cx: Context, expected: Instance, actual: Instance): number {
  let total = 0;
  for (let entry = expected.bindings; entry; entry = entry.next) {
    const given = boundTo(actual.bindings, entry.key);
    if (given?.kind === 'instance') total += fitOf(cx, entry.value, given) - Fit.Unknown;
  }
  return total / 1000;
}

function fitOfInstance(cx: Context, expected: Instance, actual: Instance): number {
  const distance = lineageOf(cx, actual.type).indexOf(expected.type);
  if (distance === 0)
    return Fit.Exact + (expected.type.module.semantics.nominalTypes ? fitOfTypeArguments(cx, expected, actual) : 0);
  if (distance > 0) return Fit.Subtype - Math.min(distance, 50) / 100;
  if (expected.type.kind !== 'class' && !expected.type.module.semantics.nominalTypes) return Fit.Unknown;
  return expected.type.module.isLibrary && hierarchyOf(cx, actual.type).isOpen ? Fit.Unlikely : Fit.No;
}

/** Of a type from outside only the name is known. */
function fitToExternal(cx: Context, expected: External, actual: Value): number {
  if (actual.kind === 'external') return actual.name === expected.name ? Fit.Exact : Fit.Unknown;
  return actual.kind === 'instance' && !hierarchyOf(cx, actual.type).isOpen ? Fit.No : Fit.Unknown;
}

/** A type from outside may extend one of the standard library, and none of the repository. */
function fitOfExternal(expected: Value, actual: External): number {
  if (!actual.isInstance) return Fit.Unknown;
  return expected.kind === 'instance' && expected.type.module.isLibrary ? Fit.Unlikely : Fit.No;
}

function fitOfFunction(cx: Context, expected: Value, actual: Entity): number {
  const wanted = signatureOf(cx, expected);
  if (!wanted) return Fit.No;
  const { length } = explicitParameters(actual);
  if (explicitParameters(wanted.entity).length !== length) return Fit.Unknown;
  // A lambda that gives a value prefers to have it taken. With parameters, its value may rest on this very choice.
  const isResultTaken =
    length === 0 && actual.module.semantics.nominalTypes && resultOf(cx, wanted.entity) && resultOf(cx, actual);
  return Fit.Exact + (isResultTaken ? TIE_BREAK : 0);
}

const areSameGeneric = (a: Value, b: Value): boolean =>
  a.kind === 'generic' && b.kind === 'generic' && a.parameter === b.parameter;

export function fitOf(cx: Context, expectedType: Maybe, actualType: Maybe): number {
  if (!expectedType || !actualType) return Fit.Unknown;
  if (areSameGeneric(expectedType, actualType)) return Fit.Exact;
  const expected = apparentType(cx, expectedType);
  const actual = apparentType(cx, actualType);
  if (!expected || (expected.kind === 'instance' && isRoot(expected.type))) return Fit.Anything;
  if (!actual) return Fit.Unlikely;
  if (expected.kind === 'union') return Math.max(...expected.options.map((option) => fitOf(cx, option, actual)));
  if (actual.kind === 'union' || actual.kind === 'intersection')
    return Math.max(Fit.No, ...actual.options.map((option) => fitOf(cx, expected, option)));
  if (expected.kind === 'external') return fitToExternal(cx, expected, actual);
  if (actual.kind === 'external') return fitOfExternal(expected, actual);
  if (actual.kind === 'function') return fitOfFunction(cx, expected, actual.overloads[0].entity);
  if (expected.kind === 'instance' && actual.kind === 'instance') return fitOfInstance(cx, expected, actual);
  if (expected.kind === actual.kind) return Fit.Subtype;
  return expected.kind === 'function' && !signatureOf(cx, actual) ? Fit.No : Fit.Unknown;
}

/** The parameters that this call fills. A method taken from its class takes its receiver as an argument. */
export function parametersFor(entity: Entity, access: Access | undefined): readonly Entity[] {
  const takesReceiver = access === 'class' && entity.module.semantics.sharedStatics && !entity.has(Flag.ClassReceiver);
  return takesReceiver ? entity.parameters : explicitParameters(entity);
}

/** Whether two functions take the same types, as far as is known. */
export function takeSameTypes(cx: Context, a: Bound, b: Bound): boolean {
  const [ours, theirs] = [explicitParameters(a.entity), explicitParameters(b.entity)];
  const agree = (parameter: Entity, i: number): boolean => {
    const [one, other] = [argumentType(cx, parameter, a.bindings), argumentType(cx, theirs[i], b.bindings)];
    if (parameter.has(Flag.Rest) !== theirs[i].has(Flag.Rest)) return false;
    if ([one, other].some((type) => type?.kind === 'generic' || (type?.kind === 'instance' && type.isSelf)))
      return true;
    if (one?.kind === 'instance' && other?.kind === 'instance')
      return one.type === other.type || one.type.kind === 'object';
    return one?.kind === 'external' && other?.kind === 'external' ? one.name === other.name : one?.kind === other?.kind;
  };
  return ours.length === theirs.length && ours.every(agree);
}

/** A call whose overload is being chosen. */
interface Choice {
  cx: Context;
  module: Module;
  access: Access | undefined;
  args: readonly Argument[];
}

function penaltyOf({ module, access, args }: Choice, overload: Entity): number {
  const rest = overload.parameters.find((parameter) => parameter.has(Flag.Rest));
  if (!module.semantics.namesakesOverload) return rest ? Penalty.Rest : 0;
  const defaults = Math.max(0, parametersFor(overload, access).length - args.length);
  // C's `...` has no type, and loses only to a parameter that is known to suit.
  return (rest?.declaration.type ? Penalty.Rest : 0) + defaults * Penalty.Default;
}

function fitOfArgument({ cx, module, args }: Choice, overload: Bound, parameter: Entity, argument: Argument): number {
  const actual = evaluate(cx, module, valueIn(argument));
  const fit = fitOf(cx, argumentType(cx, parameter, overload.bindings), actual);
  // An array may stand for all of the remaining arguments.
  const mayBeWholeRest =
    parameter.has(Flag.Rest) && module.semantics.namesakesOverload && args.length === overload.entity.parameters.length;
  if (fit >= Fit.Unknown || !mayBeWholeRest) return fit;
  return fitOf(cx, evaluate(cx, parameter.module, parameter.declaration.type), actual);
}

function scoreOf(choice: Choice, overload: Bound, { parameters }: Match): number {
  return parameters.reduce((score, parameter, i) => {
    const fit = parameter ? fitOfArgument(choice, overload, parameter, choice.args[i]) : Fit.Unknown;
    return score + (fit === Fit.No ? -Penalty.Mismatch : fit);
  }, -penaltyOf(choice, overload.entity));
}

/** An override comes before what it overrides, and a prototype is no rival of its definition. */
export const firstOfEachKind = (cx: Context, tied: readonly Bound[]): readonly Bound[] =>
  tied.length < 2 ? tied : tied.filter((one, i) => !tied.slice(0, i).some((other) => takeSameTypes(cx, other, one)));

/** The overloads that suit the arguments best. More than one means that their types do not tell. */
export function bestOverloads(
  cx: Context,
  overloads: readonly Bound[],
  access: Access | undefined,
  module: Module,
  args: readonly Argument[],
): readonly Bound[] {
  if (overloads.length === 1) return overloads;
  const fitting = overloads
    .map((overload) => ({ overload, match: matchArguments(parametersFor(overload.entity, access), args) }))
    .filter(({ match }) => !match.misfit);
  if (fitting.length <= 1) return fitting.length === 1 ? [fitting[0].overload] : overloads;
  const choice = { cx, module, access, args };
  const scores = fitting.map(({ overload, match }) => scoreOf(choice, overload, match));
  const top = Math.max(...scores);
  return fitting.filter((_, i) => scores[i] > top - ROUNDING_ERROR).map(({ overload }) => overload);
}
