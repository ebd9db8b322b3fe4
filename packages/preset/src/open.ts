import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { CrgError, importModule, type Plugin } from '@crg/core';
import type { LoadedPlugin } from '@crg/core/host';
import { createRepository, messageOf, type Repository } from '@crg/review';
import { builtInPlugins } from './plugins.js';

export interface OpenOptions {
  /**
   * Added to the built-in ones: a plugin, or the path or URL of a module whose default export is one.
   * Give a language or a framework as a module, so that worker threads can load it.
   */
  plugins?: readonly (Plugin | string | URL)[];
  /** Where the index is kept. Default: `CRG_DATA_DIR`, or `.crg` in the repository's root. */
  dataDir?: string;
  /** For a server: a cancelled question lets the refresh that it began run on, until `close`. */
  keepsIndexing?: boolean;
  /** Told of what costs time and changes no answer, such as an index that cannot be kept on disk. */
  onNotice?(message: string): void;
}

async function load(source: Plugin | string | URL): Promise<LoadedPlugin> {
  if (typeof source !== 'string' && !(source instanceof URL)) return { plugin: source };
  const moduleUrl = String(
    source instanceof URL || source.startsWith('file:') ? source : pathToFileURL(path.resolve(source)),
  );
  try {
    return { plugin: (await importModule<{ default: Plugin }>(moduleUrl)).default, moduleUrl };
  } catch (error) {
    throw new CrgError(`The plugin ${String(source)} could not be loaded: ${messageOf(error)}`);
  }
}

/** Opens the repository that holds this folder. Close it when done. */
export async function openRepository(
  root = '.',
  { plugins = [], dataDir, onNotice, keepsIndexing }: OpenOptions = {},
): Promise<Repository> {
  const added = await Promise.all(plugins.map(load));
  const isHereOnly = (point: 'languages' | 'frameworks'): boolean =>
    added.some(({ plugin, moduleUrl }) => plugin?.[point]?.length && !moduleUrl);
  return createRepository(root, {
    plugins: [...builtInPlugins.map((plugin) => ({ plugin })), ...added],
    dataDir,
    onNotice,
    keepsIndexing,
    // A stranger's plugin may read anything, or be edited without a new version.
    keepsAnswers: added.length === 0,
    // The worker is a file of the bundle: run from source, this thread parses.
    workerUrl:
      isHereOnly('languages') || import.meta.url.endsWith('.ts')
        ? undefined
        : new URL('parse-worker.js', import.meta.url),
    resolvers: isHereOnly('frameworks') ? 0 : undefined,
  });
}
