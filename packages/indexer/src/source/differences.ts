import { compareText } from '@crg/core';
import type { FileRecord } from '../file-record.js';
import type { Git } from '../git/git.js';
import { SUBMODULE_MODE, type TreeEntry } from '../git/objects.js';
import type { FileChange } from '../snapshot.js';
import type { Workspace } from '../workspace.js';
import type { Disk } from './disk.js';
import type { Source } from './source.js';
import { blobId } from './text.js';

/** What git holds a working file to be, where that is not the base's. An id of zeros means that git has not looked. */
export type Suspects = ReadonlyMap<string, TreeEntry>;

const isZero = (digits: string): boolean => /^0+$/.test(digits);

/** Reads the `:mode mode oid oid status`, `path` pairs of a raw diff. */
export function parseRawDiff(fields: readonly string[]): Suspects {
  const suspects = new Map<string, TreeEntry>();
  for (let at = 0; at + 1 < fields.length; at += 2) {
    const [, mode = '0', , oid = '0'] = fields[at].split(' ');
    suspects.set(fields[at + 1], { mode, oid });
  }
  return suspects;
}

/** Unlike `git diff`, this never writes git's index. */
export const suspectsSince = async (git: Git, base: string): Promise<Suspects> =>
  parseRawDiff(
    await git.fields([
      'diff-index',
      '--raw',
      '-z',
      '--no-renames',
      '--ignore-submodules=dirty',
      '--end-of-options',
      base,
      '--',
    ]),
  );

/** Whether a working file differs from the base's entry, or undefined if only git's line-end rules can tell. */
function differs(
  disk: Disk,
  path: string,
  base: TreeEntry,
  suspect?: TreeEntry,
  record?: FileRecord,
): boolean | undefined {
  // The index's own hash comes first: git misses an edit that keeps the size and the second, or that is marked
  // assume-unchanged.
  if (record?.content === base.oid || (record?.plainContent === base.oid && !suspect)) return false;
  if (record?.content)
    return suspect && !record.plainContent && record.content.length === base.oid.length ? true : undefined;
  if (!suspect) return false;
  if (!isZero(suspect.oid)) return suspect.oid !== base.oid;
  if (suspect.mode === SUBMODULE_MODE) return true;
  const target = disk.linkTarget(path);
  if (target) return blobId(target) !== base.oid;
  return isZero(suspect.mode) && disk.stampOf(path) === undefined ? true : undefined;
}

/** The ids that `git add` would give these files. One that git cannot read has none. */
async function hashFiles(git: Git, paths: readonly string[]): Promise<string[]> {
  const quoted = paths.map((path) => `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"\n`);
  const ids: string[] = [];
  while (ids.length < paths.length) {
    const { stdout } = await git.run(['hash-object', '--stdin-paths'], { input: quoted.slice(ids.length).join('') });
    for (const id of String(stdout).split('\n').slice(0, -1)) ids.push(id);
    if (ids.length < paths.length) ids.push('');
  }
  return ids;
}

export async function differences(
  { git, languages }: Workspace,
  base: Source,
  head: Source,
  records: ReadonlyMap<string, FileRecord>,
  suspects: Suspects,
): Promise<FileChange[]> {
  const changes: FileChange[] = [];
  const doubtful: string[] = [];
  const inHead = new Set<string>();
  for (const path of head.paths) {
    const before = base.objects.get(path);
    const object = head.objects.get(path);
    const record = records.get(path);
    const suspect = suspects.get(path);
    const mayBeGone = !object && !record && (!before || (suspect && isZero(suspect.mode)) || languages.reads(path));
    if (mayBeGone && (suspect ?? before)?.mode !== SUBMODULE_MODE && head.disk!.stampOf(path) === undefined) continue;
    inHead.add(path);
    const isModified =
      before && (object ? object.oid !== before.oid : differs(head.disk!, path, before, suspect, record));
    if (!before) changes.push({ path, status: 'added', ...(head.untracked.has(path) && { untracked: true }) });
    else if (isModified) changes.push({ path, status: 'modified' });
    else if (isModified === undefined) doubtful.push(path);
  }
  const ids = await hashFiles(git, doubtful);
  doubtful.forEach((path, at) => ids[at] === base.objects.get(path)!.oid || changes.push({ path, status: 'modified' }));
  for (const path of base.paths) if (!inHead.has(path)) changes.push({ path, status: 'deleted' });
  return changes.sort((a, b) => compareText(a.path, b.path));
}
