import { type CallOptions, messageOf, type Repository } from '@crg/review';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  ErrorCode,
  GetPromptRequestSchema,
  ListPromptsRequestSchema,
  ListToolsRequestSchema,
  McpError,
} from '@modelcontextprotocol/sdk/types.js';
import { PROMPTS } from './prompts.js';
import { argumentsOf, describeTool, TOOLS, type ToolSpec } from './tools.js';

const INSTRUCTIONS =
  'crg knows what a change reaches. Every answer is fresh, so nothing needs building. Paths are relative to the ' +
  'repository root. repo_root picks another repository, and max_tokens is the budget of an answer.';
const ERROR_LENGTH = 600;
const PROGRESS_STEPS = 100;

export interface ServerOptions {
  version: string;
  tools: readonly ToolSpec[];
  /** The repository that holds this folder, or the server's own. */
  open(root?: string): Promise<Repository>;
  /** Told of each call, so that the server can let it finish. */
  track(call: Promise<unknown>): void;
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

export function createServer({ version, tools, open, track }: ServerOptions): Server {
  const server = new Server(
    { name: 'crg', version },
    { capabilities: { tools: {}, prompts: {} }, instructions: INSTRUCTIONS },
  );
  const serves = (name: string): boolean => tools.some((tool) => tool.name === name);

  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: tools.map(describeTool) }));

  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification }) => {
    const tool = tools.find(({ name }) => name === params.name);
    if (!tool && TOOLS.some(({ name }) => name === params.name))
      return failure(`${params.name} is off. Start the server with --tools all.`);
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
    try {
      const call = tool.call(argumentsOf(tool, params.arguments), open, { signal, onProgress });
      track(call);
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
