import fs from 'node:fs';
import { type CommandSpec, EXIT } from './command.js';
import { folderOf, open, repositoryParams } from './repository.js';
import { watched } from './watch.js';

export const serveCommand: CommandSpec = {
  description: 'Serve MCP on standard input and output, until the input closes.',
  aliases: ['mcp'],
  params: {
    tools: {
      schema: {
        type: 'string',
        description: 'all, or tool names between commas (default: CRG_TOOLS, else the seven main ones)',
      },
    },
    autoWatch: {
      schema: { type: 'boolean', description: 'Refresh the index as files change, ahead of the next question' },
    },
    ...repositoryParams,
  },
  async run(args) {
    const { serve } = await import('@crg/mcp');
    const { version } = JSON.parse(fs.readFileSync(new URL('../package.json', import.meta.url), 'utf8')) as {
      version: string;
    };
    await serve({
      version,
      folder: folderOf(args),
      tools: (args.tools as string | undefined) ?? process.env.CRG_TOOLS,
      open: (repoRoot) =>
        open({ ...args, repoRoot }, { keepsIndexing: true }).then((repository) =>
          args.autoWatch ? watched(repository) : repository,
        ),
    });
    // A call that would not stop must not keep the process alive.
    process.exit(EXIT.done);
  },
};
