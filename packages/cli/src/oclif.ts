import { CrgError } from '@crg/core';
import { nearest } from '@crg/review';
import { Config, run, settings } from '@oclif/core';
import { INSTALLATION } from './installation.js';
import { pluginsFolder } from './plugins/installed.js';
import { refuseIfReplaced } from './replaced.js';

/** oclif takes `CRG_DATA_DIR` for its own folder, where installed plugins live. To crg it is the index's. */
export async function inPluginsFolder<Result>(work: () => Promise<Result>): Promise<Result> {
  const indexFolder = process.env.CRG_DATA_DIR;
  process.env.CRG_DATA_DIR = pluginsFolder();
  try {
    return await work();
  } finally {
    if (indexFolder === undefined) delete process.env.CRG_DATA_DIR;
    else process.env.CRG_DATA_DIR = indexFolder;
  }
}

export function loadOclifConfig({ userPlugins }: { userPlugins: boolean }): Promise<Config> {
  settings.enableAutoTranspile = false;
  return inPluginsFolder(() => Config.load({ root: INSTALLATION, userPlugins }));
}

/** Hands the command line to oclif, for help, the version, and the commands and hooks of plugins. */
export async function runOclif(argv: string[], options: { userPlugins: boolean }): Promise<void> {
  const config = await loadOclifConfig(options);
  const [first, ...rest] = argv;
  const words = first === 'help' ? [...rest, '--help'] : argv;
  const name = words[0];
  if (
    name !== undefined &&
    !['--help', '-h', '--version', '-v'].includes(name) &&
    !config.findCommand(name) &&
    !config.findTopic(name)
  ) {
    refuseIfReplaced(name);
    const [similar] = nearest(name, config.commandIDs, (id) => id);
    throw new CrgError(
      `There is no command "${name}". ${similar ? `Did you mean "${similar}"?` : 'See crg --help.'}`,
      'usage',
    );
  }
  await run(words, config);
}
