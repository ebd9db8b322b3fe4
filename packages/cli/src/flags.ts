import { CrgError } from '@crg/core';
import { nearest, type Param, type Params, parseValue } from '@crg/review';
import type { Interfaces } from '@oclif/core';
import { parse } from '@oclif/core/parser';

const kebab = (key: string): string => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

const flagNames = (key: string, param: Param): readonly string[] => param.flags ?? [kebab(key)];

/** A list that is an argument has a flag as well. */
const hasFlag = ({ positional, schema }: Param): boolean => !positional || schema.type === 'array';

/** The flags, as the plain data that oclif's own `Flags` makes: importing that would load its help system on every run. */
export function flagsOf(params: Params): Interfaces.FlagInput {
  return Object.fromEntries(Object.entries(params).filter(([, param]) => hasFlag(param)).map(([key, param]) => {
    const { type, description, enum: options, default: value } = param.schema;
    const [name, ...others] = flagNames(key, param);
    const shared = {
      name,
      summary: `${description ?? ''}${value === undefined ? '' : ` (default ${String(value)})`}`,
      aliases: others.filter((other) => other.length > 1),
      char: others.find((other) => other.length === 1),
      hidden: param.hidden,
      parse: async (input: unknown) => input,
    };
    const helpValue = options?.join('|') ?? (type === 'integer' ? 'N' : param.isPath ? 'FILE' : 'TEXT');
    return [name, type === 'boolean' ? { ...shared, type, allowNo: value === true } : { ...shared, type: 'option', input: [], multiple: type === 'array', helpValue }];
  })) as Interfaces.FlagInput;
}

export function argsOf(params: Params): Interfaces.ArgInput {
  return Object.fromEntries(Object.entries(params).filter(([, param]) => param.positional).map(([key, { schema, required, isPath }]) => {
    const name = isPath ? 'file' : key;
    const description = `${schema.description}${schema.enum ? `: ${schema.enum.join(', ')}` : ''}`;
    return [name, { name, description, required, input: [], parse: async (input: string) => input }];
  }));
}

async function split(params: Params, argv: string[]): Promise<{ flags: Record<string, unknown>; words: string[] }> {
  const flags = flagsOf(params);
  try {
    const parsed = await parse(argv, { flags, strict: false });
    return { flags: parsed.flags, words: parsed.argv as string[] };
  } catch (error) {
    const [unknown] = (error as { flags?: unknown[] }).flags ?? [];
    if (typeof unknown !== 'string') throw new CrgError(`${(error as Error).message.split('\n')[0]}.`, 'usage');
    const [similar] = nearest(unknown.replace(/^-+|=.*/g, ''), Object.keys(flags), (name) => name);
    throw new CrgError(`There is no flag ${unknown}. ${similar ? `Did you mean --${similar}?` : 'See --help.'}`, 'usage');
  }
}

/** The values that a command line gives to these parameters. */
export async function parseArguments(params: Params, argv: string[]): Promise<Record<string, unknown>> {
  const { flags, words } = await split(params, argv);
  const args: Record<string, unknown> = {};
  for (const [key, param] of Object.entries(params)) {
    const [flag] = flagNames(key, param);
    const name = hasFlag(param) ? `--${flag}` : key.toUpperCase();
    let value = hasFlag(param) ? flags[flag] : words.shift();
    if (param.positional && param.schema.type === 'array' && words.length > 0) value = [...(value as string[] | undefined ?? []), ...words.splice(0)];
    if (value === undefined && param.required) throw new CrgError(`${name} is required. See --help.`, 'usage');
    if (value !== undefined) args[key] = typeof value === 'string' ? parseValue(param.schema, value, name) : value;
  }
  if (words.length > 0) throw new CrgError(`The argument "${words[0]}" was not expected. See --help.`, 'usage');
  return args;
}
