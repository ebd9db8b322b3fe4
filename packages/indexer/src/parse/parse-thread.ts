import { receiveMessageOnPort, workerData, type MessagePort } from 'node:worker_threads';
import type { ParseJob, ParseResult } from './parse-task.js';

/** A file to parse, or the path of one that was sent before and is now being waited for. */
export type Order = ParseJob | string;
export type Reply = [path: string, result: ParseResult][];

export interface ThreadData {
  port: MessagePort;
  /** Counts the replies of all threads, so that the pool can sleep until the next without its event loop. */
  replies: Int32Array;
}

/** Small, since a file that is waited for comes after the current batch. */
const BATCH_CHARACTERS = 32_000;

/** Runs in a worker of the pool, and parses what it is sent until it is ended. */
export function serveParsing(parse: (jobs: ParseJob[]) => Promise<ParseResult[]>): void {
  const { port, replies } = workerData as ThreadData;
  const waiting = new Map<string, ParseJob>();
  const urgent: ParseJob[] = [];
  let isBusy = false;

  function take(order: Order): void {
    if (typeof order !== 'string') waiting.set(order.path, order);
    else if (waiting.has(order)) urgent.push(waiting.get(order)!);
  }

  function nextBatch(): ParseJob[] {
    for (let next; (next = receiveMessageOnPort(port));) take(next.message);
    const batch = urgent.splice(0);
    let characters = batch.length > 0 ? BATCH_CHARACTERS : 0;
    for (const job of waiting.values()) {
      if (characters >= BATCH_CHARACTERS) break;
      batch.push(job);
      characters += job.text.length + 1;
    }
    return batch.filter(({ path }) => waiting.delete(path));
  }

  port.on('message', async (order: Order) => {
    take(order);
    if (isBusy) return;
    isBusy = true;
    for (let batch = nextBatch(); batch.length > 0; batch = nextBatch()) {
      const results = await parse(batch);
      port.postMessage(batch.map(({ path }, at) => [path, results[at]]) satisfies Reply);
      Atomics.add(replies, 0, 1);
      Atomics.notify(replies, 0);
    }
    isBusy = false;
  });
}
