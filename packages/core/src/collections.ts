/** Adds a value to the list under its key. */
export function appendTo<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** For hot paths: in Node.js 20, an array's own `flatMap` takes several times as long as this. */
export function flatMap<Item, Result>(items: readonly Item[], expand: (item: Item, index: number) => readonly Result[]): Result[] {
  const results: Result[] = [];
  for (let index = 0; index < items.length; index++) for (const result of expand(items[index], index)) results.push(result);
  return results;
}
