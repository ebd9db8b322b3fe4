import { openRepository } from '@crg/preset';
import { type Params, printable, type Repository } from '@crg/review';
import { installedPlugins } from './plugins/installed.js';

export const repositoryParams = {
  repoRoot: {
    schema: { type: 'string', description: 'A folder of the repository (default: the current one)' },
    flags: ['repo-root', 'repo'],
  },
  dataDir: { schema: { type: 'string', description: 'Where the index is kept (default: .crg in the root)' } },
} satisfies Params;

/** The folder that the flags or the environment name. */
export const folderOf = (args: Record<string, unknown>): string =>
  (args.repoRoot as string | undefined) ?? (process.env.CRG_REPO_ROOT || '.');

export async function open(args: Record<string, unknown>, options?: { keepsIndexing: boolean }): Promise<Repository> {
  return openRepository(folderOf(args), {
    ...options,
    plugins: installedPlugins(),
    dataDir: args.dataDir as string | undefined,
    onNotice: (message) => process.stderr.write(`crg: ${printable(message)}\n`),
  });
}
