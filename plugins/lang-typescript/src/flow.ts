import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { blank } from './syntax/trees.js';

type RemoveTypes = (source: string, options: { all: boolean }) => { toString(): string };

let removeTypes: RemoveTypes | undefined;

/** Flow may pad a line with more spaces than it took out. */
const fitted = (line: string, length: number): string =>
  line.length > length
    ? line.replace(new RegExp(` {${line.length - length}}(?= (?:\\S|$))(?<=\\S +|^ +(?= $))`), '')
    : line;

/**
 * JavaScript with its Flow annotations blanked, or undefined if it is no valid Flow either. Flow's own parser is large,
 * so the build keeps it beside the grammars, and it loads on first use.
 */
export function withoutFlow(text: string): string | undefined {
  removeTypes ??= createRequire(import.meta.url)(
    fileURLToPath(new URL('../grammars/flow.cjs', import.meta.url)),
  ) as RemoveTypes;
  try {
    const lines = text.split('\n');
    return removeTypes(text, { all: true })
      .toString()
      .split('\n')
      .map((line, at) => fitted(line, lines[at]?.length ?? 0))
      .join('\n')
      .replace(/(?<=^(?:export (?:default )?)?)component(?= \w+\s*\()/gm, 'function ')
      .replace(/renders\b(?<=\)\s*renders)[^{\n]*(?=\{)|(?<=\benum \w+ )of \w+/g, blank);
  } catch {
    return undefined;
  }
}
