import { diffArrays } from 'diff';
import type { SymbolTexts } from '../findings.js';
import type { Landscape } from '../material.js';
import { clip } from '../output/text.js';
import type { SourceRow } from './page-data.js';

const CONTEXT_LINES = 2;
const LINE_LENGTH = 200;
const DIFF_ROWS = 300;
/** Past this many differing lines, all of a symbol counts as replaced. */
const MAX_EDITS = 1000;

export type Excerpt = (path: string, line: number) => SourceRow[];

export function excerpts({ textOf }: Landscape): Excerpt {
  const files = new Map<string, string[]>();
  return (path, marked) => {
    if (!files.has(path)) files.set(path, textOf(path)?.split('\n') ?? []);
    const first = Math.max(1, marked - CONTEXT_LINES);
    const lines = files.get(path)!.slice(first - 1, marked + CONTEXT_LINES);
    return lines.map((text, at) => ({
      line: first + at,
      text: clip(text, LINE_LENGTH),
      mark: first + at === marked ? 'marked' : undefined,
    }));
  };
}

/** The lines that differ, with a few around them. Indentation counts, since in some languages it is the edit. */
export function diffRows({ before, after }: SymbolTexts): SourceRow[] {
  const parts = diffArrays(before, after, {
    comparator: (a, b) => a.text.trimEnd() === b.text.trimEnd(),
    maxEditLength: MAX_EDITS,
  }) ?? [
    { value: before, added: false, removed: true },
    { value: after, added: true, removed: false },
  ];
  const all = parts.flatMap(({ value, added, removed }) =>
    value.map(({ line, text }): SourceRow => ({
      line,
      text: clip(text, LINE_LENGTH),
      mark: added ? 'added' : removed ? 'removed' : undefined,
    })),
  );
  const isNear = all.map((_, at) =>
    all.slice(Math.max(0, at - CONTEXT_LINES), at + CONTEXT_LINES + 1).some(({ mark }) => mark),
  );
  const first = isNear.indexOf(true);
  const rows = all.flatMap((row, at): SourceRow[] =>
    !isNear[at] ? [] : at === first || isNear[at - 1] ? [row] : [{ text: '…', mark: 'gap' }, row],
  );
  if (rows.length <= DIFF_ROWS) return rows;
  return [...rows.slice(0, DIFF_ROWS), { text: `… and ${rows.length - DIFF_ROWS} more lines`, mark: 'gap' }];
}
