import { ancestorsOf } from '@crg/core';
import type { World } from '../world.js';

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export function sourceFolders({ sources }: World): Set<string> {
  const folders = new Set<string>();
  for (const path of sources) {
    for (const folder of ancestorsOf(path)) {
      if (folders.has(folder)) break;
      folders.add(folder);
    }
  }
  return folders;
}

export const hasFile = (world: World, path: string): boolean => world.sources.has(path) || world.configs.has(path);
