/** How a language's text splits into what counts and what is layout. */
export interface Lexicon {
  /** Comment openers, found outside verbatim ranges. A parser may `ignore` its comments instead. */
  lineComments?: readonly string[];
  blockComment?: readonly [open: string, close: string];
}

export interface Span {
  start: number;
  end: number;
  /** Where the signature ends. */
  bodyStart: number;
}

/** `mark` is an empty range that counts as a token. */
export type Range = readonly [start: number, end: number, kind: 'ignore' | 'verbatim' | 'mark'];

const SPACE = 32;
const PLUS = 43;
const COMMA = 44;
const MINUS = 45;
const MARK = 1;

const isWord = (code: number): boolean =>
  (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || (code >= 48 && code <= 57) || code === 95 || code === 36 || code > 127;
const isCloser = (code: number): boolean => code === 41 || code === 93 || code === 125;
const wouldFuse = (last: number, code: number): boolean =>
  isWord(code) ? isWord(last) : code === last && (code === PLUS || code === MINUS);

/** A 64-bit running hash of one symbol's characters, less layout. */
class Hasher {
  #low = 0x811c9dc5 | 0;
  #high = 0x9e3779b9 | 0;
  #last = 0;
  #commaWaits = false;
  signature: string | undefined;

  add(code: number, afterGap: boolean): void {
    // A comma waits for the next token: before a closing bracket it is layout.
    if (code === COMMA && !this.#commaWaits) {
      this.#commaWaits = true;
      return;
    }
    if (this.#commaWaits && isCloser(code)) this.#commaWaits = false;
    if (afterGap && !this.#commaWaits && wouldFuse(this.#last, code)) this.#mix(SPACE);
    this.addVerbatim(code);
  }

  addVerbatim(code: number): void {
    if (this.#commaWaits) this.#mix(COMMA);
    this.#commaWaits = false;
    this.#mix(code);
  }

  /** The separators around a nested symbol belong to it, so adding one leaves its parent unchanged. */
  dropComma(): void {
    this.#commaWaits = false;
  }

  #mix(code: number): void {
    this.#low = Math.imul(this.#low ^ code, 0x01000193);
    this.#high = Math.imul(this.#high ^ code, 0x5bd1e995);
    this.#high ^= this.#high >>> 15;
    this.#last = code;
  }

  digest(): string {
    // Signed numbers stay small integers, which are far quicker to spell.
    return `${this.#low.toString(36)}.${this.#high.toString(36)}`;
  }
}

function commentEnd(text: string, at: number, { lineComments = [], blockComment }: Lexicon): number {
  if (blockComment && text.startsWith(blockComment[0], at)) {
    const close = text.indexOf(blockComment[1], at + blockComment[0].length);
    return close < 0 ? text.length : close + blockComment[1].length;
  }
  if (!lineComments.some((opener) => text.startsWith(opener, at))) return at;
  const newline = text.indexOf('\n', at);
  return newline < 0 ? text.length : newline;
}

/** Hashes each span's own text: what lies in no span inside it. The first span is the file. */
export function hashSpans(text: string, spans: readonly Span[], ranges: Range[], lexicon: Lexicon): [tokens: string, signature: string][] {
  const hashers = spans.map(() => new Hasher());
  const waiting = spans
    .map((_, id) => id)
    .slice(1)
    .sort((a, b) => spans[b].start - spans[a].start || spans[a].end - spans[b].end || b - a);
  ranges.sort((a, b) => b[0] - a[0] || b[1] - a[1]);
  const openers = [...(lexicon.lineComments ?? []), ...(lexicon.blockComment?.slice(0, 1) ?? [])].map((opener) => opener.charCodeAt(0));
  const open = [0];
  let afterGap = false;
  let afterSymbol = false;
  let at = 0;
  while (at < text.length || ranges.length > 0) {
    const range = ranges.at(-1);
    // A mark at a symbol's very end, such as the end of its block, is still that symbol's.
    const markIsDue = range?.[2] === 'mark' && range[0] <= at;
    while (!markIsDue && open.length > 1 && spans[open.at(-1)!].end <= at) {
      open.pop();
      afterGap = afterSymbol = true;
    }
    while (!markIsDue && waiting.length > 0 && spans[waiting.at(-1)!].start <= at) {
      hashers[open.at(-1)!].dropComma();
      open.push(waiting.pop()!);
    }
    const span = spans[open.at(-1)!];
    const hasher = hashers[open.at(-1)!];
    if (at >= span.bodyStart) hasher.signature ??= hasher.digest();
    if (range && (range[0] <= at || at >= text.length)) {
      ranges.pop();
      if (range[2] === 'mark' && range[0] === at) hasher.addVerbatim(MARK);
      if (range[2] === 'verbatim') for (let i = at; i < range[1]; i++) hasher.addVerbatim(text.charCodeAt(i));
      if (range[2] === 'ignore') afterGap = true;
      else afterSymbol &&= range[2] === 'mark';
      at = Math.max(at, range[1]);
      continue;
    }
    let stop = Math.min(text.length, range?.[0] ?? Infinity, waiting.length > 0 ? spans[waiting.at(-1)!].start : Infinity);
    if (span.end > at) stop = Math.min(stop, span.end);
    if (span.bodyStart > at) stop = Math.min(stop, span.bodyStart);
    while (at < stop) {
      const code = text.charCodeAt(at);
      const skipTo = code <= SPACE ? at + 1 : openers.length > 0 && openers.includes(code) ? commentEnd(text, at, lexicon) : at;
      if (skipTo > at) {
        at = skipTo;
        afterGap = true;
        continue;
      }
      if (!afterSymbol || (code !== COMMA && code !== 59)) hasher.add(code, afterGap);
      afterGap = afterSymbol = false;
      at++;
    }
  }
  return hashers.map((hasher) => [hasher.digest(), hasher.signature ?? hasher.digest()]);
}
