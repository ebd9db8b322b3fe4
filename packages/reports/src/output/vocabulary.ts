/**
 * A byte-pair vocabulary that is searched where it lies. The library's own takes 0.2 s and 70 MB to load, which is
 * more than most reviews. `tools/vocabulary.js` writes it: the number of tokens, where each starts and the last ends,
 * their ranks, and then their bytes, all in the order of those bytes.
 */
export class Vocabulary {
  readonly #starts: Uint32Array;
  readonly #ranks: Uint32Array;
  /** A character for each byte, as in all texts here. */
  readonly #tokens: string;

  constructor(file: Buffer) {
    const count = file.readUint32LE(0);
    const end = 4 * (2 * count + 2);
    const numbers = new Uint32Array(file.buffer, file.byteOffset, end / 4);
    this.#starts = numbers.subarray(1, count + 2);
    this.#ranks = numbers.subarray(count + 2);
    this.#tokens = file.toString('latin1', end);
  }

  /** How many tokens these bytes become: the pair of the lowest rank merges, until none has one. */
  count(bytes: string): number {
    if (this.#rankOf(bytes) < Infinity) return 1;
    const parts = [...bytes];
    const rankAt = (at: number): number => (at + 1 < parts.length ? this.#rankOf(parts[at] + parts[at + 1]) : Infinity);
    const ranks = parts.map((_, at) => rankAt(at));
    for (let lowest; (lowest = Math.min(...ranks)) < Infinity;) {
      const at = ranks.indexOf(lowest);
      parts.splice(at, 2, parts[at] + parts[at + 1]);
      ranks.splice(at, 2, rankAt(at));
      if (at > 0) ranks[at - 1] = rankAt(at - 1);
    }
    return parts.length;
  }

  #rankOf(bytes: string): number {
    for (let [low, high] = [0, this.#ranks.length]; low < high;) {
      const middle = (low + high) >> 1;
      const token = this.#tokens.slice(this.#starts[middle], this.#starts[middle + 1]);
      if (token === bytes) return this.#ranks[middle];
      if (token < bytes) low = middle + 1;
      else high = middle;
    }
    return Infinity;
  }
}
