import fs from 'node:fs';
import path from 'node:path';
import { Git } from '../git/git.js';
import { findGitRoot } from '../git/root.js';
import { Disk } from './disk.js';
import { exclusionOf, workingSource } from './source.js';

/** The folders that hold a file which is not ignored, and new ones that may soon. The root is '.'. */
export async function listedFolders(root: string, ignoreText: string): Promise<Set<string>> {
  const git = new Git(fs.realpathSync.native(root));
  const isExcluded = exclusionOf(ignoreText);
  const { paths } = await workingSource(git, new Disk(git.cwd), isExcluded);
  const untracked = findGitRoot(root)
    ? await git.fields(['ls-files', '-z', '--others', '--directory', '--exclude-standard'])
    : [];
  const empty = untracked.filter(
    (entry) => entry.endsWith('/') && !isExcluded(entry) && isEmpty(path.join(root, entry)),
  );
  const folders = new Set(['.']);
  for (const file of [...paths, ...empty.map((folder) => `${folder}file`)]) {
    for (let folder = path.posix.dirname(file); !folders.has(folder); folder = path.posix.dirname(folder))
      folders.add(folder);
  }
  return folders;
}

function isEmpty(folder: string): boolean {
  try {
    return fs.readdirSync(folder).length === 0;
  } catch {
    return false;
  }
}
