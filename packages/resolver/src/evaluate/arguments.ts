import { counted, Flag, keywordIn, LAST_PARAMETER, only, type Argument } from '@crg/core';
import type { Entity } from '../module.js';

export interface Match {
  /** For each argument, the parameter that takes it. */
  readonly parameters: readonly (Entity | undefined)[];
  /** Why the call cannot work. Spread arguments may fill any gap. */
  readonly misfit?: string;
}

const countByPosition = (args: readonly Argument[]): string =>
  counted(args.filter((arg) => typeof arg === 'number').length, 'argument');

const takesHash = (parameters: readonly Entity[]): boolean =>
  !!parameters[0]?.module.semantics.keywordsMakeHash &&
  !parameters.some((one) => one.has(Flag.KeywordOnly | Flag.KeywordRest) && !one.has(Flag.PositionalOnly));

/** Pairs arguments with parameters, by position and keyword. */
export function matchArguments(parameters: readonly Entity[], args: readonly Argument[]): Match {
  const positional = only(parameters, (parameter) => !parameter.has(Flag.KeywordOnly | Flag.KeywordRest));
  const filled = new Set<Entity>();
  let misfit: string | undefined;
  let position = 0;
  let isSpread = false;
  const matched = args.map((argument) => {
    let parameter: Entity | undefined;
    const keyword = keywordIn(argument);
    if (keyword === undefined) {
      if (isSpread) return undefined;
      // A keyword may stand in its own place, before arguments that go by position.
      while (filled.has(positional[position]) && !positional[position].has(Flag.Rest)) position++;
      parameter = positional[position];
      if (!parameter) misfit ??= `passes ${countByPosition(args)}, and it takes at most ${positional.length}`;
      else if (!parameter.has(Flag.Rest)) position++;
    } else if (keyword === '*' || keyword === '**' || takesHash(parameters)) isSpread = true;
    else {
      parameter =
        (keyword === LAST_PARAMETER ? parameters.at(-1) : undefined) ??
        parameters.find(
          (other) => other.name === keyword && !other.has(Flag.Rest | Flag.KeywordRest | Flag.PositionalOnly),
        ) ??
        parameters.find((other) => other.has(Flag.KeywordRest));
      if (!parameter) misfit ??= `passes the keyword ${keyword}, which it does not take`;
      else if (filled.has(parameter) && !parameter.has(Flag.Rest | Flag.KeywordRest))
        misfit ??= `passes ${keyword} twice`;
    }
    if (parameter) filled.add(parameter);
    return parameter;
  });
  const lacking = isSpread
    ? undefined
    : parameters.find((other) => !filled.has(other) && !other.has(Flag.Optional | Flag.Rest | Flag.KeywordRest));
  return {
    parameters: matched,
    misfit: misfit ?? (lacking && `passes nothing for the required ${lacking.name || 'parameter'}`),
  };
}
