import { receiveMessageOnPort, type MessagePort } from 'node:worker_threads';
import type { Cues } from '@crg/core';
import type { ParseJob, ParseResult, ParseTask } from './parse-task.js';

/** `now` is for a file that the pool's thread is blocked on. */
export type Urgency = 'now' | 'soon';
/** A file to parse, or word of one that was sent before. */
export type Order = ParseJob | [path: string, urgency: Urgency];
export type Reply = [path: string, result: ParseResult][];

export interface ThreadData {
  port: MessagePort;
  /** Counts the replies of all threads, so that the pool can sleep until the next without its event loop. */
  replies: Int32Array;
  cues?: ReadonlyMap<string, Cues>;
}

/** Small, since a file that is waited for comes after the current batch. */
const BATCH_CHARACTERS = 32_000;

/** Runs in a worker of the pool, and parses what it is sent until it is ended. */
export function serveParsing(parse: ParseTask, { port, replies, cues }: ThreadData): void {
  const queues = {
    now: new Map<string, ParseJob>(),
    soon: new Map<string, ParseJob>(),
    all: new Map<string, ParseJob>(),
  };
  let isBusy = false;

  function take(order: Order): void {
    if (!Array.isArray(order)) queues.all.set(order.path, order);
    else if (queues.all.has(order[0])) queues[order[1]].set(order[0], queues.all.get(order[0])!);
  }

  function nextBatch(): ParseJob[] {
    for (let next; (next = receiveMessageOnPort(port));) take(next.message);
    const byUrgency = Object.values(queues);
    const batch: ParseJob[] = [];
    let characters = 0;
    for (const job of byUrgency.find(({ size }) => size > 0)?.values() ?? []) {
      for (const queue of byUrgency) queue.delete(job.path);
      batch.push(job);
      if ((characters += job.text.length + 1) >= BATCH_CHARACTERS) break;
    }
    return batch;
  }

  port.on('message', async (order: Order) => {
    take(order);
    if (isBusy) return;
    isBusy = true;
    for (let batch = nextBatch(); batch.length > 0; batch = nextBatch()) {
      const results = await parse(batch, cues);
      port.postMessage(batch.map(({ path }, at) => [path, results[at]]) satisfies Reply);
      Atomics.add(replies, 0, 1);
      Atomics.notify(replies, 0);
    }
    isBusy = false;
  });
}
