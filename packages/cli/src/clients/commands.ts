import path from 'node:path';
import { CrgError } from '@crg/core';
import { findRoot, type Params } from '@crg/review';
import { type CommandSpec, say } from '../command.js';
import { folderOf, repositoryParams } from '../repository.js';
import { CLIENTS } from './clients.js';

const NAMES = Object.keys(CLIENTS).join(', ');

const params: Params = {
  client: { schema: { type: 'string', description: `One of ${NAMES}` }, positional: true },
  platform: { schema: { type: 'string', description: 'The client, as a flag' }, flags: ['platform', 'client'] },
  dryRun: { schema: { type: 'boolean', description: 'Say what would change, and write nothing' } },
  yes: { schema: { type: 'boolean' }, flags: ['yes', 'y'], hidden: true },
  repoRoot: repositoryParams.repoRoot,
};

const configuring = (description: string, remove: boolean): CommandSpec => ({
  description,
  params,
  async run(args) {
    const named = ((args.client ?? args.platform) as string | undefined)?.toLowerCase();
    const client = Object.entries(CLIENTS).find(
      ([name, { aliases }]) => name === named || aliases?.includes(named ?? ''),
    )?.[1];
    if (!client)
      throw new CrgError(
        `${named ? `There is no client "${named}".` : 'Name the client.'} Choose one of ${NAMES}.`,
        'usage',
      );
    const { configureClient } = await import('./configure.js');
    return say(
      ...configureClient(client, findRoot(path.resolve(folderOf(args))), { remove, dryRun: args.dryRun === true }),
    );
  },
});

export const CLIENT_COMMANDS: Record<string, CommandSpec> = {
  install: { ...configuring("Add crg's MCP server to one client's config.", false), aliases: ['init'] },
  uninstall: configuring("Remove crg's MCP server from one client's config.", true),
};
