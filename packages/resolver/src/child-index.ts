import type { Declaration } from '@crg/core';

/**
 * The children of declaration `id` are `ids` from `starts[id]` up to `starts[id + 1]`, in the order in which they are
 * declared.
 */
export interface ChildIndex {
  starts: Int32Array;
  ids: Int32Array;
}

export function indexChildren(declarations: readonly Declaration[]): ChildIndex {
  const count = declarations.length;
  const starts = new Int32Array(count + 1);
  const ids = new Int32Array(count);
  for (let id = 1; id < count; id++) starts[declarations[id].parent]++;
  for (let id = 1; id <= count; id++) starts[id] += starts[id - 1];
  // Filling from the back turns each parent's end into its start.
  for (let id = count - 1; id > 0; id--) ids[--starts[declarations[id].parent]] = id;
  return { starts, ids };
}
