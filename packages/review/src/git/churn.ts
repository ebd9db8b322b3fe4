import type { Git } from '@crg/indexer';

const SECONDS_PER_DAY = 86_400;

/** How many of the last days' commits touched each file, by the name that it has at `tip`. */
export async function commitCounts(git: Git, tip: string, days: number): Promise<Map<string, number>> {
  const counts = new Map<string, number>();
  if (!(await git.commitOf(tip))) return counts;
  const since = new Date(Math.max(0, Date.now() - days * SECONDS_PER_DAY * 1000)).toISOString();
  const fields = await git.fields([
    'log',
    '-z',
    '--format=',
    '--name-status',
    '--find-renames',
    '--date-order',
    `--since=${since}`,
    tip,
    '--',
  ]);
  // Newest first, so a rename tells what the older commits' path is called now.
  const laterNames = new Map<string, string>();
  for (let at = 0; at < fields.length;) {
    const isRename = fields[at++].trim().startsWith('R');
    const oldPath = isRename ? fields[at++] : undefined;
    const path = fields[at++];
    const name = laterNames.get(path) ?? path;
    counts.set(name, (counts.get(name) ?? 0) + 1);
    if (oldPath !== undefined) laterNames.set(oldPath, name);
  }
  return counts;
}
