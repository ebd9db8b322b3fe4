import { CrgError } from '@crg/core';
import { nearest } from '@crg/review';
import { Config, run, settings } from '@oclif/core';
import { INSTALLATION } from './installation.js';
import { pluginsFolder } from './plugins/installed.js';

export async function loadOclifConfig(): Promise<Config> {
  settings.enableAutoTranspile = false;
  // oclif takes this variable for its own data folder, where installed plugins live. To crg it is the index's.
  process.env.CRG_DATA_DIR = pluginsFolder();
  // crg loads installed plugins itself, and one that is broken must not stop its own removal.
  return Config.load({ root: INSTALLATION, userPlugins: false });
}

/** Hands the command line to oclif, for help and the version. */
export async function runOclif(argv: string[]): Promise<void> {
  const config = await loadOclifConfig();
  const [first, ...rest] = argv;
  const words = first === 'help' ? [...rest, '--help'] : argv;
  const name = words[0];
  if (
    name !== undefined &&
    !['--help', '-h', '--version', '-v'].includes(name) &&
    !config.findCommand(name) &&
    !config.findTopic(name)
  ) {
    const [similar] = nearest(name, config.commandIDs, (id) => id);
    throw new CrgError(
      `There is no command "${name}". ${similar ? `Did you mean "${similar}"?` : 'See crg --help.'}`,
      'usage',
    );
  }
  await run(words, config);
}
