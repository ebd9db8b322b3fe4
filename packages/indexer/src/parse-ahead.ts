import { ingest } from './ingest.js';
import type { RefreshOptions, Work } from './snapshot.js';
import type { Source } from './source/source.js';
import type { Survey } from './survey.js';
import type { Workspace } from './workspace.js';

/** Fewer files are indexed well within the minute for which a client waits. */
const MANY_FILES = 5000;
/** In every so many files, what has been parsed is made to last. */
const CHECKPOINTS = 10;

class LostLock extends Error {}

const manyIn = ({ options }: Workspace): number => options.manyFiles ?? MANY_FILES;
export const isLarge = (workspace: Workspace, todo: Survey): boolean => todo.doubtful.size >= manyIn(workspace);

/**
 * Fills the content cache in many transactions, so that a process which is stopped loses little. Call it in a write
 * transaction, which it ends. False if another process took the lock between two of them.
 */
export async function parseAhead(
  workspace: Workspace,
  source: Source,
  { doubtful }: Survey,
  { signal, onProgress }: RefreshOptions,
  work: Work,
): Promise<boolean> {
  const { store } = workspace;
  const interval = Math.ceil(manyIn(workspace) / CHECKPOINTS);
  let done = 0;
  try {
    const { parsed } = await ingest(workspace, {
      source,
      paths: [...doubtful.keys()],
      libraries: new Map(),
      keep(key, content) {
        if (store.contentNote(key) !== undefined) return;
        store.putContent(key, content);
        store.setSpare(key, true);
      },
      onFile() {
        if (++done % interval === 0) {
          store.commit();
          if (!store.tryBeginWrite()) throw new LostLock();
        }
        signal?.throwIfAborted();
        onProgress?.('parse', done, doubtful.size);
      },
    });
    work.parsed += parsed;
    store.commit();
    return true;
  } catch (error) {
    if (error instanceof LostLock) return false;
    throw error;
  }
}
