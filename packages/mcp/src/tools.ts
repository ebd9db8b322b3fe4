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
import { maxTokens, repoRoot } from './params.js';
import type { Pool } from './pool.js';
import { REGISTRY_TOOLS } from './registry-tools.js';
import type { Trees } from './trees.js';

/** The repositories, as one client's call may use them. */
export interface Session {
  /** The root that holds this folder, or else the one that the client works in. */
  rootFor(given?: string): Promise<string>;
  /** The roots of the other checkouts that a call names. */
  checkouts(names: readonly string[], from: string): Promise<string[]>;
  trees: Trees;
  lend: Pool['lend'];
}

export interface ToolSpec {
  name: string;
  description: string;
  params: Params;
  isDefault?: boolean;
  writes?: boolean;
  editsSource?: boolean;
  /** It has a compact form of its own. */
  isCompactable?: boolean;
  /** Gets its checked arguments under the keys of `params`, and returns JSON. */
  call(args: Record<string, unknown>, session: Session, call: CallOptions): Promise<string>;
}

/** Of a packet's budget, for naming its tree. */
const MOST_RESERVED = 100;

const snake = (key: string): string => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

function toolFor(method: string, question: Question, name: string): ToolSpec {
  const own = Object.fromEntries(Object.entries(question.params).filter(([, param]) => param.only !== 'cli'));
  return {
    name,
    description: question.description,
    params: { ...own, maxTokens, repoRoot, ...own },
    isDefault: question.isDefaultTool,
    writes: question.writes,
    editsSource: question.editsSource,
    isCompactable: question.compact !== undefined,
    async call(args, session, call) {
      const root = await session.rootFor(args.repoRoot as string | undefined);
      const options = Object.fromEntries(Object.keys(own).map((key) => [key, args[key]]));
      if (args.with) options.with = await session.checkouts(args.with as string[], root);
      if (args.coverage) session.trees.checkFile(root, args.coverage as string);
      const tree = own.base && !own.base.hidden && session.trees.mayBeMistaken(root) ? { repo_root: root } : undefined;
      if (tree && own.reservedTokens)
        options.reservedTokens = Math.min(Buffer.byteLength(JSON.stringify(tree)), MOST_RESERVED);
      const result = await session.lend(root, (repository) =>
        (repository[method as keyof Repository] as (options: object, call: CallOptions) => Promise<object>)(
          options,
          call,
        ),
      );
      // A compact answer has other lists than the question's. One with a budget of its own has spent it already.
      const cutting = args.detailLevel === 'compact' ? {} : question;
      return fitResult(cutting, { ...result, ...tree }, (args.maxTokens as number | undefined) ?? Infinity);
    },
  };
}

export const TOOLS: readonly ToolSpec[] = [
  ...Object.entries(QUESTIONS as Record<string, Question>).flatMap(([method, question]) =>
    question.tool ? [toolFor(method, question, question.tool)] : [],
  ),
  DOCS_TOOL,
  ...REGISTRY_TOOLS,
];

/**
 * The tools that a list names: `all`, `default`, or names with or without `_tool`, between commas. `all` leaves out
 * those that edit source files.
 */
export function selectTools(list = ''): ToolSpec[] {
  const names = list
    .split(',')
    .map((name) => name.trim().toLowerCase())
    .filter(Boolean);
  const chosen = (names.length > 0 ? names : ['default']).flatMap((name) => {
    const found = TOOLS.filter(
      (tool) =>
        (name === 'all' && !tool.editsSource) ||
        (name === 'default' && tool.isDefault) ||
        [name, `${name}_tool`].includes(tool.name),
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

export function withDetailLevel(tool: ToolSpec, level: string | undefined): ToolSpec {
  const param = tool.params.detailLevel;
  if (!level || !tool.isCompactable) return tool;
  return {
    ...tool,
    params: { ...tool.params, detailLevel: { ...param, schema: { ...param.schema, default: level } } },
  };
}

export const argumentsOf = (tool: ToolSpec, given: unknown): Record<string, unknown> =>
  checkOptions(tool.params, given ?? {}, snake);

/** What `tools/list` says of a tool. */
export function describeTool({ name, description, params, writes, editsSource = false }: ToolSpec): Tool {
  const shown = Object.entries(params).filter(([, param]) => !param.hidden);
  const required = shown.filter(([, param]) => param.required).map(([key]) => snake(key));
  const properties = Object.fromEntries(shown.map(([key, { schema }]) => [snake(key), schema]));
  return {
    name,
    description,
    inputSchema: { type: 'object', properties, ...(required.length > 0 ? { required } : {}) },
    // The index is a cache, so refreshing it changes nothing that is the user's.
    annotations: writes
      ? { readOnlyHint: false, destructiveHint: editsSource, idempotentHint: true }
      : { readOnlyHint: true },
  };
}
