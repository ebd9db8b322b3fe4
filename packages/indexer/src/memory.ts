import { createHash } from 'node:crypto';
import type { Store } from '@crg/core';
import type { Memory } from './snapshot.js';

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

/** For a commit, whose id covers every text. */
export const NO_TEXTS: LooseTexts = { read: new Map(), digestAt: () => '' };

/** `state` covers the indexed files. Each value is kept with the other texts that were read until then. */
export function memoryOf(store: Store, state: unknown, texts: LooseTexts, kept: Map<string, string>): Memory {
  const stateDigest = digestOf(state);
  const placeOf = (subject: unknown): [shelf: string, key: string] => {
    const key = digestOf([stateDigest, subject]);
    return [`memory ${parseInt(key.slice(0, 6), 16) % SHELVES}`, key];
  };
  return {
    recall<Value>(subject: unknown) {
      const [shelf, key] = placeOf(subject);
      const [digest, json] = (store.value(shelf) ?? '').split('\n');
      // The digest covers the value too, so a damaged one is worked out again.
      if (digest !== digestOf([key, json])) return undefined;
      const [read, value] = JSON.parse(json) as Entry;
      return read.every(([path, was]) => texts.digestAt(path) === was) ? (value as Value) : undefined;
    },
    remember(subject, value) {
      const [shelf, key] = placeOf(subject);
      const json = JSON.stringify([[...texts.read], value] satisfies Entry);
      if (json.length <= MAX_CHARACTERS) kept.set(shelf, `${digestOf([key, json])}\n${json}`);
    },
  };
}
