import { appendTo, compareText, type FileFacts, isLibraryPath, type Language } from '@crg/core';
import { providedKeys } from './lookups/keys.js';
import type { World } from './world.js';

export interface Source {
  language: Language;
  facts: FileFacts;
}

/** A world with some sources added, replaced or, where undefined, taken away, and with some configs added. */
export function overlaid(
  world: World,
  files: ReadonlyMap<string, Source | undefined>,
  configs: ReadonlyMap<string, string | undefined> = new Map(),
): World {
  const provided = new Map<string, string[]>();
  const sources = new Set(world.sources);
  for (const [path, file] of files) {
    if (!file) sources.delete(path);
    else if (!isLibraryPath(path)) sources.add(path);
    for (const key of file ? providedKeys(file.language, file.facts) : []) appendTo(provided, key, path);
  }
  return {
    sources,
    configs: new Set([...world.configs, ...configs.keys()]),
    languageOf: (path) => (files.has(path) ? files.get(path)?.language : world.languageOf(path)),
    factsOf: (path) => (files.has(path) ? files.get(path)?.facts : world.factsOf(path)),
    read: (path) => (configs.has(path) ? configs.get(path) : world.read(path)),
    providersOf: (key) =>
      [...world.providersOf(key).filter((path) => !files.has(path)), ...(provided.get(key) ?? [])].sort(compareText),
  };
}
