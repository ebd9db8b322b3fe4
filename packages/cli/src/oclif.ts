import { fileURLToPath } from 'node:url';
import { CrgError } from '@crg/core';
import { nearest } from '@crg/review';
import { Config, run, settings } from '@oclif/core';

/** Hands the command line to oclif in full: help, the version, and the commands of oclif plugins. */
export async function runOclif(argv: string[]): Promise<void> {
  settings.enableAutoTranspile = false;
  // oclif would take this variable for its own data folder, where installed plugins live.
  const { CRG_DATA_DIR: indexFolder } = process.env;
  delete process.env.CRG_DATA_DIR;
  const config = await Config.load({ root: fileURLToPath(new URL('..', import.meta.url)) });
  const [first, ...rest] = argv;
  const words = first === 'help' ? [...rest, '--help'] : argv;
  const name = words[0];
  if (name !== undefined && !['--help', '-h', '--version', '-v'].includes(name) && !config.findCommand(name) && !config.findTopic(name)) {
    const [similar] = nearest(name, config.commandIDs, (id) => id);
    throw new CrgError(`There is no command "${name}". ${similar ? `Did you mean "${similar}"?` : 'See crg --help.'}`, 'usage');
  }
  try {
    await run(words, config);
  } finally {
    if (indexFolder !== undefined) process.env.CRG_DATA_DIR = indexFolder;
  }
}
