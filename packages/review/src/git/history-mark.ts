import fs from 'node:fs';
import path from 'node:path';
import type { Git } from '@crg/indexer';

/** Makes `git rev-parse` list the commits that `git replace` puts in place of others. */
export const REPLACEMENTS = '--glob=refs/replace/*';

/**
 * Differs wherever the history that git shows may: with the checked-out commit, with replaced commits, and with how
 * shallow the clone is.
 */
export async function historyMark(git: Git): Promise<string> {
  const { stdout } = await git.run(['rev-parse', '--git-path', 'shallow', 'HEAD', REPLACEMENTS]);
  const shallow = path.resolve(git.cwd, String(stdout).split('\n')[0]);
  return stdout + (fs.statSync(shallow, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(shallow, 'utf8') : '');
}
