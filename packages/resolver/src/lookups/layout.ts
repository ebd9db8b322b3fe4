import type { World } from '../world.js';

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** The folders above a path, nearest first. The root is ''. */
export function* foldersOf(path: string): Generator<string> {
  for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) yield path.slice(0, end);
  yield '';
}

export function sourceFolders({ sources }: World): Set<string> {
  const folders = new Set<string>();
  for (const path of sources) {
    for (const folder of foldersOf(path)) {
      if (folders.has(folder)) break;
      folders.add(folder);
    }
  }
  return folders;
}

export const hasFile = (world: World, path: string): boolean => world.sources.has(path) || world.configs.has(path);
