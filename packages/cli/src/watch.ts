import { setMaxListeners } from 'node:events';
import { CrgError } from '@crg/core';
import { keepFresh, messageOf, neighbours, printable, type Repository } from '@crg/review';
import { type CommandSpec, EXIT, interruption, say } from './command.js';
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
  params: {
    all: { schema: { type: 'boolean', description: 'Watch every registered repository instead' } },
    ...repositoryParams,
  },
  async run(args) {
    const checkouts = args.all ? (await neighbours()).registered() : [];
    if (args.all && checkouts.length === 0)
      throw new CrgError('No repository is registered. See crg register.', 'usage');
    const signal = interruption();
    setMaxListeners(0, signal);
    async function watch(options: Record<string, unknown>, prefix = ''): Promise<void> {
      const repository = await open(options);
      await keepFresh(repository, {
        signal,
        onUpdate: ({ summary }) => say(prefix + summary),
        onProblem: (message) => onProblem(prefix + message),
      });
      await repository.close();
    }
    if (!args.all) await watch(args);
    // One that is gone does not stop the others.
    await Promise.all(
      checkouts.map(({ alias, path }) =>
        watch({ ...args, repoRoot: path }, `${alias}: `).catch((error: unknown) =>
          onProblem(`${alias}: ${messageOf(error)}`),
        ),
      ),
    );
    return signal.aborted ? EXIT.done : EXIT.failed;
  },
};
