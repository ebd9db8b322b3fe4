import { Flag, type Argument } from '@crg/core';
import type { Context } from '../context.js';
import { matchArguments } from '../evaluate/arguments.js';
import { argumentType, explicitParameters } from '../evaluate/declarations.js';
import { lineageOf } from '../evaluate/hierarchy.js';
import { optionsOf } from '../evaluate/values.js';
import type { Entity } from '../module.js';

/** The barest and the fullest calls that these parameters allow. */
function callsOf(parameters: readonly Entity[], byName: boolean): Argument[][] {
  const single = parameters.filter((one) => !one.has(Flag.Rest | Flag.KeywordRest));
  const call = (given: readonly Entity[], isNamed: boolean): Argument[] =>
    given.map((one) =>
      one.has(Flag.KeywordOnly) || (isNamed && one.name && !one.has(Flag.PositionalOnly)) ? [one.name, 0] : 0,
    );
  const lastRequired = single.findLastIndex((one) => !one.has(Flag.Optional | Flag.KeywordOnly));
  const required = single.filter((one, at) => at <= lastRequired || !one.has(Flag.Optional));
  const rest = parameters.some((one) => one.has(Flag.Rest)) ? [0, 0] : [];
  return [call(required, false), [...call(single, false), ...rest], ...(byName ? [call(single, true)] : [])];
}

/** The classes that a parameter is declared to take. None unless all of them are known. */
function classesOf(cx: Context, parameter: Entity): Entity[] {
  const options = parameter.declaration.type ? optionsOf(argumentType(cx, parameter, undefined)) : [];
  const types = options.flatMap((one) => (one.kind === 'instance' && one.type.kind === 'class' ? one.type : []));
  return types.length === options.length ? types : [];
}

/** Two classes of the repository may be one that was renamed, or have one shape, so one side must be built in. */
function refusesType(base: Context, old: Entity, head: Context, now: Entity): boolean {
  const { duckTyped, rootType } = now.module.semantics;
  const taken = classesOf(head, now);
  if (duckTyped || taken.length === 0 || taken.some(({ name }) => name === rootType)) return false;
  return classesOf(base, old).some(
    (type) =>
      [type, ...taken].some(({ module }) => module.isLibrary) &&
      !lineageOf(base, type).some(({ name }) => taken.some((other) => other.name === name)),
  );
}

/** Whether each call that `old` allowed fits one of `overloads`. Without `old`, that is the call with no arguments. */
export function stillTakes(
  base: Context,
  old: Entity | undefined,
  head: Context,
  overloads: readonly Entity[],
): boolean {
  if ([old, ...overloads].some((one) => one?.has(Flag.AnyArguments))) return true;
  const took = old ? explicitParameters(old) : [];
  const fits = (call: Argument[], now: Entity): boolean => {
    const [before, after] = [took, explicitParameters(now)].map((parameters) => matchArguments(parameters, call));
    const isRefused = (parameter: Entity | undefined, at: number): boolean =>
      !!parameter && !!after.parameters[at] && refusesType(base, parameter, head, after.parameters[at]);
    return !after.misfit && !before.parameters.some(isRefused);
  };
  return callsOf(took, old?.module.language.publicApi?.namesArguments ?? false)
    .filter((call) => !matchArguments(took, call).misfit)
    .every((call) => overloads.some((now) => fits(call, now)));
}
