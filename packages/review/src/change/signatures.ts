import { clip } from '@crg/reports';
import { linesOf } from '../answers/records.js';

const MAX_LINES = 60;
const MAX_SOURCE = 10_000;
const MAX_LENGTH = 300;
export const TOKEN = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\/\*[^]*?\*\/|(?:\/\/|#\s).*|=>|[\w$]+|[^]/g;

/** A declaration up to its body, on one line. It is read from the text, so it serves every language. */
export function signatureIn(
  text: string | undefined,
  symbol: { name: string; lineStart: number; lineEnd: number },
): string {
  const source = linesOf(text, symbol.lineStart, Math.min(symbol.lineEnd, symbol.lineStart + MAX_LINES))
    .join('\n')
    .slice(0, MAX_SOURCE);
  let [signature, depth, isNamed] = ['', 0, false];
  for (const { 0: token, index } of source.matchAll(TOKEN)) {
    if (/^(\/[/*]|#\s)/.test(token)) continue;
    const ends = /^(\{|=>|;)$/.test(token) && !/[:|&<,]\s*$/.test(signature);
    const breaks =
      token === '\n' &&
      !/[,|&]\s*$/.test(signature) &&
      !/^\s*(extends|implements|throws|where|->|:)/.test(source.slice(index));
    if (depth === 0 && isNamed && (ends || breaks)) break;
    isNamed ||= depth === 0 && (token === symbol.name || token === '(') && !/@[\w.]*$/.test(signature);
    if ('([{'.includes(token)) depth++;
    else if (')]}'.includes(token)) depth--;
    signature += token;
  }
  return clip(
    signature
      .replace(/\s+/g, ' ')
      .replace(/([([]) /g, '$1')
      .replace(/,? ([)\]])/g, '$1')
      .replace(/:? *$/, '')
      .trim(),
    MAX_LENGTH,
  );
}
