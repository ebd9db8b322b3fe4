import type { CachedContent, FileFacts, Store } from '@crg/core';
import { decoding, present } from './damage.js';
import { decodeFacts } from './facts-codec.js';
import { factsKey, textKey, type FileRecord } from './file-record.js';

/** What is known of a parse without decoding its facts. */
export type ParseNote = { provides: string[] } | { skipped: string };

/** Bytes that may be decoded before everything that was made of them is freed. Objects take some ten times as much. */
const DECODED_BUDGET = 24_000_000;
/** What a refresh has just parsed stays at hand up to this many bytes, since resolving reads it next. */
const FRESH_BUDGET = 32_000_000;
const SPARES_KEPT = 2000;

/** Facts and config texts, by content. */
export class Contents {
  /** What was made during a read, when the store cannot be written. */
  private readonly held = new Map<string, CachedContent>();
  private readonly fresh = new Map<string, CachedContent>();
  private freshSize = 0;
  private readonly decoded = new Map<string, FileFacts>();
  private decodedSize = 0;

  constructor(private readonly store: Store) {}

  get isOverBudget(): boolean {
    return this.decodedSize > DECODED_BUDGET;
  }
  get holdsUnsaved(): boolean {
    return this.held.size > 0;
  }

  noteOf(key: string): ParseNote | undefined {
    const note = (this.fresh.get(key) ?? this.held.get(key))?.note ?? this.store.contentNote(key);
    return note === undefined ? undefined : decoding('notes', () => JSON.parse(note));
  }

  providedBy(record: FileRecord): string[] {
    const note = record.parsed && present(`the facts of ${record.path}`, this.noteOf(factsKey(record)));
    return note && 'provides' in note ? note.provides : [];
  }

  factsOf(record: FileRecord): FileFacts {
    const key = factsKey(record);
    let facts = this.decoded.get(key);
    if (!facts) {
      const data = this.dataOf(key);
      this.decoded.set(key, (facts = decodeFacts(data)));
      this.decodedSize += data.length;
    }
    return facts;
  }

  textOf(record: FileRecord): string {
    return Buffer.from(this.dataOf(textKey(record))).toString();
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

  /** For a file that has been resolved. The resolver keeps the facts that other files need. */
  release(record: FileRecord): void {
    this.decoded.delete(factsKey(record));
  }

  forgetDecoded(): void {
    this.decoded.clear();
    this.decodedSize = 0;
  }

  private dataOf(key: string): Uint8Array {
    return present(key, (this.fresh.get(key) ?? this.held.get(key))?.data ?? this.store.contentData(key));
  }
}
