import { createHash } from 'node:crypto';
import type { Store } from '@crg/core';

/** Together these bound what is kept. A new value takes the shelf that was filled longest ago. */
const SHELVES = 64;
const MAX_CHARACTERS = 500_000;
/** Lists what the shelves hold as `key:shelf`, oldest first. */
const REGISTER = 'shelves';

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
  const register = (): string[] => store.value(REGISTER)?.split(' ') ?? [];
  const isOwn = (item: string): boolean => item.startsWith(`${key}:`);
  const shelfIn = (item: string | undefined): string | undefined => item?.split(':')[1];
  return {
    recall<Value>() {
      const [digest, json] = (store.value(`memory ${shelfIn(register().find(isOwn))}`) ?? '').split('\n');
      // The digest covers the value too, so a damaged one is worked out again.
      if (digest !== digestOf([key, json])) return undefined;
      const [read, value] = JSON.parse(json) as Entry;
      return read.every(([path, was]) => texts.digestAt(path) === was) ? (value as Value) : undefined;
    },
    entriesFor(value) {
      const json = JSON.stringify([[...texts.read], value] satisfies Entry);
      if (json.length > MAX_CHARACTERS) return [];
      const items = register();
      const replaced = items.find(isOwn) ?? (items.length < SHELVES ? undefined : items[0]);
      const shelf = shelfIn(replaced) ?? items.length;
      return [
        [`memory ${shelf}`, `${digestOf([key, json])}\n${json}`],
        [REGISTER, [...items.filter((item) => item !== replaced), `${key}:${shelf}`].join(' ')],
      ];
    },
  };
}
