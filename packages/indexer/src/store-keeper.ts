import path from 'node:path';
import type { Store } from '@crg/core';
import { DamagedIndex } from './damage.js';
import { DataDir } from './data-dir.js';
import { toRepoPath } from './paths.js';
import type { IndexOptions } from './snapshot.js';

/** A digest of the source code, which the build defines. */
declare const CRG_BUILD_ID: string | undefined;

const IN_MEMORY = 'memory';

/** Keeps a usable store open. One that fails is replaced; if its replacement fails too, the index lives in memory. */
export class StoreKeeper {
  private readonly dataDir: DataDir;
  private open?: { name: string; store: Store };
  private isInMemory = false;

  constructor(private readonly options: IndexOptions, realRoot: string) {
    const languages = options.languages.map(({ language, moduleUrl, version }) => [language.id, language.extensions, moduleUrl, version]);
    const version = JSON.stringify([typeof CRG_BUILD_ID === 'string' && CRG_BUILD_ID, options.store.id, languages]);
    const inside = toRepoPath(options.root, options.dataDir);
    this.dataDir = new DataDir(realRoot, path.resolve(realRoot, inside ?? options.dataDir), version);
  }

  /** Runs `work`, and again on a new store if this one turns out to be damaged, full or read-only. */
  async using<T>(work: (store: Store) => Promise<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await work(await this.store());
      } catch (error) {
        if (this.isInMemory || !(error instanceof DamagedIndex || this.options.store.isFault(error))) throw error;
        this.discard();
        if (attempt > 1) this.moveToMemory(error);
      }
    }
  }

  discard(): void {
    const name = this.open?.name;
    this.close();
    try {
      // Another process may have replaced it already.
      if (!this.isInMemory && (name === undefined || name === this.dataDir.storeName())) this.dataDir.sweep();
    } catch (error) {
      this.moveToMemory(error);
    }
  }

  close(): void {
    this.open?.store.close();
    this.open = undefined;
  }

  private async store(): Promise<Store> {
    const name = this.currentName();
    if (this.open?.name !== name) {
      this.close();
      this.open = { name, store: await this.options.store.open(this.isInMemory ? undefined : this.dataDir.location, name) };
    }
    return this.open.store;
  }

  private currentName(): string {
    if (this.isInMemory) return IN_MEMORY;
    try {
      const name = this.dataDir.storeName();
      if (name !== this.open?.name) this.dataDir.sweep(name);
      return name;
    } catch (error) {
      this.moveToMemory(error);
      return IN_MEMORY;
    }
  }

  private moveToMemory(cause: unknown): void {
    if (this.isInMemory) return;
    this.isInMemory = true;
    this.options.onNotice?.(`The index cannot be kept in ${this.dataDir.location} (${(cause as Error).message}), so it is built in memory. `
      + 'Set CRG_DATA_DIR to a writable folder to keep it.');
  }
}
