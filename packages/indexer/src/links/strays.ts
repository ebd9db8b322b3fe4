import type { Store } from '@crg/core';
import type { Linker } from '@crg/linker';
import type { IndexedWorld } from '../indexed-world.js';
import { needsOf, partsOfSpecifier } from './stored-wires.js';

/** An import that leads to no file and to no declared or standard package. */
export interface StrayImport {
  importer: string;
  line: number;
  specifier: string;
}

const INDEX_FILE = /\/(index|__init__|mod)$/;

/**
 * The stray imports that may mean this file: they end as its path does. One that starts with a sign has an alias there.
 */
export function straysFor(store: Store, world: IndexedWorld, linker: () => Linker, path: string): StrayImport[] {
  const language = world.languageOf(path);
  const stem = `/${path.replace(/\.[^./]+$/, '')}`;
  const endings = [stem, stem.replace(INDEX_FILE, '')];
  const names = endings.map((ending) => ending.slice(ending.lastIndexOf('/') + 1));
  const mayMean = (specifier: string): boolean => {
    const parts = partsOfSpecifier(specifier);
    const known = parts.length > 1 && /^\W/.test(parts[0]) ? parts.slice(1) : parts;
    return endings.some((ending) => ending.endsWith(`/${known.join('/')}`));
  };
  return world.records
    .filter((record) => record.path !== path && record.wires?.outside?.some((name) => names.includes(name)))
    .flatMap((record) => {
      const need = needsOf(store, record).find(
        (one) =>
          one.type === 'import' &&
          !one.isGuess &&
          one.family === (language?.family ?? language?.id) &&
          mayMean(one.specifier) &&
          linker().targetsOf(record.path, one).length === 0,
      );
      return need?.type === 'import' ? [{ importer: record.path, line: need.line, specifier: need.specifier }] : [];
    });
}
