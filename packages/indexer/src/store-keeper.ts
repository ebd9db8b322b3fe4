import path from 'node:path';
import type { Store } from '@crg/core';
import { DamagedIndex } from './damage.js';
import { DataDir } from './data-dir.js';
import { toRepoPath } from './paths.js';
import type { IndexOptions } from './snapshot.js';

/** A digest of the source code, which the build defines. */
declare const CRG_BUILD_ID: string | undefined;

const IN_MEMORY = 'memory';
/** Far more than rebuilds that overlap can cause. A file system whose inodes do not last would go on for ever. */
const MAX_ATTEMPTS = 20;

/** Keeps a usable store open. One that fails is replaced; if its replacement fails too, the index lives in memory. */
export class StoreKeeper {
  private readonly dataDir: DataDir;
  private open?: { name: string; store: Store };
  private isInMemory = false;

  constructor(
    private readonly options: IndexOptions,
    realRoot: string,
  ) {
    const languages = options.languages.map(({ language, moduleUrl, version }) => [
      language.id,
      language.extensions,
      moduleUrl,
      version,
    ]);
    const frameworks = options.frameworks?.map(({ framework, moduleUrl, version }) => [
      framework.id,
      moduleUrl,
      version,
    ]);
    const version = JSON.stringify([
      typeof CRG_BUILD_ID === 'string' && CRG_BUILD_ID,
      options.store.id,
      languages,
      frameworks,
    ]);
    const inside = toRepoPath(options.root, options.dataDir);
    this.dataDir = new DataDir(realRoot, path.resolve(realRoot, inside ?? options.dataDir), version);
  }

  /** Runs `work`, and again on a new store if this one turns out to be damaged, full, read-only or taken away. */
  async using<T>(work: (store: Store) => Promise<T>): Promise<T> {
    for (let attempt = 1, faults = 0; ; attempt++) {
      if (attempt > MAX_ATTEMPTS) this.moveToMemory(new Error('it keeps being replaced'));
      const name = this.currentName();
      try {
        const store = await this.storeNamed(name);
        if (store) return await work(store);
      } catch (error) {
        if (this.isInMemory || !(error instanceof DamagedIndex || this.options.store.isFault(error))) throw error;
        // Files that another process has deleted say nothing about the disk.
        if (name !== this.currentName()) continue;
        this.discard();
        if (++faults > 1) this.moveToMemory(error);
      }
    }
  }

  discard(): void {
    const name = this.open?.name;
    this.close();
    try {
      // Another process may have replaced it already.
      if (!this.isInMemory && (name === undefined || name === this.dataDir.storeName())) this.dataDir.retire();
    } catch (error) {
      this.moveToMemory(error);
    }
  }

  close(): void {
    this.open?.store.close();
    this.open = undefined;
  }

  /** Undefined if it was replaced while it opened: its files may then not belong together. */
  private async storeNamed(name: string): Promise<Store | undefined> {
    if (this.open?.name === name) return this.open.store;
    this.close();
    this.open = {
      name,
      store: await this.options.store.open(this.isInMemory ? undefined : this.dataDir.location, name),
    };
    return name === this.currentName() ? this.open.store : undefined;
  }

  private currentName(): string {
    if (this.isInMemory) return IN_MEMORY;
    try {
      const name = this.dataDir.storeName();
      if (name !== this.open?.name) this.dataDir.sweep();
      return name;
    } catch (error) {
      this.moveToMemory(error);
      return IN_MEMORY;
    }
  }

  private moveToMemory(cause: unknown): void {
    if (this.isInMemory) return;
    this.isInMemory = true;
    this.options.onNotice?.(
      `The index cannot be kept in ${this.dataDir.location} (${(cause as Error).message}), so it is built in memory. ` +
        'Set CRG_DATA_DIR to a writable folder to keep it.',
    );
  }
}
