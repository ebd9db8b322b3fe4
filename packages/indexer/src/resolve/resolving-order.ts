import { appendTo } from '@crg/core';
import type { Parsing } from '../ingest.js';

/**
 * Gives each file once it is parsed, and the files that it imports are too. Those are hurried meanwhile. The order only
 * saves waiting:
 * `importsOf` may be wrong.
 */
export async function* inResolvingOrder(
  { pool, until, settled }: Parsing,
  importsOf: (path: string) => string[],
): AsyncGenerator<string> {
  const arrivals = settled.keys();
  /** Files that were put off, by one import that each still lacks. */
  const putOff = new Map<string, { path: string; imports: string[] }[]>();
  for (let count = 0; ; count++) {
    await until(() => settled.size > count || pool.isIdle);
    // A Map's iterator also gives the keys that are added on the way.
    const { done, value: arrived } = arrivals.next();
    if (done) return;
    const own = { path: arrived, imports: pool.isIdle ? [] : importsOf(arrived) };
    pool.hurry(own.imports);
    for (const file of [...(putOff.get(arrived) ?? []), own]) {
      const lacking = file.imports.findLast((path) => pool.has(path));
      if (lacking === undefined) yield file.path;
      else appendTo(putOff, lacking, file);
    }
  }
}
