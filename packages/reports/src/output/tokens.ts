export interface Tokenizer {
  count(text: string): number;
  fits(text: string, budget: number): boolean;
}

/** Source may spell `<|endoftext|>`, which is then text like any other. */
const AS_TEXT = { disallowedSpecial: new Set<string>() };
/** No token of `o200k_base` is longer. */
const LONGEST_TOKEN = 128;

/** `o200k_base`. Its vocabulary takes a while to load. */
export async function loadTokenizer(): Promise<Tokenizer> {
  const { countTokens, isWithinTokenLimit } = await import('gpt-tokenizer/encoding/o200k_base');
  return {
    count: (text) => countTokens(text, AS_TEXT),
    fits: (text, budget) =>
      text.length <= budget * LONGEST_TOKEN && isWithinTokenLimit(text, budget, AS_TEXT) !== false,
  };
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
