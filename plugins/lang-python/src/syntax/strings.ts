import { SyntaxNode } from '@crg/tree-sitter';
import { valueList } from './expressions.js';
import { as, type Reader } from './reader.js';
import { NOT_PLAIN } from './scanner.js';

const NAMED_CHARACTER = /\\N\{[^}\n]+\}/y;
const CONVERSION = /![a-z]/y;

function skip(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

/** `{value!r:>{width}}`, from its opening brace. */
function interpolation(r: Reader, type: string, start: number): SyntaxNode {
  const { text, brackets } = r;
  r.openBracket();
  r.resumeAt(start + 1);
  const children = [as('expression', valueList(r))];
  r.eat('=');
  let at = skip(CONVERSION, text, r.start);
  if (at > r.start) children.push(new SyntaxNode('type_conversion', 'type_conversion', r.start, at, text));
  if (text[at] === ':') {
    const specifier = new SyntaxNode('format_specifier', 'format_specifier', at, at, text);
    while (text[at] !== '}') {
      if (at >= text.length || text[at] === '\n') throw NOT_PLAIN;
      if (text[at] === '{') specifier.add(interpolation(r, 'format_expression', at));
      at = text[at] === '{' ? specifier.last!.end : at + 1;
    }
    specifier.end = at;
    children.push(specifier);
  }
  if (text[at] !== '}') throw NOT_PLAIN;
  r.brackets = brackets;
  return new SyntaxNode(type, null, start, at + 1, text, children);
}

function string(r: Reader): SyntaxNode {
  const { text, start, end: quoteAt } = r;
  const quote = text.charCodeAt(quoteAt);
  const isLong = text.charCodeAt(quoteAt + 1) === quote && text.charCodeAt(quoteAt + 2) === quote;
  const interpolates = quoteAt > start && /[ft]/i.test(r.word);
  const node = new SyntaxNode('string', null, start, start, text);
  let at = quoteAt + (isLong ? 3 : 1);
  let contentStart = at;
  for (;;) {
    if (at >= text.length) throw NOT_PLAIN;
    const code = text.charCodeAt(at);
    if (code === quote) {
      if (!isLong || (text.charCodeAt(at + 1) === quote && text.charCodeAt(at + 2) === quote)) break;
      at++;
    } else if (code === 92)
      at = afterEscape(text, at, interpolates, interpolates && /r/i.test(text.slice(start, quoteAt)));
    else if (code === 10 && !isLong) throw NOT_PLAIN;
    else if (!interpolates || (code !== 123 && code !== 125)) at++;
    else if (text.charCodeAt(at + 1) === code) at += 2;
    else {
      if (code === 125) throw NOT_PLAIN;
      if (at > contentStart) node.add(new SyntaxNode('string_content', null, contentStart, at, text));
      node.add(interpolation(r, 'interpolation', at));
      contentStart = at = node.last!.end;
    }
  }
  if (at > contentStart) node.add(new SyntaxNode('string_content', null, contentStart, at, text));
  node.end = at + (isLong ? 3 : 1);
  r.strings.push([start, node.end]);
  r.resumeAt(node.end);
  return node;
}

/** A backslash does not escape a brace, but the braces of `\N{…}` open no interpolation. */
function afterEscape(text: string, at: number, interpolates: boolean, isRaw: boolean): number {
  if (!interpolates) return at + 2;
  if (text[at + 1] === '{' || text[at + 1] === '}') return at + 1;
  return Math.max(at + 2, isRaw ? at : skip(NAMED_CHARACTER, text, at));
}

/** One literal, or several in a row. */
export function strings(r: Reader): SyntaxNode {
  const first = string(r);
  if (r.token !== 'string') return first;
  const parts = [first];
  while (r.token === 'string') parts.push(string(r));
  return r.node('concatenated_string', first.start, parts);
}
