import { ancestorsOf, type FileFacts } from '@crg/core';
import { Module } from '../module.js';
import { outlineOf } from '../wiring/written.js';
import type { World } from '../world.js';
import { lookupKey, providedKeys } from './keys.js';
import { baseName, hasFile, sourceFolders } from './layout.js';
import { summarise } from './summary.js';

function moduleIn(world: World, path: string): Module | undefined {
  const language = world.sources.has(path) ? world.languageOf(path) : undefined;
  const facts = language && world.factsOf(path);
  return language && facts && new Module(path, language, facts);
}

/**
 * An edited file is compared with its last version and then with the base's, so summaries last as long as their facts.
 */
const summaries = new WeakMap<FileFacts, Map<number, string>>();

const summaryOf = (module: Module): Map<number, string> =>
  summaries.get(module.facts) ??
  summaries
    .set(module.facts, new Map([...summarise(module), ...outlineOf(module.path, module.facts)]))
    .get(module.facts)!;

/** The look-ups whose answers may differ, given every source and config path that was added, removed or edited. */
export function changedLookups(before: World, after: World, paths: Iterable<string>): Set<number> {
  const changed = new Set<number>();
  let folders: ReadonlySet<string>[] | undefined;
  for (const path of paths) {
    if (before.configs.has(path) || after.configs.has(path)) changed.add(lookupKey('text', path));
    if (hasFile(before, path) !== hasFile(after, path))
      changed.add(lookupKey('exists', path)).add(lookupKey('named', baseName(path)));
    if (before.sources.has(path) !== after.sources.has(path)) {
      changed.add(lookupKey('spelled', path.toLowerCase()));
      folders ??= [before, after].map(sourceFolders);
      for (const folder of ancestorsOf(path))
        if (folders[0].has(folder) !== folders[1].has(folder)) changed.add(lookupKey('folder', folder));
    }
    changed.add(lookupKey('content', path));
    const modules = [before, after].map((world) => moduleIn(world, path));

    const [was, is] = modules.map((module) => (module ? summaryOf(module) : new Map<number, string>()));
    for (const key of [...was.keys(), ...is.keys()]) if (was.get(key) !== is.get(key)) changed.add(key);

    const [gave, gives] = modules.map((module) => new Set(module ? providedKeys(module.language, module.facts) : []));
    for (const key of [...gave, ...gives]) {
      if (gave.has(key) === gives.has(key)) continue;
      changed.add(lookupKey('providers', key));
      if (before.providersOf(key).length === 0 || after.providersOf(key).length === 0)
        changed.add(lookupKey('provided', key));
    }
  }
  return changed;
}
