// The model reads text and not syntax trees, so that it serves every language, a plugin's too.

const DOCSTRING = /("""|''')[^]*?\1/g;
const COMMENT = /^(\/\/|\/\*|\*(\s|\/|$)|#(?![\w[]))/;
const IMPORT = /^(import\b|from\b.*\bimport\b|use\b|using [\w.]+;|package\b|export .*\bfrom\b|#include\b)/;
const PUNCTUATION = /^[\s{}()[\];,]*$/;

/** The lines that hold code, trimmed. */
export function codeLines(lines: readonly string[]): string[] {
  const startsLine = (text: string, at: number): boolean => /(^|\n)\s*r?$/.test(text.slice(Math.max(0, at - 40), at));
  return lines
    .join('\n')
    .replace(DOCSTRING, (string, _quote, at: number, text: string) => (startsLine(text, at) ? '' : string))
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => !PUNCTUATION.test(line) && !COMMENT.test(line) && !IMPORT.test(line));
}

/** Equal for two lines that a formatter would make of each other. */
const essenceOf = (line: string): string => line.replace(/[\s;,]/g, '').replaceAll("'", '"');

/** How often each line occurs. */
export function tally(lines: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const essence of lines.map(essenceOf)) counts.set(essence, (counts.get(essence) ?? 0) + 1);
  return counts;
}

/** The lines that have no match among the others. Order does not count, so a line that only moved has one. */
export function unmatched(lines: readonly string[], others: ReadonlyMap<string, number>): string[] {
  const used = new Map<string, number>();
  return lines.filter((line) => {
    const essence = essenceOf(line);
    used.set(essence, (used.get(essence) ?? 0) + 1);
    return used.get(essence)! > (others.get(essence) ?? 0);
  });
}

export const countIn = (lines: readonly string[], pattern: RegExp): number =>
  lines.join('\n').match(pattern)?.length ?? 0;
