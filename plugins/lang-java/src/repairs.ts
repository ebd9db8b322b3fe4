import { asName, blank, type Repair } from '@crg/tree-sitter';

const ANNOTATION = String.raw`@[\w.]+(?:\([^()]*\))?\s*`;

/** Valid Java that the grammar lacks. */
export const repairs: Repair[] = [
  [/\bimport\s+module\s+[\w.]+\s*;/g, blank],
  // A record pattern with a qualified name, which becomes one name. `expressions.ts` takes it apart again.
  [
    /(?<=\b(?:instanceof|case)\s)(?:[^;:{}"=&|?-]*\))/g,
    (pattern) => pattern.replace(/\b[A-Za-z][\w.]*\.[A-Z]\w*(?=(?:<[^()]*>)?\()/g, asName),
  ],
  [/(?<=\bcase\s+)final\b/g, blank],
  // Of several unnamed patterns in one case, the last is enough.
  [/(?<=\bcase\s+)(?:[\w.<>?]+(?:\s+_|\([^;:{}-]*?\)),\s*)+(?=[\w.<>?]+(?:\s+_|\())/g, blank],
  // A constructor's call of another, after other statements.
  [/(?<=[;}]\s*)(?:super|this)(?=\s*\()/g, asName],
  [new RegExp(String.raw`(?:${ANNOTATION})+(?=\.\.\.)`, 'g'), blank],
  [/(?<=\d)_{2,}(?=\d)/g, (run) => '0'.repeat(run.length)],
];

const LITERAL = /"""(?:\\[^]|[^\\])*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|\/\/.*|\/\*[^]*?\*\//g;

/** The grammar may take a line of a text block for a comment. */
export const disguise = (text: string): string =>
  text.includes('"""')
    ? text.replace(LITERAL, (literal) => (literal.startsWith('"""') ? literal.replaceAll('/', '_') : literal))
    : text;
