import { type Question, QUESTIONS } from '@crg/review';
import { commandFor } from './ask.js';
import type { CommandSpec } from './command.js';
import { serveCommand } from './serve.js';

const questions = Object.entries(QUESTIONS as Record<string, Question>);

/** crg's own commands, by name. */
export const COMMANDS: Record<string, CommandSpec> = {
  ...Object.fromEntries(questions.flatMap(([method, question]) => (question.command ? [[question.command, commandFor(method, question)]] : []))),
  serve: serveCommand,
};

export function findCommand(name: string): CommandSpec | undefined {
  return Object.entries(COMMANDS).find(([id, { aliases }]) => id === name || aliases?.includes(name))?.[1];
}
