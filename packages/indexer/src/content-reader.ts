import type { FileFacts, Store } from '@crg/core';
import { decoding, present } from './damage.js';
import { decodeFacts } from './facts-codec.js';
import { factsKey, textKey, type FileRecord } from './file-record.js';

/** What is known of a parse without decoding its facts. */
export type ParseNote = { provides: string[] } | { skipped: string };

/** Bytes that may be decoded before everything that was made of them is freed. Objects take some ten times as much. */
const DECODED_BUDGET = 24_000_000;

/** Decodes facts and config texts. */
export abstract class ContentReader implements Pick<Store, 'contentNote' | 'contentData'> {
  private readonly decoded = new Map<string, FileFacts>();
  private decodedSize = 0;

  abstract contentNote(key: string): string | undefined;
  abstract contentData(key: string): Uint8Array | undefined;

  get isOverBudget(): boolean {
    return this.decodedSize > DECODED_BUDGET;
  }

  noteOf(key: string): ParseNote | undefined {
    const note = this.contentNote(key);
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
      const data = present(key, this.contentData(key));
      this.decoded.set(key, (facts = decodeFacts(data)));
      this.decodedSize += data.length;
    }
    return facts;
  }

  textOf(record: FileRecord): string {
    const key = textKey(record);
    return Buffer.from(present(key, this.contentData(key))).toString();
  }

  /** For a file that has been resolved. The resolver keeps the facts that other files need. */
  release(record: FileRecord): void {
    this.decoded.delete(factsKey(record));
  }

  forgetDecoded(): void {
    this.decoded.clear();
    this.decodedSize = 0;
  }
}
