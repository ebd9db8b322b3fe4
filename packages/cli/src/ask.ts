import fs from 'node:fs';
import path from 'node:path';
import { CrgError } from '@crg/core';
import {
  type CallOptions,
  type Gate,
  neighbours,
  type Params,
  printable,
  type Question,
  type Repository,
  toJson,
} from '@crg/review';
import { type CommandSpec, EXIT } from './command.js';
import { progressBar } from './progress.js';
import { open, repositoryParams } from './repository.js';

export const outputParams = {
  format: {
    schema: { type: 'string', enum: ['text', 'json'], description: 'Default: text on a terminal, JSON in a pipe' },
  },
  json: { schema: { type: 'boolean', description: 'The same as --format json' } },
  brief: { schema: { type: 'boolean' }, hidden: true },
  quiet: { schema: { type: 'boolean', description: 'Print nothing but errors' }, flags: ['quiet', 'q'] },
} satisfies Params;

function chooseFormat({ format, json, brief }: Record<string, unknown>, offered: readonly string[]): string {
  if (json && format !== undefined && format !== 'json' && offered.includes('text')) {
    throw new CrgError(`--json and --format ${String(format)} contradict each other.`, 'usage');
  }
  const wantsText = !json && (brief === true || process.stdout.isTTY) && offered.includes('text');
  return (format as string | undefined) ?? (wantsText ? 'text' : 'json');
}

/**
 * A file argument is relative to the current folder. From outside the repository, one that is not there is relative to
 * its root.
 */
function locate(file: string, root: string): string {
  const isInside = !path.relative(root, process.cwd()).startsWith('..');
  return isInside || fs.existsSync(file) ? path.resolve(file) : file;
}

const located = (value: unknown, root: string): unknown =>
  typeof value === 'string' ? locate(value, root) : (value as string[] | undefined)?.map((file) => locate(file, root));

function render(question: Pick<Question, 'params' | 'text'>, result: object, format: string): string {
  if ('content' in result && format !== 'json' && !question.text) return String(result.content);
  if (format === 'text' && question.text) return `${question.text(result).map(printable).join('\n')}\n`;
  // A packet's budget counts the JSON as it is printed.
  return `${toJson(result, process.stdout.isTTY && !question.params.maxTokens ? 2 : undefined)}\n`;
}

/** For a command that is no question. */
export function printResult(args: Record<string, unknown>, result: object, lines: string[]): number {
  const format = chooseFormat(args, outputParams.format.schema.enum);
  if (!args.quiet) process.stdout.write(render({ params: {}, text: () => lines }, result, format));
  return EXIT.done;
}

type Deliver = (text: string, args: Record<string, unknown>) => void;

/** The command that asks a question. */
export function commandFor(
  method: string,
  question: Question,
  deliver: Deliver = (text) => process.stdout.write(text),
): CommandSpec {
  const own = Object.fromEntries(Object.entries(question.params).filter(([, param]) => param.only !== 'mcp'));
  const params: Params = {
    ...own,
    ...outputParams,
    ...(own.format ? { format: own.format } : {}),
    ...repositoryParams,
  };
  return {
    description: question.description,
    params,
    async run(args) {
      const format = chooseFormat(args, params.format.schema.enum!);
      const repository = await open(args);
      const options = Object.fromEntries(
        Object.entries(own).map(([key, { isPath }]) => [key, isPath ? located(args[key], repository.root) : args[key]]),
      );
      if (args.with) {
        const { folderNamed } = await neighbours();
        options.with = (args.with as string[]).map((name) => folderNamed(name, process.cwd()));
      }
      if (own.format) options.format = format;
      // Text is brief already, and is written from the whole result.
      if (own.detailLevel && format === 'text') options.detailLevel = 'standard';
      const bar = progressBar();
      try {
        const ask = repository[method as keyof Repository] as (
          options: object,
          call: CallOptions,
        ) => Promise<{ gate?: Gate }>;
        const result = await ask(options, { onProgress: args.quiet ? undefined : bar.onProgress }).finally(bar.clear);
        if (!args.quiet) deliver(render(question, result, format), args);
        if (!result.gate?.tripped) return EXIT.done;
        if (format !== 'text' || args.quiet)
          process.stderr.write(`crg: the gate failed. ${printable(result.gate.reason)}\n`);
        return EXIT.gate;
      } finally {
        await repository.close();
      }
    },
  };
}
