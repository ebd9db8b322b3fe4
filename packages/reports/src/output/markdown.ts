import { clip, printable } from './text.js';

const fenceFor = (text: string, least: number): string =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));

/** A code span, inside which nothing is markup, a link or a mention. */
export function code(text: string): string {
  const line = printable(text);
  const [fence, pad] = [fenceFor(line, 1), line.includes('`') || line.trim() === '' ? ' ' : ''];
  return `${fence}${pad}${line}${pad}${fence}`;
}

const PLAIN_WORD = /^\(?[\p{L}\p{N}'+-]*(\d\.\d+)?[),.:;]*$/u;

/**
 * A sentence that may hold names. Each run of words that could mean something to Markdown or to a forge becomes a code
 * span.
 */
export function prose(text: string): string {
  const runs: { isPlain: boolean; words: string[] }[] = [];
  for (const word of printable(text).split(' ')) {
    const isPlain = PLAIN_WORD.test(word);
    if (runs.at(-1)?.isPlain === isPlain) runs.at(-1)!.words.push(word);
    else runs.push({ isPlain, words: [word] });
  }
  return runs.map(({ isPlain, words }) => (isPlain ? words.join(' ') : code(words.join(' ')))).join(' ');
}

export function codeBlock(language: string, lines: readonly string[]): string[] {
  const fence = fenceFor(lines.join('\n'), 3);
  return [`${fence}${language}`, ...lines.map(printable), fence];
}

/** An underscore inside a word is no markup. */
const NOT_PLAIN = /[^\p{L}\p{N}._]|(?<![a-z\d])_|_(?![a-z\d])/giu;

/** A quoted Mermaid label, with an entity code for each character that could be syntax. */
export const mermaidLabel = (text: string): string =>
  `"${clip(printable(text), 40).replace(NOT_PLAIN, (character) => `#${character.codePointAt(0)};`)}"`;
