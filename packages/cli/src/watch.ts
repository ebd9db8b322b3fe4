import { keepFresh, printable, type Repository } from '@crg/review';
import { type CommandSpec, EXIT, say } from './command.js';
import { open, repositoryParams } from './repository.js';

const onProblem = (message: string): void => void process.stderr.write(`crg: ${printable(message)}\n`);

/** Keeps a server's repository fresh for as long as it is open. */
export function watched(repository: Repository): Repository {
  const stop = new AbortController();
  const watching = keepFresh(repository, { signal: stop.signal, onProblem });
  return {
    ...repository,
    async close() {
      stop.abort();
      await watching;
      await repository.close();
    },
  };
}

export const watchCommand: CommandSpec = {
  description:
    'Refresh the index as files change, until interrupted. No question needs it: it only does the work sooner.',
  params: repositoryParams,
  async run(args) {
    const repository = await open(args);
    const stop = new AbortController();
    for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stop.abort());
    await keepFresh(repository, { signal: stop.signal, onUpdate: ({ summary }) => say(summary), onProblem });
    await repository.close();
    return EXIT.done;
  },
};
