import nodePath, { type PlatformPath } from 'node:path';

/** A file's path as results spell it: relative to the root, with `/`. Undefined if it lies outside the root. */
export function toRepoPath(root: string, file: string, platform: PlatformPath = nodePath): string | undefined {
  const relative = platform.relative(root, platform.resolve(root, file));
  const parts = relative.split(platform.sep);
  return parts[0] === '..' || platform.isAbsolute(relative) ? undefined : parts.join('/');
}

/** Where a path of the repository is on disk. Undefined if it would lead outside the root. */
export function toDiskPath(root: string, repoPath: string, platform: PlatformPath = nodePath): string | undefined {
  const file = platform.join(root, repoPath);
  return toRepoPath(root, file, platform) === repoPath ? file : undefined;
}

/** In lower case, with the dot. */
export const extensionOf = (repoPath: string): string => nodePath.posix.extname(repoPath).toLowerCase();
