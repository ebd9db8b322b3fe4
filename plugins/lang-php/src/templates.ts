import type { SyntaxNode } from '@crg/tree-sitter';
import type { PhpExtractor } from './extractor.js';

export const isTemplate = (path: string): boolean => path.endsWith('.blade.php');

/** A comment, or what opens code: an echo, a block, a directive's arguments, or an attribute that is bound. */
const OPENING = /\{\{--|(?<!@)\{\{|\{!!|(?<![@\w])@(?:verbatim\b|\w+[ \t]?\(|php\b)|(?<=<x-[^<>]{0,400})\s:[\w-]+="/g;
const CLOSINGS = new Map([
  ['{{--', '--}}'],
  ['@verbatim', '@endverbatim'],
  ['{{', '}}'],
  ['{!!', '!!}'],
  ['@php', '@endphp'],
]);
const BRACKET = /[()]|'[^'\n]*'|"[^"\n]*"/g;

function closingBracket(text: string, start: number): number {
  BRACKET.lastIndex = start;
  for (let depth = 1, match = BRACKET.exec(text); match; match = BRACKET.exec(text)) {
    depth += match[0] === '(' ? 1 : match[0] === ')' ? -1 : 0;
    if (depth === 0) return match.index;
  }
  return -1;
}

/** Reads the code in a Blade template, all of which is mere text to PHP's grammar. */
export function readTemplate(x: PhpExtractor): void {
  const { text } = x.facts;
  OPENING.lastIndex = 0;
  for (let match = OPENING.exec(text); match; match = OPENING.exec(text)) {
    const [opening, start] = [match[0], OPENING.lastIndex];
    const end = opening.endsWith('(') ? closingBracket(text, start) : text.indexOf(CLOSINGS.get(opening) ?? '"', start);
    if (end < 0) return;
    OPENING.lastIndex = end;
    if (opening === '{{--' || opening === '@verbatim') continue;
    const [before, after] =
      opening === '@php' ? ['', ';'] : /^@(foreach|forelse)/.test(opening) ? ['foreach (', ');'] : ['[', '];'];
    const visit = (node: SyntaxNode): void => {
      if (node.start >= start && node.end <= end) x.visit(node);
      else node.children.forEach(visit);
    };
    x.reader.readFragment(text, start, [`<?php ${before}`, text.slice(start, end), after]).root.children.forEach(visit);
  }
}
