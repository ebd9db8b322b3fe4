import type { CachedContent, Store } from '@crg/core';
import { ContentReader } from './content-reader.js';
import { factsKey, textKey, type FileRecord } from './file-record.js';

/** What a refresh has just parsed stays at hand up to this many bytes, since resolving reads it next. */
const FRESH_BUDGET = 32_000_000;
const SPARES_KEPT = 2000;

/** Facts and config texts, by content. */
export class Contents extends ContentReader {
  /** What was made during a read, when the store cannot be written. */
  private readonly held = new Map<string, CachedContent>();
  private readonly fresh = new Map<string, CachedContent>();
  private freshSize = 0;

  constructor(private readonly store: Store) {
    super();
  }

  get holdsUnsaved(): boolean {
    return this.held.size > 0;
  }

  contentNote(key: string): string | undefined {
    return (this.fresh.get(key) ?? this.held.get(key))?.note ?? this.store.contentNote(key);
  }

  contentData(key: string): Uint8Array | undefined {
    return (this.fresh.get(key) ?? this.held.get(key))?.data ?? this.store.contentData(key);
  }

  /** Call it in a write transaction, and `forgetFresh` before that ends. */
  put(key: string, content: CachedContent): void {
    this.store.putContent(key, content);
    if ((this.freshSize += content.data.length) <= FRESH_BUDGET) this.fresh.set(key, content);
  }

  forgetFresh(): void {
    this.fresh.clear();
    this.freshSize = 0;
  }

  hold(key: string, content: CachedContent): void {
    this.held.set(key, content);
  }

  /** Writes what was held, as spares. Call it in a write transaction, before any record starts to use content. */
  saveHeld(): void {
    for (const [key, content] of this.held) {
      if (this.store.contentNote(key) !== undefined) continue;
      this.store.putContent(key, content);
      this.store.setSpare(key, true);
    }
    this.held.clear();
  }

  /** Notes that a file went from one version to another. */
  replace(old: FileRecord | undefined, record: FileRecord | undefined): void {
    for (const keyOf of [factsKey, textKey]) {
      if (old && this.store.contentNote(keyOf(old)) !== undefined) this.store.setSpare(keyOf(old), true);
      if (record) this.store.setSpare(keyOf(record), false);
    }
  }

  trimSpares(): void {
    this.store.trimSpares(SPARES_KEPT);
  }
}
