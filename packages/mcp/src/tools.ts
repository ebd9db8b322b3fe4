import { CrgError } from '@crg/core';
import {
  type CallOptions,
  checkOptions,
  fitResult,
  nearest,
  type Params,
  type Question,
  QUESTIONS,
  type Repository,
} from '@crg/review';
import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import { DOCS_TOOL } from './docs.js';

export interface ToolSpec {
  name: string;
  description: string;
  params: Params;
  isDefault?: boolean;
  writes?: boolean;
  /** Gets its checked arguments under the keys of `params`, and returns JSON. */
  call(args: Record<string, unknown>, open: (root?: string) => Promise<Repository>, call: CallOptions): Promise<string>;
}

const MAX_TOKENS = 8000;

const sharedParams: Params = {
  maxTokens: { schema: { type: 'integer', minimum: 300, default: MAX_TOKENS } },
  repoRoot: { schema: { type: 'string' } },
};

const snake = (key: string): string => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

function toolFor(method: string, question: Question, name: string): ToolSpec {
  const own = Object.fromEntries(Object.entries(question.params).filter(([, param]) => param.only !== 'cli'));
  return {
    name,
    description: question.description,
    params: { ...own, ...sharedParams, ...own },
    isDefault: question.isDefaultTool,
    writes: question.writes,
    async call(args, open, call) {
      const repository = await open(args.repoRoot as string | undefined);
      const ask = repository[method as keyof Repository] as (options: object, call: CallOptions) => Promise<object>;
      const result = await ask(Object.fromEntries(Object.keys(own).map((key) => [key, args[key]])), call);
      // A question with a budget of its own has spent it already.
      return fitResult(question, result, own.maxTokens ? Infinity : (args.maxTokens as number));
    },
  };
}

export const TOOLS: readonly ToolSpec[] = [
  ...Object.entries(QUESTIONS as Record<string, Question>).flatMap(([method, question]) =>
    question.tool ? [toolFor(method, question, question.tool)] : [],
  ),
  DOCS_TOOL,
];

/** The tools that a list names: `all`, `default`, or names with or without `_tool`, between commas. */
export function selectTools(list = ''): ToolSpec[] {
  const names = list
    .split(',')
    .map((name) => name.trim().toLowerCase())
    .filter(Boolean);
  const chosen = (names.length > 0 ? names : ['default']).flatMap((name) => {
    const found = TOOLS.filter(
      (tool) => name === 'all' || (name === 'default' && tool.isDefault) || [name, `${name}_tool`].includes(tool.name),
    );
    if (found.length > 0) return found;
    const [similar] = nearest(name, TOOLS, (tool) => tool.name);
    throw new CrgError(
      `There is no tool "${name}". ${similar ? `Did you mean "${similar.name}"?` : '"all" serves every one.'}`,
      'usage',
    );
  });
  return TOOLS.filter((tool) => chosen.includes(tool));
}

export const argumentsOf = (tool: ToolSpec, given: unknown): Record<string, unknown> =>
  checkOptions(tool.params, given ?? {}, snake);

/** What `tools/list` says of a tool. */
export function describeTool({ name, description, params, writes }: ToolSpec): Tool {
  const shown = Object.entries(params).filter(([, param]) => !param.hidden);
  const required = shown.filter(([, param]) => param.required).map(([key]) => snake(key));
  const properties = Object.fromEntries(shown.map(([key, { schema }]) => [snake(key), schema]));
  return {
    name,
    description,
    inputSchema: { type: 'object', properties, ...(required.length > 0 ? { required } : {}) },
    // The index is a cache, so refreshing it changes nothing that is the user's.
    annotations: writes
      ? { readOnlyHint: false, destructiveHint: false, idempotentHint: true }
      : { readOnlyHint: true },
  };
}
