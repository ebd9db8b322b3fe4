import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { CrgError } from '@crg/core';
import { type Question, QUESTIONS } from '@crg/review';
import { commandFor } from './ask.js';
import { type CommandSpec, say } from './command.js';

function deliver(page: string, { output }: Record<string, unknown>): void {
  if (output === undefined && !process.stdout.isTTY) return void process.stdout.write(page);
  const file =
    (output as string | undefined) ?? path.join(fs.mkdtempSync(path.join(os.tmpdir(), 'crg-')), 'review.html');
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, page);
  } catch (error) {
    throw new CrgError(`The page cannot be written to ${file} (${(error as NodeJS.ErrnoException).code}).`);
  }
  say(pathToFileURL(file).href);
}

const review = commandFor('review', QUESTIONS.review as Question, deliver);
const { json: _json, maxTokens: _maxTokens, ...params } = review.params;

export const visualizeCommand: CommandSpec = {
  description:
    'Show the change, its blast radius and the community map as one HTML page. The same as review --format html.',
  params: {
    ...params,
    format: { schema: { type: 'string', enum: ['html'] }, hidden: true },
    output: {
      schema: { type: 'string', description: 'The file to write. Default: a temporary one, or the pipe' },
      flags: ['output', 'o'],
    },
  },
  run: (args) => review.run({ ...args, format: 'html' }),
};
