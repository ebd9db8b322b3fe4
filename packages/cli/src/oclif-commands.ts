import { Command } from '@oclif/core';
import { COMMANDS } from './commands.js';
import { argsOf, flagsOf, parseArguments } from './flags.js';

/** crg's commands as oclif finds them, for its help. The `oclif` key of package.json names this module. */
export default Object.fromEntries(Object.entries(COMMANDS).map(([id, spec]) => [id, class extends Command {
  static override summary = spec.description.replace(/(?<=\.) [A-Z].*/, '');
  static override description = /(?<=\. )[A-Z].*/.exec(spec.description)?.[0];
  static override hiddenAliases = spec.aliases ?? [];
  static override flags = flagsOf(spec.params);
  static override args = argsOf(spec.params);
  static override strict = !Object.values(spec.params).some((param) => param.positional && param.schema.type === 'array');

  async run(): Promise<void> {
    this.parsed = true;
    process.exitCode = await spec.run(await parseArguments(spec.params, this.argv));
  }
}]));
