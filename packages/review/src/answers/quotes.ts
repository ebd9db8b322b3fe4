import { clip } from '@crg/reports';
import type { Inquiry } from '../repository/inquiry.js';

const QUOTE_LENGTH = 160;
const QUOTE_LINES = 4;
const ANNOTATION = /^\s*@[A-Z]\w*(\(.*\))?\s*$/;

const isOpen = (code: string): boolean => code.split('(').length > code.split(')').length;

/** Quotes a line, and the next ones while a bracket is open or an annotation awaits its declaration. */
export function quoter({ snapshot }: Inquiry): (path: string, line: number) => string {
  const files = new Map<string, string[]>();
  return (path, line) => {
    if (!files.has(path)) files.set(path, (snapshot.textOf(path) ?? '').split('\n'));
    let quote = '';
    for (const text of files.get(path)!.slice(line - 1, line - 1 + QUOTE_LINES)) {
      quote = `${quote} ${text.trim().slice(0, QUOTE_LENGTH + 1)}`.trim();
      if (!isOpen(quote) && !ANNOTATION.test(text)) break;
    }
    return clip(isOpen(quote) ? `${quote} …` : quote, QUOTE_LENGTH);
  };
}
