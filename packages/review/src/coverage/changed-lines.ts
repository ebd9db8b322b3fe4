import type { Change, ChangedSymbol } from '../change/change.js';
import type { Inquiry } from '../repository/inquiry.js';
import type { Coverage } from './coverage.js';

/** What a report says of a symbol's changed lines. */
export interface SymbolCoverage {
  didRun: boolean;
  uncovered: number[];
}

/** Past this many differing lines, all of a file counts as changed. */
const MAX_EDITS = 5000;
/** These run when a function is defined, whether or not it is ever called. */
const HEADER = /^\s*(@|(async\s+)?def\s)/;

async function changedLines(before: readonly string[], after: readonly string[]): Promise<(line: number) => boolean> {
  const { diffArrays } = await import('diff');
  const trimmed = (lines: readonly string[]): string[] => lines.map((line) => line.trim());
  const parts = diffArrays(trimmed(before), trimmed(after), { maxEditLength: MAX_EDITS });
  const isAdded = parts?.flatMap(({ added, removed, value }) => (removed ? [] : value.map(() => added)));
  return (line) => isAdded?.[line - 1] ?? true;
}

/** A symbol that the report has no line for is left to the graph. */
export async function coverageBySymbol(
  { snapshot }: Inquiry,
  change: Change,
  { files }: Coverage,
): Promise<Map<ChangedSymbol, SymbolCoverage>> {
  const found = new Map<ChangedSymbol, SymbolCoverage>();
  for (const { path } of change.files) {
    const ran = files.get(path);
    const text = ran && snapshot.textOf(path)?.split('\n');
    if (!ran || !text) continue;
    const isChanged = await changedLines(
      change.comparison.textOf(change.renames.get(path) ?? path)?.split('\n') ?? [],
      text,
    );
    for (const symbol of change.symbols) {
      const { node, graph } = symbol;
      if (node.file_path !== path || symbol.change === 'deleted' || node.is_test) continue;
      const inner = graph.childrenOf(node);
      const isIn = (line: number, { line_start, line_end } = node): boolean => line >= line_start && line <= line_end;
      const own = [...ran.keys()].filter((line) => isIn(line) && !inner.some((child) => isIn(line, child)));
      const body = own.filter(
        (line) => node.kind !== 'Function' || (line > node.line_start && !HEADER.test(text[line - 1] ?? '')),
      );
      // An edit that only removes code, or lies within a longer statement, is judged by the whole body.
      const lines = [body.filter(isChanged), body, own].find(({ length }) => length > 0);
      const uncovered = lines?.filter((line) => !ran.get(line)).sort((a, b) => a - b);
      if (lines && uncovered) found.set(symbol, { didRun: uncovered.length < lines.length, uncovered });
    }
  }
  return found;
}
