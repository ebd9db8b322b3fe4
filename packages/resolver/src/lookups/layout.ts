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

export const hasFile = (world: World, path: string): boolean => world.sources.has(path) || world.configs.has(path);
