import type { Param, Params } from '@crg/review';
import { Args, Command, Flags, type Interfaces } from '@oclif/core';
import { COMMANDS } from './commands.js';
import { flagNames, hasFlag, parseArguments } from './flags.js';

function flagOf(others: readonly string[], { schema, hidden, isPath }: Param): Interfaces.FlagInput[string] {
  const shared = {
    summary: `${schema.description ?? ''}${schema.default === undefined ? '' : ` (default ${String(schema.default)})`}`,
    aliases: others.filter((other) => other.length > 1),
    char: others.find((other) => other.length === 1) as Interfaces.AlphabetLowercase | undefined,
    hidden,
  };
  if (schema.type === 'boolean') return Flags.boolean({ ...shared, allowNo: schema.default === true });
  const helpValue = schema.enum ? undefined : schema.type === 'integer' ? 'N' : isPath ? 'FILE...' : 'TEXT';
  return Flags.string({ ...shared, helpValue, options: schema.enum });
}

const flagsOf = (params: Params): Interfaces.FlagInput =>
  Object.fromEntries(
    Object.entries(params).flatMap(([key, param]) => {
      const [name, ...others] = flagNames(key, param);
      return hasFlag(param) ? [[name, flagOf(others, param)]] : [];
    }),
  );

const argsOf = (params: Params): Interfaces.ArgInput =>
  Object.fromEntries(
    Object.entries(params).flatMap(([key, param]) => {
      const {
        schema: { description, enum: options },
        required,
        isPath,
        positional,
      } = param;
      return positional
        ? [[isPath ? 'file' : key, Args.string({ description, required, options: options && [...options] })]]
        : [];
    }),
  );

/** crg's commands as oclif finds them, for its help. The `oclif` key of package.json names this module. */
export default Object.fromEntries(
  Object.entries(COMMANDS).map(([id, spec]) => [
    id,
    class extends Command {
      static override summary = spec.description.replace(/(?<=\.) [A-Z].*/, '');
      static override description = /(?<=\. )[A-Z].*/.exec(spec.description)?.[0];
      static override hiddenAliases = spec.aliases ?? [];
      static override flags = flagsOf(spec.params);
      static override args = argsOf(spec.params);
      static override strict = !Object.values(spec.params).some(
        (param) => param.positional && param.schema.type === 'array',
      );

      async run(): Promise<void> {
        this.parsed = true;
        process.exitCode = await spec.run(parseArguments(spec.params, this.argv));
      }
    },
  ]),
);
