import fs from 'node:fs';
import { CrgError } from '@crg/core';
import { DETAIL_LEVELS } from '@crg/review';
import { type CommandSpec, EXIT, interruption } from './command.js';
import { folderOf, open, repositoryParams } from './repository.js';
import { watched } from './watch.js';

const [HOST, PORT] = ['127.0.0.1', 5555];

export const serveCommand: CommandSpec = {
  description: 'Serve MCP on standard input and output, until the input closes, or over HTTP.',
  aliases: ['mcp'],
  params: {
    tools: {
      schema: {
        type: 'string',
        description: 'all, or tool names between commas (default: CRG_TOOLS, else the seven main ones)',
      },
    },
    detailLevel: {
      schema: { type: 'string', enum: DETAIL_LEVELS, description: 'The default of the tools that have a compact form' },
    },
    http: { schema: { type: 'boolean', description: 'Serve streamable HTTP at /mcp, until interrupted' } },
    host: {
      schema: { type: 'string', description: `The address (default ${HOST}). Any but loopback needs CRG_HTTP_TOKEN` },
    },
    port: {
      schema: {
        type: 'integer',
        minimum: 0,
        maximum: 65535,
        description: `The port (default ${PORT}); 0 takes a free one`,
      },
    },
    allowHost: {
      schema: {
        type: 'array',
        items: { type: 'string' },
        description: 'Further names by which clients reach the server',
      },
    },
    autoWatch: {
      schema: { type: 'boolean', description: 'Refresh the index as files change, ahead of the next question' },
    },
    ...repositoryParams,
  },
  async run(args) {
    const { host = HOST, port = PORT, allowHost } = args as { host?: string; port?: number; allowHost?: string[] };
    if (!args.http && (args.host ?? args.port ?? allowHost) !== undefined)
      throw new CrgError('--host, --port and --allow-host need --http.', 'usage');
    const { serve } = await import('@crg/mcp');
    const { version } = JSON.parse(fs.readFileSync(new URL('../package.json', import.meta.url), 'utf8')) as {
      version: string;
    };
    await serve({
      version,
      folder: folderOf(args),
      isPinned: args.repoRoot !== undefined || Boolean(process.env.CRG_REPO_ROOT),
      detailLevel: args.detailLevel as string | undefined,
      http: args.http
        ? { host, port, allowedHosts: allowHost, token: process.env.CRG_HTTP_TOKEN, signal: interruption() }
        : undefined,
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
