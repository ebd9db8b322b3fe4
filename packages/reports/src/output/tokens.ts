import { assetBytes } from '../assets.js';
import { Vocabulary } from './vocabulary.js';

export interface Tokenizer {
  count(text: string): number;
  fits(text: string, budget: number): boolean;
}

/** Merging takes quadratic time, so a longer run of one kind of character is taken for a token a byte. */
const LONGEST_PIECE = 2000;

/** No piece spans these places. Fitting counts one text many times with small changes, so most stretches come again. */
const BETWEEN_PIECES = /(?<=[a-z\d])(?=[",\n])/;

function memoised(count: (text: string) => number): (text: string) => number {
  const counts = new Map<string, number>();
  return (text) => counts.get(text) ?? counts.set(text, count(text)).get(text)!;
}

let vocabulary: Promise<Vocabulary> | undefined;

/** `o200k_base`. Source may spell `<|endoftext|>`, which is text like any other. */
export async function loadTokenizer(): Promise<Tokenizer> {
  const { O200K_TOKEN_SPLIT_REGEX: pieces } = await import('gpt-tokenizer/encodingParams/constants');
  const known = await (vocabulary ??= assetBytes('o200k_base.bin').then((file) => new Vocabulary(file)));
  const countPiece = memoised((piece) => {
    const bytes = Buffer.from(piece).toString('latin1');
    return bytes.length > LONGEST_PIECE ? bytes.length : known.count(bytes);
  });
  const countStretch = memoised(
    (stretch) => stretch.match(pieces)?.reduce((sum, piece) => sum + countPiece(piece), 0) ?? 0,
  );
  const countUpTo = (text: string, most: number): number => {
    let total = 0;
    for (const stretch of text.split(BETWEEN_PIECES)) if ((total += countStretch(stretch)) > most) break;
    return total;
  };
  return { count: (text) => countUpTo(text, Infinity), fits: (text, budget) => countUpTo(text, budget) <= budget };
}

/** The greatest number from `low` to `high` that passes, if passing only gets harder. Undefined if `low` fails. */
export function greatest(low: number, high: number, passes: (value: number) => boolean): number | undefined {
  if (passes(high)) return high;
  if (high === low || !passes(low)) return undefined;
  let [good, bad] = [low, high];
  while (bad - good > 1) {
    const middle = (good + bad) >> 1;
    if (passes(middle)) good = middle;
    else bad = middle;
  }
  return good;
}
