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

const NO_RANGE: Range = [2 ** 30 - 1, 2 ** 30 - 1, 'ignore'];
const SPACE = 32;
const COMMA = 44;
const MARK = '\x01';
const SEMICOLON = 59;

const WORD = 1;
const CLOSER = 2;
const SIGN = 3;
/** What each ASCII character is. Any other is part of a word. */
const ROLES = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  return /[\w$]/.test(character) ? WORD : ')]}'.includes(character) ? CLOSER : '+-'.includes(character) ? SIGN : 0;
});

/** A 64-bit running hash of one symbol's characters, less layout. */
class Hasher {
  signature: string | undefined = undefined;
  /** A comma waits for the next token: before a closing bracket it is layout. */
  commaWaits = false;
  private low = 0x811c9dc5 | 0;
  private high = 0x9e3779b9 | 0;
  private last = 0;

  /** Adds one character of code. */
  add(code: number, afterGap: boolean): void {
    if (code === COMMA && !this.commaWaits) {
      this.commaWaits = true;
      return;
    }
    const role = code < 128 ? ROLES[code] : WORD;
    if (this.commaWaits) {
      if (role !== CLOSER) this.mix(COMMA);
      this.commaWaits = false;
    } else if (afterGap) {
      const wouldFuse =
        role === WORD ? this.last > 127 || ROLES[this.last] === WORD : role === SIGN && code === this.last;
      if (wouldFuse) this.mix(SPACE);
    }
    this.mix(code);
  }

  addMark(): void {
    this.addVerbatim(MARK, 0, 1);
  }

  addVerbatim(text: string, start: number, end: number): void {
    if (start >= end) return;
    if (this.commaWaits) this.mix(COMMA);
    this.commaWaits = false;
    this.addWhile(text, start, end, true);
  }

  /**
   * Adds characters as they are, and says where it stopped: unless it `takesAll`, at the first that is no part of a
   * word.
   */
  addWhile(text: string, start: number, end: number, takesAll: boolean): number {
    let { low, high, last } = this;
    let at = start;
    for (; at < end; at++) {
      const code = text.charCodeAt(at);
      if (!takesAll && code < 128 && ROLES[code] !== WORD) break;
      low = Math.imul(low ^ code, 0x01000193);
      high = Math.imul(high ^ code, 0x5bd1e995);
      high ^= high >>> 15;
      last = code;
    }
    this.low = low;
    this.high = high;
    this.last = last;
    return at;
  }

  private mix(code: number): void {
    this.low = Math.imul(this.low ^ code, 0x01000193);
    const high = Math.imul(this.high ^ code, 0x5bd1e995);
    this.high = high ^ (high >>> 15);
    this.last = code;
  }

  digest(): string {
    // Signed numbers stay small integers, which are far quicker to spell.
    return `${this.low.toString(36)}.${this.high.toString(36)}`;
  }
}

/** Reads the code of one text, less its layout and comments. */
class CodeReader {
  afterGap = false;
  afterSymbol = false;
  /** 1 for each character that a comment may start with. */
  private readonly opens = new Uint8Array(128);

  constructor(
    private readonly text: string,
    private readonly lexicon: Lexicon,
  ) {
    for (const opener of [...(lexicon.lineComments ?? []), ...(lexicon.blockComment?.slice(0, 1) ?? [])]) {
      this.opens[Math.min(opener.charCodeAt(0), 127)] = 1;
    }
  }

  /** Says where it ended, which a comment may put past `stop`. */
  read(hasher: Hasher, start: number, stop: number): number {
    const { text, opens } = this;
    let at = start;
    while (at < stop) {
      const code = text.charCodeAt(at);
      let skipTo = at;
      if (code <= SPACE)
        do skipTo++;
        while (skipTo < stop && text.charCodeAt(skipTo) <= SPACE);
      else if (opens[code < 128 ? code : 127] === 1) skipTo = this.commentEnd(at);
      if (skipTo > at) {
        at = skipTo;
        this.afterGap = true;
        continue;
      }
      if (!this.afterSymbol || (code !== COMMA && code !== SEMICOLON)) hasher.add(code, this.afterGap);
      this.afterGap = this.afterSymbol = false;
      at = code < 128 && ROLES[code] !== WORD ? at + 1 : hasher.addWhile(text, at + 1, stop, false);
    }
    return at;
  }

  private commentEnd(at: number): number {
    const {
      text,
      lexicon: { lineComments, blockComment },
    } = this;
    if (blockComment && text.startsWith(blockComment[0], at)) {
      const close = text.indexOf(blockComment[1], at + blockComment[0].length);
      return close < 0 ? text.length : close + blockComment[1].length;
    }
    if (!lineComments?.some((opener) => text.startsWith(opener, at))) return at;
    const newline = text.indexOf('\n', at);
    return newline < 0 ? text.length : newline;
  }
}

/** Hashes each span's own text: what lies in no span inside it. The first span is the file. */
export function hashSpans(
  text: string,
  spans: readonly Span[],
  ranges: Range[],
  lexicon: Lexicon,
): [tokens: string, signature: string][] {
  const hashers = spans.map(() => new Hasher());
  const waiting = spans
    .map((_, id) => id)
    .slice(1)
    .sort((a, b) => spans[a].start - spans[b].start || spans[b].end - spans[a].end || a - b);
  // Of equal ranges, such as a string that turned out to be a docstring, the one that was added last counts.
  ranges.reverse().sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const reader = new CodeReader(text, lexicon);
  const open: number[] = [];
  let current = 0;
  let nextSpan = 0;
  let nextRange = 0;
  let at = 0;
  while (at < text.length || nextRange < ranges.length) {
    const range = nextRange < ranges.length ? ranges[nextRange] : NO_RANGE;
    // A mark at a symbol's very end, such as the end of its block, is still that symbol's.
    const markIsDue = range[2] === 'mark' && range[0] <= at;
    while (!markIsDue && current !== 0 && spans[current].end <= at) {
      current = open.pop()!;
      reader.afterGap = reader.afterSymbol = true;
    }
    while (!markIsDue && nextSpan < waiting.length && spans[waiting[nextSpan]].start <= at) {
      // The separators around a nested symbol belong to it, so adding one leaves its parent unchanged.
      hashers[current].commaWaits = false;
      open.push(current);
      current = waiting[nextSpan++];
    }
    const span = spans[current];
    const hasher = hashers[current];
    if (at >= span.bodyStart) hasher.signature ??= hasher.digest();
    if (range !== NO_RANGE && (range[0] <= at || at >= text.length)) {
      nextRange++;
      if (range[2] === 'mark' && range[0] === at) hasher.addMark();
      if (range[2] === 'verbatim') hasher.addVerbatim(text, at, range[1]);
      if (range[2] === 'ignore') reader.afterGap = true;
      else if (range[2] !== 'mark') reader.afterSymbol = false;
      at = Math.max(at, range[1]);
      continue;
    }
    let stop = Math.min(text.length, range[0]);
    if (nextSpan < waiting.length) stop = Math.min(stop, spans[waiting[nextSpan]].start);
    if (span.end > at) stop = Math.min(stop, span.end);
    if (span.bodyStart > at) stop = Math.min(stop, span.bodyStart);
    at = reader.read(hasher, at, stop);
  }
  return hashers.map((hasher) => {
    const tokens = hasher.digest();
    return [tokens, hasher.signature ?? tokens];
  });
}
