import type { Cache, History, PastCommit } from '@crg/core';
import type { Git } from '@crg/indexer';
import { REPLACEMENTS } from './history-mark.js';
import type { Revisions } from './revisions.js';

/** The defect model was fitted with this many. */
const MAX_COMMITS = 500;
/** A commit that touches more is an import or a reformatting, and says nothing of any one file. */
const MAX_PATHS = 200;
const SECONDS_PER_DAY = 86_400;

export const NO_HISTORY: History = { own: [], earlier: [], isCut: false };

interface Logged {
  id: string;
  parents: string[];
  time: number;
  author: string;
  subject: string;
  paths: string[];
}

/** Newest first. Only exact renames are followed, since others need the files' texts. */
async function logOf(git: Git, tip: string): Promise<Logged[]> {
  const format = '--format=%x01%H %P%n%ct%n%an%n%s';
  const args = ['log', '-z', `-${MAX_COMMITS}`, format, '--name-status', '--find-renames=100%', tip, '--'];
  const fields = await git.fields(args);
  const commits: Logged[] = [];
  const laterNames = new Map<string, string>();
  for (let at = 0; at < fields.length;) {
    const field = fields[at++];
    if (field.startsWith('\x01')) {
      const [ids, time, author, subject = ''] = field.slice(1).split('\n');
      const [id, ...parents] = ids.trim().split(' ');
      commits.push({ id, parents, time: Number(time), author, subject, paths: [] });
      continue;
    }
    const oldPath = field.trim().startsWith('R') ? fields[at++] : undefined;
    const path = fields[at++];
    const name = laterNames.get(path) ?? path;
    commits.at(-1)!.paths.push(name);
    if (oldPath !== undefined) laterNames.set(oldPath, name);
  }
  for (const commit of commits) if (commit.paths.length > MAX_PATHS) commit.paths = [];
  return commits;
}

function divided(log: readonly Logged[], base: string, isShallow: boolean): History {
  const byId = new Map(log.map((commit) => [commit.id, commit]));
  const inBase = new Set([base]);
  for (const id of inBase) for (const parent of byId.get(id)?.parents ?? []) inBase.add(parent);
  // Where a shallow clone is cut, git shows a commit that adds every file.
  const isEdge = ({ parents }: Logged): boolean => isShallow && parents.length === 0;
  const plain = log.filter((commit) => commit.parents.length < 2 && !isEdge(commit));
  const past = ({ subject, author, time, paths }: Logged): PastCommit => ({
    subject,
    author,
    age: Math.max(0, log[0].time - time) / SECONDS_PER_DAY,
    paths,
  });
  return {
    own: plain.filter(({ id }) => !inBase.has(id)).map(past),
    earlier: plain.filter(({ id }) => inBase.has(id)).map(past),
    isCut: log.some(isEdge),
  };
}

/** Reads nothing newer than the head. A shallow clone may be deepened under the same head, so its log is not kept. */
export async function historyOf(git: Git, { base, head = 'HEAD' }: Revisions, cached: Cache): Promise<History> {
  const state = await git.tryText(['rev-parse', '--is-shallow-repository', head, REPLACEMENTS]);
  const [shallow, tip] = state?.split('\n') ?? [];
  if (!tip) return NO_HISTORY;
  const isShallow = shallow === 'true';
  return divided(await (isShallow ? logOf(git, tip) : cached(state, () => logOf(git, tip))), base, isShallow);
}
