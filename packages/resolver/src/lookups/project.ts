import type { Project } from '@crg/core';
import type { World } from '../world.js';
import { lookupKey, providerKey } from './keys.js';
import { baseName, hasFile, sourceFolders, spellings } from './layout.js';
import type { Memos, Recorder } from './recorder.js';

export const quotedIn = (text = ''): Set<string> => new Set(text.match(/(?<=")[\w@/.-]+(?=")/g));
export const quoteKey = (path: string, name: string): number => lookupKey('quotes', `${path} ${name}`);

/** A project that records each look-up. `reading` is the question under which it records the texts that it gives. */
export function recordingProject(world: World, recorder: Recorder, reading: 'text' | 'consulted'): Project {
  const noted = <T>(key: number, answer: T): T => (recorder.note(key), answer);
  const textOf = (path: string): string | undefined => (world.configs.has(path) ? world.read(path) : undefined);
  const memos = new Map<string, Memos>();
  const cached = <T>(key: string, compute: () => T): T =>
    recorder.memo(memos.get(key) ?? memos.set(key, [undefined]).get(key)!, 0, compute) as T;
  return {
    has: (path) => noted(lookupKey('exists', path), hasFile(world, path)),
    spellingOf: (path) => noted(lookupKey('spelled', path.toLowerCase()), spellings(world).get(path.toLowerCase())),
    hasFolder: (path) => noted(lookupKey('folder', path), sourceFolders(world).has(path)),
    read: (path) => noted(lookupKey(reading, path), textOf(path)),
    quotes: (path, name) =>
      noted(quoteKey(path, name), cached(`\0quoted ${path}`, () => quotedIn(textOf(path))).has(name)),
    filesNamed: (name) =>
      cached(`\0named ${name}`, () => {
        const paths = [...world.sources, ...world.configs].filter(
          (path) => path.endsWith(name) && baseName(path) === name,
        );
        return noted(lookupKey('named', name), [...new Set(paths)].sort());
      }),
    hasPackage: (name) =>
      noted(lookupKey('provided', providerKey.within(name)), world.providersOf(providerKey.within(name)).length > 0),
    cached,
  };
}
