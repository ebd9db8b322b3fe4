import { type CommandSpec, EXIT } from './command.js';
import { repositoryParams } from './repository.js';

export const enrichCommand: CommandSpec = {
  description:
    "For an agent's PreToolUse hook: read a Grep, Glob, Bash or Read call as JSON, and add what the graph knows.",
  params: repositoryParams,
  async run(args) {
    await (await import('./hook.js')).answerHook(args);
    return EXIT.done;
  },
};
