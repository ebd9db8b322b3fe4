import { argumentsIn, Flag, KIND, partsIn, siteExpression, siteRole, valueIn, type ExprId, type Site } from '@crg/core';
import type { Context } from '../context.js';
import { matchArguments } from '../evaluate/arguments.js';
import { targetsOf } from '../evaluate/calls.js';
import { argumentType } from '../evaluate/declarations.js';
import { evaluate } from '../evaluate/expressions.js';
import { parametersFor } from '../evaluate/overloads.js';
import { optionsOf, type Maybe } from '../evaluate/values.js';
import type { Module } from '../module.js';
import { hasUnknownOption } from './sorts.js';

/** The values that a site hands on, each with the type that it must have, and where that is written. */
export function* demandsAt(
  cx: Context,
  module: Module,
  site: Site,
): Generator<[value: ExprId, type: Maybe, written?: ExprId]> {
  const expression = module.facts.expressions[siteExpression(site)];
  if (siteRole(site) === 'fit' && expression[KIND] === 'tuple') {
    const [value, type] = partsIn(expression);
    if (!hasUnknownOption(cx, module, type)) yield [value, evaluate(cx, module, type), type];
  }
  if (siteRole(site) !== 'call' || (expression[KIND] !== 'call' && expression[KIND] !== 'new')) return;
  const args = argumentsIn(expression);
  const [first, other] = args.length > 0 ? targetsOf(cx, module, siteExpression(site)) : [];
  if (!first || other) return;
  const matches = first.overloads
    .map((overload) => ({ overload, ...matchArguments(parametersFor(overload.entity, first.access), args) }))
    .filter(({ misfit }) => !misfit);
  if (matches.length === 0 || matches.some(({ overload }) => overload.entity.has(Flag.AnyArguments))) return;
  for (const [at, argument] of args.entries()) {
    const types = matches.map(({ overload, parameters }) => {
      const parameter = parameters[at];
      if (!parameter || hasUnknownOption(cx, parameter.module, parameter.declaration.type)) return undefined;
      return argumentType(cx, parameter, overload.bindings, at - parameters.indexOf(parameter));
    });
    if (types.every((type) => type !== undefined))
      yield [valueIn(argument), { kind: 'union', options: types.flatMap(optionsOf) }];
  }
}
