import type { Extent } from '@crg/tree-sitter';

/** Thrown at the first thing that is not plain, valid Python 3. */
export const NOT_PLAIN = new Error('This is not plain Python.');

const KEYWORDS = new Map(
  (
    'False None True and as assert async await break class continue def del elif else except finally for from global if import in is ' +
    'lambda nonlocal not or pass raise return try while with yield'
  )
    .split(' ')
    .map((word) => [word, constant(word)]),
);
/** By their first character, the longest first. */
const OPERATORS: string[][] = [];
const SPELLINGS =
  '**= //= >>= <<= ... ** // >> << -> := == != <= >= += -= *= /= %= @= &= |= ^= + - * / % @ & | ^ ~ < > = . , : ; ! ( ) [ ] { }';
for (const operator of SPELLINGS.split(' ')) (OPERATORS[operator.charCodeAt(0)] ??= []).push(constant(operator));
const STRING_PREFIX = /^(?:[rubft]|[bft]r|r[bft])$/i;
const WIDE_NAME = /[_\p{XID_Start}]\p{XID_Continue}*/uy;
const DIGITS = '\\d(?:_?\\d)*';
const DECIMAL = `(?:${DIGITS}(?:\\.(?:${DIGITS})?)?|\\.${DIGITS})(?:e[+-]?${DIGITS})?j?`;
const NUMBER = new RegExp(`0x(?:_?[\\da-f])+|0o(?:_?[0-7])+|0b(?:_?[01])+|${DECIMAL}`, 'iy');
const MAX_BRACKETS = 100;
const TAB_WIDTH = 8;

/**
 * A property's name is the same object as the literal that spells it, so the two compare without a look at their
 * characters.
 */
function constant(text: string): string {
  return Object.keys({ [text]: true })[0];
}

const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const isLetter = (code: number): boolean => (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || code === 95;
const isQuote = (code: number): boolean => code === 34 || code === 39;

/** Python's tokens, one at a time. */
export class Scanner {
  /**
   * A keyword or operator as it is spelled, or `name`, `integer`, `float`, `newline` or `end`. A `string` is only its
   * prefix.
   */
  token = 'newline';
  start = 0;
  end = 0;
  /** The text of a name. */
  word = '';
  /** Where the last token before this one ended, line ends aside. */
  lastEnd = 0;
  /** The column at which the current logical line starts; -1 at the end. */
  indent = 0;
  /** Inside brackets, a line end is a space. */
  brackets = 0;
  readonly comments: Extent[] = [];

  constructor(readonly text: string) {}

  advance(): void {
    const { text } = this;
    const opensLine = this.token === 'newline';
    if (!opensLine) this.lastEnd = this.end;
    const at = (this.start = this.skipLayout(this.end, opensLine));
    if (at >= text.length) {
      this.indent = opensLine ? -1 : this.indent;
      return this.found(opensLine ? 'end' : 'newline', at);
    }
    if (opensLine) this.indent = this.columnOf(at);
    const code = text.charCodeAt(at);
    if (isLetter(code) || code > 127) this.readWord(at);
    else if (code === 10) this.found('newline', at + 1);
    else if (isQuote(code)) this.found('string', at);
    else if (isDigit(code) || (code === 46 && isDigit(text.charCodeAt(at + 1)))) this.readNumber(at);
    else this.readOperator(at, code);
  }

  /** Moves on if the current token is this one. */
  eat(token: string): boolean {
    if (this.token !== token) return false;
    this.advance();
    return true;
  }

  expect(token: string): void {
    if (this.token !== token) throw NOT_PLAIN;
    this.advance();
  }

  /** Goes on after text that was read in another way. */
  resumeAt(offset: number): void {
    this.found('string', offset);
    this.advance();
  }

  openBracket(): void {
    if (++this.brackets > MAX_BRACKETS) throw NOT_PLAIN;
  }

  private found(token: string, end: number): void {
    this.token = token;
    this.end = end;
  }

  private skipLayout(from: number, opensLine: boolean): number {
    const { text } = this;
    let at = from;
    while (at < text.length) {
      const code = text.charCodeAt(at);
      if (code === 32 || code === 9 || code === 12 || (code === 10 && (opensLine || this.brackets > 0))) at++;
      else if (code === 35) {
        const lineEnd = text.indexOf('\n', at);
        this.comments.push([at, (at = lineEnd < 0 ? text.length : lineEnd)]);
      } else if (code === 92 && !opensLine && text[at + 1] === '\n') this.comments.push([at, (at += 2)]);
      else break;
    }
    return at;
  }

  private columnOf(offset: number): number {
    let column = 0;
    for (let at = offset - 1; at >= 0; at--) {
      const code = this.text.charCodeAt(at);
      if (code !== 32 && code !== 9) break;
      column += code === 9 ? TAB_WIDTH : 1;
    }
    return column;
  }

  private readWord(start: number): void {
    const { text } = this;
    let end = start;
    let next = 0;
    for (; end < text.length; end++) {
      next = text.charCodeAt(end);
      if (!((next >= 97 && next <= 122) || next === 95 || (next >= 65 && next <= 90) || (next >= 48 && next <= 57)))
        break;
    }
    if (next > 127) end = this.endOf(WIDE_NAME, start);
    const word = (this.word = text.slice(start, end));
    this.found(isQuote(next) && STRING_PREFIX.test(word) ? 'string' : (KEYWORDS.get(word) ?? 'name'), end);
  }

  private readNumber(start: number): void {
    const end = this.endOf(NUMBER, start);
    if (isLetter(this.text.charCodeAt(end))) throw NOT_PLAIN;
    this.found(/^[\d_]*[.e]/i.test(this.text.slice(start, end)) ? 'float' : 'integer', end);
  }

  private readOperator(start: number, code: number): void {
    if (code === 40 || code === 91 || code === 123) this.openBracket();
    else if (code === 41 || code === 93 || code === 125) this.brackets--;
    const candidates = OPERATORS[code] ?? [];
    for (let at = 0; at < candidates.length; at++) {
      const operator = candidates[at];
      if (operator.length === 1 || this.text.startsWith(operator, start))
        return this.found(operator, start + operator.length);
    }
    throw NOT_PLAIN;
  }

  private endOf(pattern: RegExp, start: number): number {
    pattern.lastIndex = start;
    if (!pattern.test(this.text)) throw NOT_PLAIN;
    return pattern.lastIndex;
  }
}
