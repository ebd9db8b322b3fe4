import { ancestorsOf, CHANNELS, type Offer } from '@crg/core';

/** The repository, as far as linking depends on it. */
export interface Layout {
  /** Every file, code or not. One that `has` denies was deleted a moment ago. */
  readonly paths: readonly string[];
  has(path: string): boolean;
  isSource(path: string): boolean;
  isTest(path: string): boolean;
  /** The names in some `Framework.requires` that code imports. */
  readonly imported: ReadonlySet<string>;
}

export const folderOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf('/'), 0));

/** Tells the project that holds a file: the nearest folder with a manifest. */
export function projectFinder(offers: readonly Offer[]): (path: string) => string {
  const folders = new Set(
    offers.flatMap((offer) => (offer.type === 'provide' && offer.channel === CHANNELS.project.name ? offer.key : [])),
  );
  return (path) => ancestorsOf(path).find((folder) => folders.has(folder)) ?? '';
}

/** The items for which `rank` is least. */
export function least<Item>(items: readonly Item[], rank: (item: Item) => number): Item[] {
  const ranks = items.map(rank);
  const best = ranks.reduce((a, b) => Math.min(a, b), Infinity);
  return items.filter((_, at) => ranks[at] === best);
}

/** Those that pass, or all if none does. */
export const preferring = <Item>(items: readonly Item[], test: (item: Item) => boolean): Item[] =>
  least(items, (item) => (test(item) ? 0 : 1));
