import { workerData } from 'node:worker_threads';
import type { Plugin } from '@crg/core';
import type { ParseTask } from './parse/parse-task.js';
import { serveParsing, type ThreadData } from './parse/parse-thread.js';
import { serveResolving, type ResolveOrder } from './resolve/resolve-thread.js';

/** Does what this worker was started for. */
export function serve(parse: ParseTask, builtIn: readonly Plugin[]): void {
  const data = workerData as ThreadData | ResolveOrder;
  if ('batches' in data) void serveResolving(data, builtIn);
  else serveParsing(parse, data);
}
