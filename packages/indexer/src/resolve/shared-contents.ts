import type { CachedContent } from '@crg/core';
import { ContentReader } from '../content-reader.js';
import { present } from '../damage.js';
import { factsKey, textKey, type FileRecord } from '../file-record.js';

const SEGMENT_BYTES = 16 * 2 ** 20;
/** docs/limits.md states this. */
const MAX_SHARED_BYTES = 2 ** 30;

/** By key. The bytes lie in memory that all threads share. */
export type Shared = ReadonlyMap<string, CachedContent>;

/** Other threads cannot see into a transaction, so they get a copy. Undefined if that would be too large. */
export function share(contents: ContentReader, records: readonly FileRecord[]): Shared | undefined {
  const shared = new Map<string, CachedContent>();
  let room = new Uint8Array(new SharedArrayBuffer(0));
  let total = 0;
  for (const record of records) {
    for (const key of [record.parsed && factsKey(record), record.config && textKey(record)]) {
      if (!key) continue;
      const data = present(key, contents.contentData(key));
      if ((total += data.length) > MAX_SHARED_BYTES) return undefined;
      if (data.length > room.length) room = new Uint8Array(new SharedArrayBuffer(Math.max(data.length, SEGMENT_BYTES)));
      room.set(data);
      shared.set(key, { note: present(key, contents.contentNote(key)), data: room.subarray(0, data.length) });
      room = room.subarray(data.length);
    }
  }
  return shared;
}

export class SharedContents extends ContentReader {
  constructor(private readonly shared: Shared) {
    super();
  }

  contentNote(key: string): string | undefined {
    return this.shared.get(key)?.note;
  }

  contentData(key: string): Uint8Array | undefined {
    return this.shared.get(key)?.data;
  }
}
