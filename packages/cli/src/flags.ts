import { parseArgs } from 'node:util';
import { CrgError } from '@crg/core';
import { nearest, type Param, type Params, parseValue } from '@crg/review';

const kebab = (key: string): string => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

export const flagNames = (key: string, param: Param): readonly string[] => param.flags ?? [kebab(key)];

/** A list that is an argument has a flag as well. */
export const hasFlag = ({ positional, schema }: Param): boolean => !positional || schema.type === 'array';

function unknownFlag(params: Params, spelling: string): CrgError {
  const names = Object.entries(params)
    .filter(([, param]) => hasFlag(param) && !param.hidden)
    .flatMap(([key, param]) => flagNames(key, param));
  const [similar] = nearest(
    spelling.replace(/^-+/, ''),
    names.filter((name) => name.length > 1),
    (name) => name,
  );
  return new CrgError(
    `There is no flag ${spelling}. ${similar ? `Did you mean --${similar}?` : 'See --help.'}`,
    'usage',
  );
}

/** The flags by their parameters' keys, and the other words. A list's flag takes the words that follow it. */
function split(
  params: Params,
  args: string[],
): { flags: Record<string, string | boolean | string[]>; words: string[] } {
  const keys = new Map(
    Object.entries(params)
      .filter(([, param]) => hasFlag(param))
      .flatMap(([key, param]) => flagNames(key, param).map((name) => [name, key] as const)),
  );
  const typeOf = (key: string): 'boolean' | 'string' => (params[key].schema.type === 'boolean' ? 'boolean' : 'string');
  const options = Object.fromEntries([...keys].map(([name, key]) => [name, { type: typeOf(key) }]));
  const [flags, words]: [Record<string, string | boolean | string[]>, string[]] = [{}, []];
  let list = words;
  for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
    if (token.kind === 'positional') list.push(token.value);
    else list = words;
    if (token.kind !== 'option') continue;
    const { name, rawName, value, inlineValue } = token;
    const key = keys.get(name) ?? keys.get(name.replace(/^no-/, ''));
    if (key === undefined || (!keys.has(name) && typeOf(key) !== 'boolean')) throw unknownFlag(params, rawName);
    if (typeOf(key) === 'boolean' && value !== undefined) throw new CrgError(`${rawName} takes no value.`, 'usage');
    if (typeOf(key) === 'boolean') flags[key] = keys.has(name);
    else if (value === undefined || (!inlineValue && value.startsWith('--')))
      throw new CrgError(`${rawName} needs a value.`, 'usage');
    else if (params[key].namesCheckouts) flags[key] = [...((flags[key] as string[] | undefined) ?? []), value];
    else if (params[key].schema.takesSeveral) flags[key] = [flags[key] ?? [], value].flat().join();
    else
      flags[key] =
        params[key].schema.type === 'array' ? (list = [...((flags[key] as string[] | undefined) ?? []), value]) : value;
  }
  return { flags, words };
}

/** The values that a command line gives to these parameters. */
export function parseArguments(params: Params, argv: string[]): Record<string, unknown> {
  const { flags, words } = split(params, argv);
  const args: Record<string, unknown> = {};
  for (const [key, param] of Object.entries(params)) {
    const [flag] = flagNames(key, param);
    const name = hasFlag(param) ? `--${flag}` : key.toUpperCase();
    let value = hasFlag(param) ? flags[key] : words.shift();
    if (param.positional && param.schema.type === 'array' && words.length > 0)
      value = [...((value as string[] | undefined) ?? []), ...words.splice(0)];
    if (value === undefined && param.required) throw new CrgError(`${name} is required. See --help.`, 'usage');
    if (value !== undefined) args[key] = typeof value === 'string' ? parseValue(param.schema, value, name) : value;
  }
  if (words.length > 0) throw new CrgError(`The argument "${words[0]}" was not expected. See --help.`, 'usage');
  return args;
}
