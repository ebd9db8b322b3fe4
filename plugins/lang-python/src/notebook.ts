import type { FileFacts, Parser } from '@crg/core';
import { visit } from 'jsonc-parser';

interface Cell {
  type?: unknown;
  /** Each line of its source, with the line of the notebook that holds it. */
  lines: { text: string; line: number }[];
}

/** The cell magics whose cells are still Python. */
const PYTHON_MAGIC = /^%%(time|timeit|capture|prun|debug|px)\b/;
const LINE_MAGIC =
  /^(\s*(?:[\w, ]+=\s*)?)([%!]\S.*|! .*|\??\??[\w.]+\?\??\s*|\?\??[\w.]+\s*|(?:pip|conda) install .*|(?:cd|ls|cat) +[\w~.][\w~./-]*\s*)$/;
const TIMED = /^(\s*)%(?:time|timeit|prun)\s+(?:-[a-z] ?\d*\s+)*/;

/** The code cells, or undefined for what is no notebook of Python. */
function cellsIn(text: string): Cell[] | undefined {
  const cells: Cell[] = [];
  let isPython = true;
  visit(text, {
    onError: () => (isPython = false),
    onLiteralValue(value: unknown, _offset, _length, line, _column, pathOf) {
      const [top, index, key] = pathOf();
      if (top === 'metadata' && ['kernelspec.language', 'language_info.name'].includes(`${index}.${key}`))
        isPython &&= /^python/i.test(String(value));
      if (top === 'worksheets') isPython = false;
      if (top !== 'cells' || typeof index !== 'number') return;
      const cell = (cells[index] ??= { lines: [] });
      if (key === 'cell_type') cell.type = value;
      if (key !== 'source' || typeof value !== 'string') return;
      // An item of the list need not end with its line.
      const [first, ...others] = value.split(/\r\n?|\n/);
      const open = cell.lines.pop();
      cell.lines.push({ text: (open?.text ?? '') + first, line: open?.text ? open.line : line + 1 });
      for (const other of others) cell.lines.push({ text: other, line: line + 1 });
    },
  });
  return isPython ? cells.filter(({ type }) => type === 'code') : undefined;
}

/** What only IPython can read becomes a text in a tuple, so that an edit to it is still a change. */
function asPython({ lines }: Cell): string[] {
  const quoted = (code: string): string => `(${JSON.stringify(code.trim())},)`;
  const first = lines.find(({ text }) => text.trim())?.text ?? '';
  if (first.startsWith('%%') && !PYTHON_MAGIC.test(first)) return lines.map(({ text }) => text.trim() && quoted(text));
  let [depth, continues, isInText] = [0, false, false];
  return lines.map(({ text }) => {
    const magic = depth > 0 || isInText ? null : LINE_MAGIC.exec(text.replace(TIMED, '$1'));
    const code = continues ? `#${text}` : magic ? magic[1] + quoted(magic[2]) : text.replace(TIMED, '$1');
    continues = (continues || magic !== null) && text.endsWith('\\');
    const bare = code.replace(/"""|'''/g, '\0').replace(/"(?:\\.|[^"\\\0])*"|'(?:\\.|[^'\\\0])*'|#[^\0]*/g, '');
    for (const sign of bare) {
      if (sign === '\0') isInText = !isInText;
      else if (!isInText) depth += Number('([{'.includes(sign)) - Number(')]}'.includes(sign));
    }
    return code;
  });
}

function withLines(facts: FileFacts, lineOf: (line: number) => number, lastLine: number): FileFacts {
  const moved = (key: string, value: unknown): unknown =>
    key === 'line' || key === 'lastLine' ? lineOf(value as number) : value;
  return {
    ...facts,
    symbols: facts.symbols.map((symbol, id) => ({
      ...symbol,
      lineStart: id ? lineOf(symbol.lineStart) : 1,
      lineEnd: id ? lineOf(symbol.lineEnd) : lastLine,
    })),
    sites: facts.sites.map(([role, expression, source, line]) => [role, expression, source, lineOf(line)]),
    errorLines: [...new Set(facts.errorLines.map(lineOf))],
    transcript: facts.transcript && (JSON.parse(JSON.stringify(facts.transcript), moved) as FileFacts['transcript']),
  };
}

/** Reads a notebook's code cells as one Python file. Lines are those of the notebook's JSON. */
export const withNotebooks = (python: Parser): Parser => ({
  parse(path, text, cues) {
    if (!/\.ipynb$/i.test(path)) return python.parse(path, text, cues);
    const cells = cellsIn(text);
    const lastLine = text.trimEnd().split('\n').length;
    if (!cells)
      return { ...withLines(python.parse(path, JSON.stringify([text]), cues), () => 1, lastLine), errorLines: [1] };
    const lines = cells.flatMap((cell) => cell.lines);
    const facts = python.parse(path, `${cells.flatMap(asPython).join('\n')}\n`, cues);
    return withLines(facts, (line) => (lines[line - 1] ?? lines.at(-1))?.line ?? 1, lastLine);
  },
});
