import fs from 'node:fs';
import path from 'node:path';

/** The top of the working tree that holds this folder, or undefined outside git. It needs no git process. */
export function findGitRoot(folder: string): string | undefined {
  for (let dir = fs.realpathSync.native(folder); ; dir = path.dirname(dir)) {
    const marker = path.join(dir, '.git');
    // In a linked worktree or a submodule `.git` is a file.
    if (fs.statSync(marker, { throwIfNoEntry: false })?.isFile() || fs.existsSync(path.join(marker, 'HEAD')))
      return dir;
    if (dir === path.dirname(dir)) return undefined;
  }
}
