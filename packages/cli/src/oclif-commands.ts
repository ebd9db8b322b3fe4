import { CrgError } from '@crg/core';
import type { Param, Params } from '@crg/review';
import { Args, Command, Flags, type Interfaces } from '@oclif/core';
import { EXIT } from './command.js';
import { COMMANDS } from './commands.js';
import { flagNames, hasFlag, parseArguments } from './flags.js';

function flagOf(
  others: readonly string[],
  { schema, hidden, isPath, required, positional, namesCheckouts }: Param,
): Interfaces.FlagInput[string] {
  const shared = {
    summary: `${schema.description ?? ''}${schema.default === undefined ? '' : ` (default ${String(schema.default)})`}`,
    aliases: others.filter((other) => other.length > 1),
    char: others.find((other) => other.length === 1) as Interfaces.AlphabetLowercase | undefined,
    hidden,
    required: required && !positional,
  };
  if (schema.type === 'boolean') return Flags.boolean({ ...shared, allowNo: schema.default === true });
  if (schema.type === 'integer') return Flags.integer({ ...shared, helpValue: 'N', min: schema.minimum });
  if (namesCheckouts)
    return Flags.string({ ...shared, helpValue: 'DIR|ALIAS', multiple: true, multipleNonGreedy: true });
  if (schema.type === 'array') return Flags.string({ ...shared, helpValue: isPath ? 'FILE' : 'TEXT', multiple: true });
  return Flags.string({
    ...shared,
    helpValue: schema.enum ? undefined : isPath ? 'FILE' : 'TEXT',
    options: schema.enum,
  });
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

/** crg's commands as oclif finds them. The `oclif` key of package.json names this module. */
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
        // With one parser, installing a plugin changes neither what a command accepts nor its messages.
        this.parsed = true;
        try {
          process.exitCode = await spec.run(parseArguments(spec.params, this.argv));
        } catch (error) {
          // This module is bundled apart from the one that reports, which would not know its `CrgError`.
          if (error instanceof CrgError) this.error(error, { exit: EXIT[error.code] });
          throw error;
        }
      }
    },
  ]),
);
