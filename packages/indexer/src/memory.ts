import { createHash } from 'node:crypto';
import type { Store } from '@crg/core';

/** Together these bound what is kept. A value takes the place of another whose digest falls on the same shelf. */
const SHELVES = 64;
const MAX_CHARACTERS = 500_000;

export const digestOf = (value: unknown): string => createHash('sha1').update(JSON.stringify(value)).digest('hex');

type Entry = [texts: [path: string, digest: string][], value: unknown];

/** Reads the files that a state's digest does not cover, and notes which. */
export interface LooseTexts {
  readonly read: ReadonlyMap<string, string>;
  digestAt(path: string): string;
}

/** The place of one answer. */
export interface Memory {
  recall<Value>(): Value | undefined;
  /** The store's key and value that keep it. None if it is too large. */
  entriesFor(value: unknown): [key: string, value: string][];
}

/** `occasion` covers the question and the indexed files. A value is kept with the other texts that were read for it. */
export function memoryOf(store: Store, occasion: unknown, texts: LooseTexts): Memory {
  const key = digestOf(occasion);
  const shelf = `memory ${parseInt(key.slice(0, 6), 16) % SHELVES}`;
  return {
    recall<Value>() {
      const [digest, json] = (store.value(shelf) ?? '').split('\n');
      // The digest covers the value too, so a damaged one is worked out again.
      if (digest !== digestOf([key, json])) return undefined;
      const [read, value] = JSON.parse(json) as Entry;
      return read.every(([path, was]) => texts.digestAt(path) === was) ? (value as Value) : undefined;
    },
    entriesFor(value) {
      const json = JSON.stringify([[...texts.read], value] satisfies Entry);
      return json.length <= MAX_CHARACTERS ? [[shelf, `${digestOf([key, json])}\n${json}`]] : [];
    },
  };
}
