import { CrgError } from '@crg/core';
import type { Git } from '@crg/indexer';
import { fetchPullRequest } from './pull-request.js';

export interface RevisionRequest {
  base?: string;
  head?: string;
  prNumber?: number;
}

/** Commit ids. `base` may be the empty tree. Without `head`, the change runs to the working tree. */
export interface Revisions {
  base: string;
  head?: string;
}

const USUAL_DEFAULTS = ['main', 'master', 'trunk'];
const DEEPEN = 'Run `git fetch --unshallow`, or check out with `fetch-depth: 0`.';

const isShallow = async (git: Git): Promise<boolean> =>
  (await git.text(['rev-parse', '--is-shallow-repository'])) === 'true';

async function commitNamed(git: Git, role: 'base' | 'head', revision: string): Promise<string> {
  const id = await git.commitOf(revision);
  if (id) return id;
  if (await isShallow(git)) throw new CrgError(`The ${role} "${revision}" is not in this shallow clone. ${DEEPEN}`);
  const cure = (await git.commitOf(`origin/${revision}`))
    ? `Did you mean "origin/${revision}"?`
    : 'Check its spelling, or fetch it first.';
  throw new CrgError(`The ${role} "${revision}" is not a commit in this repository. ${cure}`);
}

/** Undefined if the histories are unrelated. */
async function mergeBase(git: Git, tip: string, others: string[], name: string): Promise<string | undefined> {
  const id = others.length === 1 && others[0] === tip ? tip : await git.tryText(['merge-base', tip, ...others]);
  if (!id && (await isShallow(git)))
    throw new CrgError(`The merge base with ${name} is beyond this shallow clone. ${DEEPEN}`);
  return id;
}

async function givenBase(
  git: Git,
  tip: string | undefined,
  revision: string,
  id = git.commitOf(revision),
): Promise<string> {
  if (!(await id) && revision === (await git.emptyTree())) return revision;
  const base = (await id) ?? (await commitNamed(git, 'base', revision));
  const shared = tip ? await mergeBase(git, tip, [base], `"${revision}"`) : base;
  if (!shared)
    throw new CrgError(`The base "${revision}" shares no history with the head. Name one of the head's ancestors.`);
  return shared;
}

/** The tips of the default branch: the remote's, and the local one unless that is the head's own branch. */
async function defaultBranchTips(git: Git, isCheckout: boolean): Promise<string[]> {
  const listing = await git.text([
    'for-each-ref',
    '--format=%(refname) %(objectname) %(symref) %(HEAD)',
    'refs/heads',
    'refs/remotes/origin',
  ]);
  const refs = new Map(
    listing
      .split('\n')
      .map((line) => line.split(' '))
      .map(([ref, id, target, mark]) => [ref, { id, target, mark }]),
  );
  const declared = refs.get('refs/remotes/origin/HEAD')?.target.replace('refs/remotes/origin/', '');
  const name =
    declared ||
    USUAL_DEFAULTS.find((usual) => refs.has(`refs/remotes/origin/${usual}`) || refs.has(`refs/heads/${usual}`));
  if (!name) return [];
  const [remote, local] = [refs.get(`refs/remotes/origin/${name}`), refs.get(`refs/heads/${name}`)];
  return [remote, isCheckout && remote && local?.mark === '*' ? undefined : local].flatMap((ref) => ref?.id ?? []);
}

async function isDirty(git: Git, hasSource: (paths: string[]) => Promise<boolean>): Promise<boolean> {
  const entries = await git.fields(['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all']);
  return entries.some((entry) => !entry.startsWith('??')) || hasSource(entries.map((entry) => entry.slice(3)));
}

async function parentOf(git: Git, tip: string): Promise<string> {
  const parent = await git.commitOf(`${tip}~1`);
  if (parent) return parent;
  // The commit object names its parent even where a shallow clone has cut the history.
  const header = (await git.text(['cat-file', 'commit', tip])).split('\n\n')[0];
  if (/^parent /m.test(header))
    throw new CrgError(`The commit before the head is beyond this shallow clone. ${DEEPEN}`);
  return git.emptyTree();
}

async function pullRequestRevisions(
  git: Git,
  number: number,
  givenName: string | undefined,
  signal?: AbortSignal,
): Promise<Revisions> {
  const { head, defaultBranch } = await fetchPullRequest(git, number, signal);
  const name = givenName ?? defaultBranch;
  if (!name) throw new CrgError(`origin names no default branch. Give a base for pull request ${number}.`);
  const base = await givenBase(git, head, name);
  if (base === head)
    throw new CrgError(`The base already contains pull request ${number}. Give a base from before it was merged.`);
  return { base, head };
}

/** `hasSource` says whether any of these untracked files would be indexed. */
export async function chooseRevisions(
  git: Git,
  request: RevisionRequest,
  hasSource: (paths: string[]) => Promise<boolean>,
  signal?: AbortSignal,
): Promise<Revisions> {
  if (request.prNumber !== undefined) {
    if (request.head !== undefined) throw new CrgError('Give either a head or a pull request, not both.', 'usage');
    return pullRequestRevisions(git, request.prNumber, request.base, signal);
  }
  const head = request.head === undefined ? undefined : await commitNamed(git, 'head', request.head);
  const tip = head ?? (await git.commitOf('HEAD'));
  if (request.base !== undefined) {
    const base = await givenBase(
      git,
      tip,
      request.base,
      request.base === 'HEAD' && !head ? Promise.resolve(tip) : undefined,
    );
    if (base === head)
      throw new CrgError(`The base "${request.base}" already contains the head. Give a base from before it.`);
    return { base, head };
  }
  if (!tip) return { base: await git.emptyTree() };
  const defaults = await defaultBranchTips(git, !head);
  const fork = defaults.length > 0 ? await mergeBase(git, tip, defaults, 'the default branch') : undefined;
  if (fork && fork !== tip) return { base: fork, head };
  return { base: !head && (await isDirty(git, hasSource)) ? tip : await parentOf(git, tip), head };
}
