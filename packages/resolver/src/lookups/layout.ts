import { ancestorsOf } from '@crg/core';
import type { World } from '../world.js';

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

const foldersByWorld = new WeakMap<World, ReadonlySet<string>>();

export function sourceFolders(world: World): ReadonlySet<string> {
  if (foldersByWorld.has(world)) return foldersByWorld.get(world)!;
  const folders = new Set<string>();
  let last = '\0';
  for (const path of world.sources) {
    const slash = path.lastIndexOf('/');
    if (slash === last.length && path.startsWith(last)) continue;
    const ancestors = ancestorsOf(path);
    for (const folder of ancestors) folders.add(folder);
    last = ancestors[0];
  }
  foldersByWorld.set(world, folders);
  return folders;
}

export const hasFile = (world: World, path: string): boolean => world.sources.has(path) || world.configs.has(path);
