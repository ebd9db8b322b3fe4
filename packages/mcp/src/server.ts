import { fileURLToPath } from 'node:url';
import { type CallOptions, messageOf, neighbours } from '@crg/review';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  ErrorCode,
  GetPromptRequestSchema,
  ListPromptsRequestSchema,
  ListRootsResultSchema,
  ListToolsRequestSchema,
  McpError,
} from '@modelcontextprotocol/sdk/types.js';
import { PROMPTS } from './prompts.js';
import { argumentsOf, describeTool, type Session, TOOLS, type ToolSpec } from './tools.js';
import type { Trees } from './trees.js';

const INSTRUCTIONS =
  'crg knows what a change reaches. Every answer is fresh, so nothing needs building. Paths are relative to the ' +
  'repository root. Ask before you grep, with detail_level compact. In another worktree or repository, pass ' +
  'repo_root. max_tokens is the budget of an answer.';
const ROOTS_TIMEOUT_MS = 3000;
const ERROR_LENGTH = 600;
const PROGRESS_STEPS = 100;

export interface ServerOptions {
  version: string;
  tools: readonly ToolSpec[];
  trees: Trees;
  lend: Session['lend'];
  /** Told of each call, so that the server can let it finish. */
  track?(call: Promise<unknown>): void;
}

/** Parsing is the first half of the way and resolving the second, since the protocol wants progress to rise. */
function progressReporter(send: (progress: number, message: string) => void): CallOptions['onProgress'] {
  let last = -1;
  return (phase, done, total) => {
    const progress = Math.floor((PROGRESS_STEPS / 2) * ((phase === 'parse' ? 0 : 1) + done / Math.max(total, 1)));
    if (progress > last)
      send((last = progress), `${phase === 'parse' ? 'Parsed' : 'Resolved'} ${done} of ${total} files`);
  };
}

function failure(message: string): CallToolResult {
  const error = message.length > ERROR_LENGTH ? `${message.slice(0, ERROR_LENGTH)}…` : message;
  return { isError: true, content: [{ type: 'text', text: JSON.stringify({ status: 'error', error }) }] };
}

export function createServer({ version, tools, trees, lend, track }: ServerOptions): Server {
  const server = new Server(
    { name: 'crg', version },
    { capabilities: { tools: {}, prompts: {} }, instructions: INSTRUCTIONS },
  );
  server.onerror = (error) => process.stderr.write(`crg: ${messageOf(error)}\n`);
  const serves = (name: string): boolean => tools.some((tool) => tool.name === name);

  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: tools.map(describeTool) }));

  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification, sendRequest }) => {
    const tool = tools.find(({ name }) => name === params.name);
    const unserved = tool ? undefined : TOOLS.find(({ name }) => name === params.name);
    if (unserved)
      return failure(
        `${params.name} is off. Start the server with --tools all${unserved.editsSource ? `,${params.name}` : ''}.`,
      );
    if (!tool)
      return failure(`There is no tool ${params.name}. The tools are: ${tools.map(({ name }) => name).join(', ')}.`);
    const progressToken = params._meta?.progressToken;
    const onProgress =
      progressToken === undefined
        ? undefined
        : progressReporter((progress, message) => {
            sendNotification({
              method: 'notifications/progress',
              params: { progressToken, progress, total: PROGRESS_STEPS, message },
            }).catch(() => undefined);
          });
    /** They are asked for each time, since a client need not say when they change. */
    async function clientRoots(): Promise<string[]> {
      if (!server.getClientCapabilities()?.roots) return [];
      const listing = sendRequest({ method: 'roots/list' }, ListRootsResultSchema, { timeout: ROOTS_TIMEOUT_MS });
      return listing.then(({ roots }) => roots.map(({ uri }) => fileURLToPath(uri))).catch(() => []);
    }
    const session: Session = {
      lend,
      trees,
      rootFor: async (given) => (given ? trees.named(given) : trees.chosen(await clientRoots())),
      async checkouts(names, from) {
        const { folderNamed } = await neighbours();
        return Promise.all(names.map((name) => trees.named(folderNamed(name, from))));
      },
    };
    try {
      const call = tool.call(argumentsOf(tool, params.arguments), session, { signal, onProgress });
      track?.(call);
      return { content: [{ type: 'text', text: await call }] };
    } catch (error) {
      return failure(messageOf(error));
    }
  });

  server.setRequestHandler(ListPromptsRequestSchema, () => ({
    prompts: PROMPTS.map(({ text: _text, ...prompt }) => prompt),
  }));

  server.setRequestHandler(GetPromptRequestSchema, ({ params }) => {
    const prompt = PROMPTS.find(({ name }) => name === params.name);
    if (!prompt) throw new McpError(ErrorCode.InvalidParams, `There is no prompt ${params.name}.`);
    const text = prompt.text(params.arguments ?? {}, serves);
    return { description: prompt.description, messages: [{ role: 'user', content: { type: 'text', text } }] };
  });
  return server;
}
