import { ancestorsOf, type FileFacts } from '@crg/core';
import { Context } from '../context.js';
import { Module } from '../module.js';
import { outlineOf } from '../wiring/written.js';
import type { World } from '../world.js';
import { byCodeOrWiring, lookupKey, providedKeys } from './keys.js';
import { baseName, hasFile, sourceFolders } from './layout.js';
import { quotedIn, quoteKey } from './project.js';
import { summarise } from './summary.js';

export function moduleIn(world: World, path: string): Module | undefined {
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
  summaries.set(module.facts, new Map([...summarise(module), ...outlineOf(module)])).get(module.facts)!;

/** Those of these files whose bearings differ, or now rest on other look-ups. */
function reoriented(before: World, after: World, paths: Iterable<string>): string[] {
  const contexts = [new Context(before), new Context(after)];
  return [...paths].filter((path) => {
    const module = moduleIn(after, path);
    if (!module) return false;
    try {
      const [was, is] = contexts.map(({ recorder, bearings }) => {
        let answers: unknown;
        const lookups = recorder.record(() => (answers = bearings.allOf(module)));
        return JSON.stringify(answers) + lookups.join();
      });
      return was !== is;
    } catch {
      // It fails again when the file is resolved, which is reported.
      return true;
    }
  });
}

/**
 * The look-ups whose answers may differ, given every source and config path that was added, removed or edited.
 * `lookersOf` gives at least the files that made one of some look-ups.
 */
export function changedLookups(
  before: World,
  after: World,
  paths: Iterable<string>,
  lookersOf: (keys: readonly number[]) => Iterable<string> = () => before.sources,
): Set<number> {
  const changed = new Set<number>();
  const consulted: number[] = [];
  let folders: ReadonlySet<string>[] | undefined;
  for (const path of paths) {
    if (before.configs.has(path) || after.configs.has(path)) {
      changed.add(lookupKey('text', path));
      consulted.push(lookupKey('consulted', path));
      const [said, says] = [before, after].map((world) => quotedIn(world.configs.has(path) ? world.read(path) : ''));
      for (const name of [...said, ...says]) if (said.has(name) !== says.has(name)) changed.add(quoteKey(path, name));
    }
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
  for (const path of consulted.length > 0 ? reoriented(before, after, lookersOf(byCodeOrWiring(consulted))) : [])
    changed.add(lookupKey('bearings', path));
  return new Set(byCodeOrWiring(changed));
}
