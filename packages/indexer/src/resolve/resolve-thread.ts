import { parentPort } from 'node:worker_threads';
import { importModule, type Plugin } from '@crg/core';
import type { FileRecord } from '../file-record.js';
import { IndexedWorld } from '../indexed-world.js';
import { Languages } from '../languages.js';
import { FileResolver, parsedForFrameworks, type Resolution } from './resolution.js';
import { SharedContents, type Shared } from './shared-contents.js';

/** A language or framework, as another thread can find it. */
export interface Origin {
  id: string;
  moduleUrl?: string;
  version: string;
}

export interface ResolveOrder {
  languages: Origin[];
  frameworks: Origin[];
  records: readonly FileRecord[];
  contents: Shared;
  /** The files to resolve, and for each batch whether some thread has taken it. */
  batches: readonly (readonly FileRecord[])[];
  taken: Int32Array;
  firstBatch: number;
}

export type ResolveReply = [batch: number, resolutions: Resolution[]];

/** Takes the batches that are left, one by one. Each thread has its own start, since neighbours need the same files. */
export function* claim(taken: Int32Array, first: number): Generator<number> {
  for (let step = 0; step < taken.length; step++) {
    const batch = (first + step) % taken.length;
    if (Atomics.exchange(taken, batch, 1) === 0) yield batch;
  }
}

async function find<Item extends { id: string }>(
  { id, moduleUrl }: Origin,
  builtIn: readonly Plugin[],
  listIn: (plugin: Plugin) => readonly Item[] | undefined,
): Promise<Item> {
  const plugins = moduleUrl ? [(await importModule<{ default: Plugin }>(moduleUrl)).default] : builtIn;
  const found = plugins.flatMap((plugin) => listIn(plugin) ?? []).find((one) => one.id === id);
  if (!found) throw new Error(`${id} is not loaded.`);
  return found;
}

/** Runs in a worker, and resolves batches until none is left. */
export async function serveResolving(order: ResolveOrder, builtIn: readonly Plugin[]): Promise<void> {
  const languages = new Languages(
    await Promise.all(
      order.languages.map(async (one) => ({
        ...one,
        language: await find(one, builtIn, (plugin) => plugin.languages),
      })),
    ),
    await Promise.all(
      order.frameworks.map(async (one) => ({
        ...one,
        framework: await find(one, builtIn, (plugin) => plugin.frameworks),
      })),
    ),
  );
  const contents = new SharedContents(order.contents);
  const world = new IndexedWorld([], contents, languages, () => []).edited(
    new Map(order.records.map((record) => [record.path, record])),
  );
  const resolver = new FileResolver(contents, world);
  for (const batch of claim(order.taken, order.firstBatch)) {
    const resolutions: Resolution[] = [];
    for (const record of order.batches[batch]) {
      resolutions.push(resolver.resolve(record.path, await parsedForFrameworks(world, record.path)));
      contents.release(record);
    }
    parentPort!.postMessage([batch, resolutions] satisfies ResolveReply);
  }
}
