import { ancestorsOf } from '@crg/core';
import type { World } from '../world.js';

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

const foldersBySources = new WeakMap<ReadonlySet<string>, ReadonlySet<string>>();

export function sourceFolders({ sources }: World): ReadonlySet<string> {
  if (foldersBySources.has(sources)) return foldersBySources.get(sources)!;
  const folders = new Set<string>();
  let last = '\0';
  for (const path of sources) {
    const slash = path.lastIndexOf('/');
    if (slash === last.length && path.startsWith(last)) continue;
    const ancestors = ancestorsOf(path);
    for (const folder of ancestors) folders.add(folder);
    last = ancestors[0];
  }
  foldersBySources.set(sources, folders);
  return folders;
}

const spellingsBySources = new WeakMap<ReadonlySet<string>, ReadonlyMap<string, string>>();

/** The paths of source files by their lower case. Of namesakes, the last in order stays. */
export function spellings({ sources }: World): ReadonlyMap<string, string> {
  if (!spellingsBySources.has(sources))
    spellingsBySources.set(sources, new Map([...sources].sort().map((path) => [path.toLowerCase(), path])));
  return spellingsBySources.get(sources)!;
}

export const hasFile = (world: World, path: string): boolean => world.sources.has(path) || world.configs.has(path);
