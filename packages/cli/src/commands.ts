import { type Question, QUESTIONS } from '@crg/review';
import { commandFor } from './ask.js';
import { CLIENT_COMMANDS } from './clients/commands.js';
import type { CommandSpec } from './command.js';
import { enrichCommand } from './enrich.js';
import { PLUGIN_COMMANDS } from './plugins/commands.js';
import { REGISTRY_COMMANDS } from './repos.js';
import { serveCommand } from './serve.js';
import { visualizeCommand } from './visualize.js';
import { watchCommand } from './watch.js';

const questions = Object.entries(QUESTIONS as Record<string, Question>);

/** crg's own commands, by name. */
export const COMMANDS: Record<string, CommandSpec> = {
  ...Object.fromEntries(
    questions.flatMap(([method, question]) =>
      question.command ? [[question.command, commandFor(method, question)]] : [],
    ),
  ),
  serve: serveCommand,
  watch: watchCommand,
  visualize: visualizeCommand,
  enrich: enrichCommand,
  ...REGISTRY_COMMANDS,
  ...CLIENT_COMMANDS,
  ...PLUGIN_COMMANDS,
};

/** The command that a command line starts with, in one word or two, and the words after it. */
export function findCommand([first, second, ...others]: string[]):
  { command: CommandSpec; rest: string[] } | undefined {
  const named = (name: string): CommandSpec | undefined =>
    Object.entries(COMMANDS).find(([id, { aliases }]) => id === name || aliases?.includes(name))?.[1];
  const inner = named(`${first}:${second}`);
  const command = inner ?? named(first);
  return command && { command, rest: inner || second === undefined ? others : [second, ...others] };
}
