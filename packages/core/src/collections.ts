/** Adds a value to the list under its key. */
export function appendTo<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** For hot paths: in Node.js 20, an array's own `flatMap` takes several times as long as this. */
export function flatMap<Item, Result>(
  items: readonly Item[],
  expand: (item: Item, index: number) => readonly Result[],
): Result[] {
  const results: Result[] = [];
  for (let index = 0; index < items.length; index++) {
    const expanded = expand(items[index], index);
    for (let at = 0; at < expanded.length; at++) results.push(expanded[at]);
  }
  return results;
}

const NOTHING: readonly never[] = [];

/** `filter` for hot paths: it makes no new list where all items pass, or none. */
export function only<Item>(items: readonly Item[], test: (item: Item) => boolean): readonly Item[] {
  let at = 0;
  while (at < items.length && test(items[at])) at++;
  if (at === items.length) return items;
  let passed = at > 0 ? items.slice(0, at) : undefined;
  while (++at < items.length) {
    if (!test(items[at])) continue;
    if (passed) passed.push(items[at]);
    else passed = [items[at]];
  }
  return passed ?? NOTHING;
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
