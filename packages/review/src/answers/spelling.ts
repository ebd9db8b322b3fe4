import { compareText } from '@crg/core';
import { distance } from 'fastest-levenshtein';

/** The items whose text is within a few edits of `wanted`, letter case aside. The nearest come first. */
export function nearest<Item>(wanted: string, items: readonly Item[], textOf: (item: Item) => string): Item[] {
  const allowed = Math.min(4, Math.max(2, wanted.length >> 2));
  return items
    .filter((item) => Math.abs(textOf(item).length - wanted.length) <= allowed)
    .map((item) => ({ item, edits: distance(textOf(item).toLowerCase(), wanted.toLowerCase()) }))
    .filter(({ edits }) => edits <= allowed)
    .sort((a, b) => a.edits - b.edits || compareText(textOf(a.item), textOf(b.item)))
    .map(({ item }) => item);
}
