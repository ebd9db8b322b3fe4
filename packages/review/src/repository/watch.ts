import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isIndexFile, listedFolders } from '@crg/indexer';
import { rulesOnDisk } from '../settings/settings.js';
import { messageOf } from './inquiry.js';
import type { Repository } from './repository.js';

/** Lets a burst of writes, such as a checkout, end first. */
const SETTLE_MS = 100;

export interface WatchOptions {
  signal: AbortSignal;
  /** Called once the folders are watched, and after each later refresh that did any work. */
  onUpdate?(result: Awaited<ReturnType<Repository['update']>>): void;
  onProblem(message: string): void;
}

/** One watcher for each folder, since a recursive one would enter ignored trees. */
class FolderWatchers {
  readonly #watchers = new Map<string, fs.FSWatcher>();

  constructor(
    private readonly root: string,
    private readonly onChange: () => void,
  ) {}

  /** Returns whether any folder is newly watched. */
  watchOnly(folders: ReadonlySet<string>): boolean {
    for (const folder of this.#watchers.keys()) if (!folders.has(folder)) this.#drop(folder);
    const before = this.#watchers.size;
    for (const folder of folders) if (!this.#watchers.has(folder)) this.#add(folder);
    return this.#watchers.size > before;
  }

  #add(folder: string): void {
    const location = path.join(this.root, folder);
    if (!fs.lstatSync(location, { throwIfNoEntry: false })?.isDirectory()) return;
    const watcher = fs.watch(location, (event, name) => {
      if (name && isIndexFile(name)) return;
      // A folder that was deleted and made again needs a new watcher.
      if (name && event === 'rename') this.#drop(path.posix.join(folder, name));
      this.onChange();
    });
    this.#watchers.set(
      folder,
      watcher.on('error', () => this.#drop(folder)),
    );
  }

  #drop(folder: string): void {
    this.#watchers.get(folder)?.close();
    this.#watchers.delete(folder);
  }
}

/**
 * Refreshes the index as files change, until the signal aborts. It only saves time: every question checks the files
 * itself.
 */
export async function keepFresh(repository: Repository, { signal, onUpdate, onProblem }: WatchOptions): Promise<void> {
  let isDue: boolean;
  let wake = (): void => undefined;
  const onChange = (): void => {
    isDue = true;
    wake();
  };
  const watchers = new FolderWatchers(repository.root, onChange);
  signal.addEventListener('abort', onChange, { once: true });
  // The root is watched whatever else fails, so that mending a config is noticed.
  watchers.watchOnly(new Set(['.']));
  let isFirst = true;
  let lastProblem = '';
  const attempt = async (step: () => Promise<void>): Promise<void> =>
    step().catch((error: unknown) => {
      if (!signal.aborted && messageOf(error) !== lastProblem) onProblem((lastProblem = messageOf(error)));
    });
  while (!signal.aborted) {
    isDue = false;
    await attempt(async () => {
      // What was written to a folder before it was watched may hold more folders.
      if (watchers.watchOnly(await listedFolders(repository.root, rulesOnDisk(repository.root).ignore))) isDue = true;
    });
    await attempt(async () => {
      const result = await repository.update({}, { signal });
      if (isFirst || result.files_parsed > 0 || result.files_resolved > 0) onUpdate?.(result);
      isFirst = false;
    });
    if (!isDue)
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    await sleep(SETTLE_MS);
  }
  watchers.watchOnly(new Set());
}
