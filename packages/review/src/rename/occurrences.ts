/** A whole word in a text. */
export interface Occurrence {
  offset: number;
  line: number;
  /** How many times its letters stand earlier in the text, inside other words too. */
  ordinal: number;
  /** Some of the text on each side. */
  before: string;
  after: string;
}

const NEARBY = 200;
const WORD_PART = /[\p{L}\p{N}_]/u;

export function occurrencesOf(word: string, text: string): Occurrence[] {
  const found: Occurrence[] = [];
  const parts = text.split(word);
  let [offset, line] = [0, 1];
  parts.slice(0, -1).forEach((part, ordinal) => {
    offset += part.length;
    line += part.split('\n').length - 1;
    const end = offset + word.length;
    const [before, after] = [text.slice(Math.max(0, offset - NEARBY), offset), text.slice(end, end + NEARBY)];
    if (!WORD_PART.test(before.slice(-1) + after.slice(0, 1))) found.push({ offset, line, ordinal, before, after });
    offset = end;
  });
  return found;
}

export const isWholeString = ({ before, after }: Occurrence): boolean => /^(""|'')$/.test(before.slice(-1) + after[0]);

/** The text with some occurrences of a word replaced, each by its ordinal. */
export const replaced = (text: string, word: string, by: ReadonlyMap<number, string>): string =>
  text.split(word).reduce((done, part, at) => done + (by.get(at - 1) ?? word) + part);

/** The items that fail a test on their own, in few tests when most pass. */
export function culpritsAmong<Item>(items: readonly Item[], passes: (some: readonly Item[]) => boolean): Item[] {
  if (items.length === 0 || passes(items)) return [];
  if (items.length === 1) return [...items];
  const half = items.length >> 1;
  return [...culpritsAmong(items.slice(0, half), passes), ...culpritsAmong(items.slice(half), passes)];
}
