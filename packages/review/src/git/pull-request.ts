import { CrgError } from '@crg/core';
import type { Git } from '@crg/indexer';

const PATIENCE_MS = 300_000;

/** Fetches a pull request and the remote's default branch, as objects only: no ref, branch or file changes. */
export async function fetchPullRequest(
  git: Git,
  number: number,
  signal?: AbortSignal,
): Promise<{ head: string; defaultBranch?: string }> {
  const remotely = async (args: string[]): Promise<string> => {
    const timeout = AbortSignal.timeout(PATIENCE_MS);
    try {
      return await git.text(args, { network: true, signal: signal ? AbortSignal.any([signal, timeout]) : timeout });
    } catch (error) {
      signal?.throwIfAborted();
      const cause = timeout.aborted ? `no answer in ${PATIENCE_MS / 1000} seconds.` : (error as Error).message;
      throw new CrgError(`Pull request ${number} could not be fetched from origin: ${cause}`);
    }
  };
  const refs = [`refs/pull/${number}/head`, `refs/merge-requests/${number}/head`];
  const listing = await remotely(['ls-remote', 'origin', 'HEAD', ...refs]);
  const ids = new Map(listing.split('\n').map((line) => line.split('\t').reverse() as [string, string]));
  const ref = refs.find((name) => ids.has(name));
  if (!ref) throw new CrgError(`origin has no pull request ${number}: it offers neither ${refs.join(' nor ')}.`);
  const wanted = ids.has('HEAD') ? [ref, 'HEAD'] : [ref];
  await remotely([
    'fetch',
    '--quiet',
    '--no-tags',
    '--no-prune',
    '--no-write-fetch-head',
    '--refmap=',
    'origin',
    ...wanted,
  ]);
  const head = await git.commitOf(ids.get(ref)!);
  if (!head) throw new CrgError(`Pull request ${number} changed while it was being fetched. Try again.`);
  return { head, defaultBranch: ids.get('HEAD') };
}
