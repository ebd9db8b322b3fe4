import { CrgError, isRecord } from '@crg/core';
import type { Cutting } from '@crg/reports';
import type { Digest } from '../answers/entries.js';
import type { Inquiry } from '../repository/inquiry.js';
import type { Settings } from '../settings/schema.js';
import { asListed, checkValue, type ValueSchema } from '../settings/values.js';

/** One parameter. Its key is the library's name for it; a tool spells that `snake_case`, and a flag `kebab-case`. */
export interface Param<Value = unknown> {
  schema: ValueSchema;
  /** Carries the type only. */
  value?: Value;
  required?: boolean;
  /** Takes the place of the schema's default under `detail_level: compact`. */
  compactDefault?: number;
  /** The setting that it overrides. */
  setting?: keyof Settings;
  /** The names of its flag, where they differ from its key: the first is shown, and the rest are aliases. */
  flags?: readonly string[];
  /** A command takes it as an argument. A list takes all that remain. */
  positional?: boolean;
  /** It names files, which a command takes relative to the current folder. */
  isPath?: boolean;
  /** It names other repositories, by alias or folder. Its flag takes one, and may be repeated. */
  namesCheckouts?: boolean;
  /** The only front end that offers it, beside the library. */
  only?: 'cli' | 'mcp';
  hidden?: boolean;
}

export type Params = Record<string, Param>;
type ValueOf<P> = P extends Param<infer Value> ? Value : never;
type RequiredKeys<Ps> = { [K in keyof Ps]: Ps[K] extends { required: true } ? K : never }[keyof Ps];
/** What a caller gives. */
export type Options<Ps> = { [K in keyof Ps]?: ValueOf<Ps[K]> } & { [K in RequiredKeys<Ps>]: ValueOf<Ps[K]> };
/** What `run` gets: checked, and with the defaults filled in. */
export type Arguments<Ps> = { [K in keyof Ps]: ValueOf<Ps[K]> };

/** Declared once; the library's method, the command and the MCP tool all follow from it. */
export interface Question<Ps extends Params = Params, Result = unknown> extends Cutting<Result> {
  command?: string;
  tool?: string;
  /** Served without `--tools`. */
  isDefaultTool?: boolean;
  /** It is asked for the sake of writing the index, or other files of crg's own. */
  writes?: boolean;
  /** Its answer follows from the base, the head and the settings, so it is kept for when it is asked again. */
  isKept?(args: Arguments<Ps>): boolean;
  /** It changes the user's files, so its tool is served only by name. */
  editsSource?: boolean;
  /** For a person and for an agent: what it answers, and when to ask. */
  description: string;
  params: Ps;
  /** Whether these arguments ask for the index to be made from nothing. */
  rebuilds?(args: Arguments<Ps>): boolean;
  run(inquiry: Inquiry, args: Arguments<Ps>): Promise<Result>;
  /** Lines for a terminal. Without it, the command prints the `content` that its `format` parameter asked for. */
  text?(result: Result): string[];
  /** The result under `detail_level: minimal`. */
  minimal?(result: Result): object;
  /** What `detail_level: compact` lists. Without it, that gives the lines of `text`. */
  compact?(result: Result): Digest | undefined;
}

export const question = <Ps extends Params, Result>(declaration: Question<Ps, Result>): Question<Ps, Result> =>
  declaration;

type Extras = Omit<Param, 'schema' | 'value' | 'required'>;

export const text = (description: string, extras?: Extras): Param<string | undefined> => ({
  schema: { type: 'string', description },
  ...extras,
});

export const required = <Value>(param: Param<Value | undefined>): Param<Value> & { required: true } => ({
  ...(param as Param<Value>),
  required: true,
});

export const withDefault = <Value>(param: Param<Value | undefined>, value: NoInfer<Value>): Param<Value> => ({
  ...(param as Param<Value>),
  schema: { ...param.schema, default: value },
});

export const integer = (description: string, minimum: number, extras?: Extras): Param<number | undefined> => ({
  schema: { type: 'integer', minimum, description },
  ...extras,
});

export const limit = (value: number, extras?: Extras, description = 'The most items listed'): Param<number> =>
  withDefault(integer(description, 1, extras), value);

export const toggle = (description: string, extras?: Extras): Param<boolean | undefined> => ({
  schema: { type: 'boolean', description },
  ...extras,
});

export const choice = <const Option extends string>(
  description: string,
  options: readonly Option[],
  extras?: Extras,
): Param<Option | undefined> => ({ schema: { type: 'string', enum: options, description }, ...extras });

export const files = (description: string, extras?: Extras): Param<string[] | undefined> => ({
  schema: { type: 'array', items: { type: 'string' }, description },
  isPath: true,
  ...extras,
});

/** Checks a caller's options, and fills in the defaults. `spell` gives a parameter's name as that caller knows it. */
export function checkOptions(
  params: Params,
  options: unknown,
  spell = (key: string): string => key,
): Record<string, unknown> {
  if (!isRecord(options)) throw new CrgError('The options must be an object.', 'usage');
  const names = Object.keys(params).map(spell);
  const unknown = Object.keys(options).find((name) => !names.includes(name) && options[name] != null);
  if (unknown)
    throw new CrgError(
      `There is no parameter "${unknown}". The parameters are: ${names.join(', ') || 'none'}.`,
      'usage',
    );
  const isCompact = (options[spell('detailLevel')] ?? params.detailLevel?.schema.default) === 'compact';
  return Object.fromEntries(
    Object.entries(params).map(([key, { schema, compactDefault, required: isRequired }]) => {
      const value = asListed(schema, options[spell(key)] ?? (isCompact ? compactDefault : undefined) ?? schema.default);
      if (value !== undefined) checkValue(schema, value, spell(key));
      else if (isRequired) throw new CrgError(`${spell(key)} is required.`, 'usage');
      return [key, value];
    }),
  );
}

const QUERY_LENGTH = 1000;

export function checkLength(name: string, value: string): void {
  if (value.length > QUERY_LENGTH)
    throw new CrgError(`The ${name} is longer than ${QUERY_LENGTH} characters.`, 'usage');
}

/** A parameter of code-review-graph that crg has no need of. It is accepted and not advertised. */
export const needless = (type: 'string' | 'boolean', only?: Param['only']): Param<undefined> => ({
  schema: { type },
  hidden: true,
  only,
});

export const DETAIL_LEVELS = ['compact', 'minimal', 'standard', 'verbose'] as const;

export const detailLevel = (value: 'minimal' | 'standard' = 'standard'): Param<(typeof DETAIL_LEVELS)[number]> =>
  withDefault(choice('Prefer compact: a line for each result', DETAIL_LEVELS), value);
