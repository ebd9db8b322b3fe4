import {
  argumentsIn,
  Flag,
  keywordIn,
  KIND,
  partsIn,
  siteExpression,
  siteRole,
  valueIn,
  type Argument,
  type ExprId,
  type Site,
} from '@crg/core';
import type { Context } from '../context.js';
import { matchArguments } from '../evaluate/arguments.js';
import { targetsOf, type Call, type Target } from '../evaluate/calls.js';
import { argumentType, explicitParameters } from '../evaluate/declarations.js';
import { evaluate } from '../evaluate/expressions.js';
import { parametersFor } from '../evaluate/overloads.js';
import { substitute, unionOf, type Bound, type Maybe } from '../evaluate/values.js';
import type { Entity, Module } from '../module.js';
import { isContainer, orByName } from './sorts.js';

/** A value that a site hands on, and the type that it must have. */
export interface Demand {
  value: ExprId;
  type: Maybe;
}

/** One way for a site to work: all its demands are met. A call has one for each overload that takes its arguments. */
export interface Way {
  demands: Demand[];
  overload?: Entity;
}

/** In Go a lone call is written as spread, since it may give several arguments. Most give one. */
function argumentsOf(cx: Context, module: Module, call: Call, { overloads }: Target): readonly Argument[] {
  const args = argumentsIn(call);
  if (!module.semantics.implicitInterfaces || args.length !== 1 || keywordIn(args[0]) !== '*') return args;
  const result = evaluate(cx, module, valueIn(args[0]));
  const isRest = overloads.some(({ entity }) => entity.parameters.some((parameter) => parameter.has(Flag.Rest)));
  // A slice may be written out as the rest, and a named type may be one.
  const mayBeSpread =
    isRest && (result?.kind !== 'instance' || !result.type.module.isLibrary || isContainer(result.type));
  const takesOne = !isRest && overloads.every(({ entity }) => explicitParameters(entity).length === 1);
  return (result ? result.kind !== 'tuple' && !mayBeSpread : takesOne) ? [valueIn(args[0])] : args;
}

function typeTakenBy(cx: Context, parameter: Entity, { bindings }: Bound, isAlone: boolean): Maybe {
  const { module, declaration } = parameter;
  if (parameter.has(Flag.KeywordRest)) return undefined;
  const type = argumentType(cx, parameter, bindings);
  if (!parameter.has(Flag.Rest)) return orByName(module, declaration.type, type);
  // A tuple gives each argument a type of its own, and an array may stand for them all.
  if (module.facts.expressions[declaration.type ?? 0][KIND] !== 'builtin') return undefined;
  const mayBeWhole = isAlone && module.semantics.namesakesOverload;
  return mayBeWhole ? unionOf([type, substitute(evaluate(cx, module, declaration.type), bindings)]) : type;
}

/** The ways for a site to work. None where they are not all known. */
export function waysAt(cx: Context, module: Module, site: Site): Way[] {
  const expression = module.facts.expressions[siteExpression(site)];
  if ((siteRole(site) === 'fit' || siteRole(site) === 'need') && expression[KIND] === 'tuple') {
    const [value, type] = partsIn(expression);
    return [{ demands: [{ value, type: orByName(module, type, evaluate(cx, module, type)) }] }];
  }
  if (siteRole(site) !== 'call' || (expression[KIND] !== 'call' && expression[KIND] !== 'new')) return [];
  const [first, other] = argumentsIn(expression).length > 0 ? targetsOf(cx, module, siteExpression(site)) : [];
  if (!first || other || first.overloads.some(({ entity }) => entity.has(Flag.AnyArguments))) return [];
  const args = argumentsOf(cx, module, expression, first);
  return first.overloads.flatMap((overload): Way[] => {
    const { parameters, misfit } = matchArguments(parametersFor(overload.entity, first.access), args);
    if (misfit) return [];
    const demands = parameters.map((parameter, at) => ({
      value: valueIn(args[at]),
      type:
        parameter &&
        typeTakenBy(cx, parameter, overload, parameters[at - 1] !== parameter && parameters[at + 1] !== parameter),
    }));
    return [{ demands, overload: overload.entity }];
  });
}

/** The values that a site hands on, each with the types of which it must have one. */
export function demandsAt(cx: Context, module: Module, site: Site): Demand[] {
  const ways = waysAt(cx, module, site);
  return (ways[0]?.demands ?? []).map(({ value }, at) => ({
    value,
    type: unionOf(ways.map(({ demands }) => demands[at].type)),
  }));
}
