import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { FileRecord } from '../file-record.js';
import type { IndexedWorld } from '../indexed-world.js';
import { WORKER_HEAP_MB } from '../limits.js';
import type { IndexOptions } from '../snapshot.js';
import type { Workspace } from '../workspace.js';
import type { Resolution } from './resolution.js';
import { claim, type ResolveOrder, type ResolveReply } from './resolve-thread.js';
import { share } from './shared-contents.js';

/** A worker starts with cold code and nothing memoised, so each thread must have this many files. */
const FILES_PER_THREAD = 750;
/** The calling thread writes all results, and cannot keep up with more. */
const MAX_WORKERS = 3;
/** Workers get a copy of every file's facts, so at least one file in this many must be due. */
const MAX_SPARSENESS = 10;
const BATCH_FILES = 16;
/** As much as the calling thread has. */
const STACK_MB = 1;

/** How many threads beside the calling one should resolve `due` of `all` files. */
export function resolversFor({ workerUrl, resolvers }: IndexOptions, due: number, all: number): number {
  if (!workerUrl || due === 0) return 0;
  const useful = due * MAX_SPARSENESS < all ? 0 : Math.max(Math.floor(due / FILES_PER_THREAD) - 1, 0);
  return resolvers ?? Math.min(useful, availableParallelism() - 1, MAX_WORKERS);
}

type Turn = [record: FileRecord, resolution?: Resolution];

/**
 * Gives each file once: with its resolution if a worker has found that, and else for the caller to resolve. So a worker
 * that fails, or lacks a plugin, costs only time.
 */
export async function* shareResolving(
  { options, contents }: Workspace,
  world: IndexedWorld,
  due: readonly FileRecord[],
): AsyncGenerator<Turn> {
  const count = resolversFor(options, due.length, world.records.length);
  const shared = count > 0 && share(contents, world.records);
  if (!shared) return yield* due.map((record): Turn => [record]);

  const batches = Array.from({ length: Math.ceil(due.length / BATCH_FILES) }, (_, at) =>
    due.slice(at * BATCH_FILES, (at + 1) * BATCH_FILES),
  );
  const order: Omit<ResolveOrder, 'firstBatch'> = {
    languages: options.languages.map(({ language: { id }, moduleUrl, version }) => ({ id, moduleUrl, version })),
    frameworks: (options.frameworks ?? []).map(({ framework: { id }, moduleUrl, version }) => ({
      id,
      moduleUrl,
      version,
    })),
    records: world.records,
    contents: shared,
    batches,
    taken: new Int32Array(new SharedArrayBuffer(batches.length * Int32Array.BYTES_PER_ELEMENT)),
  };
  const open = new Set(batches.keys());
  const replies: ResolveReply[] = [];
  const workers = new Set<Worker>();
  let wake = (): void => {};

  function* turnsOf(batch: number, resolutions: readonly Resolution[] = []): Generator<Turn> {
    open.delete(batch);
    // A failure may be the thread's own.
    for (const [at, record] of batches[batch].entries())
      yield [record, resolutions[at]?.failure ? undefined : resolutions[at]];
  }
  function* arrived(): Generator<Turn> {
    for (let reply; (reply = replies.shift());) yield* turnsOf(...reply);
  }

  try {
    for (let number = 1; number <= count; number++) {
      const firstBatch = Math.floor((batches.length * number) / (count + 1));
      const worker = new Worker(options.workerUrl!, {
        workerData: { ...order, firstBatch } satisfies ResolveOrder,
        execArgv: [],
        resourceLimits: { stackSizeMb: STACK_MB, maxOldGenerationSizeMb: WORKER_HEAP_MB },
      });
      workers.add(worker);
      worker.on('message', (reply: ResolveReply) => (replies.push(reply), wake()));
      worker.on('error', () => {});
      worker.on('exit', () => (workers.delete(worker), wake()));
    }
    for (const batch of claim(order.taken, 0)) {
      yield* turnsOf(batch);
      yield* arrived();
    }
    while (open.size > 0 && workers.size + replies.length > 0) {
      if (replies.length === 0) await new Promise<void>((resolve) => (wake = resolve));
      yield* arrived();
    }
    for (const batch of open) yield* turnsOf(batch);
  } finally {
    await Promise.all([...workers].map((worker) => worker.terminate()));
  }
}
