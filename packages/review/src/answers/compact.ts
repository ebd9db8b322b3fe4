import { appendTo, counted } from '@crg/core';
import { clip, greatest, loadTokenizer } from '@crg/reports';
import type { Question } from '../questions/question.js';
import { entryOf, type Digest, type Entry } from './entries.js';
import type { Unresolved } from './lookup.js';

/** With its quotes and comma, a line then takes at most 40. */
const LINE_TOKENS = 38;
const LINE_NUMBERS = 5;

interface Answer {
  status: string;
  summary: unknown;
  warnings?: string[];
  truncated?: boolean;
}

function foldingTests(entries: readonly Entry[]): Entry[] {
  const byFile = new Map<string, Entry[]>();
  for (const entry of entries) if (entry.isTest) appendTo(byFile, entry.file, entry);
  const folded = [...byFile].map(([file, tests]) =>
    tests.length === 1
      ? { ...tests[0], note: 'test' }
      : { name: '', file, lines: tests[0].lines.slice(0, 1), note: `${counted(tests.length, 'place')} in tests` },
  );
  return [...entries.filter(({ isTest }) => !isTest), ...folded];
}

function spell({ name, file, lines, note }: Entry): string {
  const numbers = lines.slice(0, LINE_NUMBERS).join() + (lines.length > LINE_NUMBERS ? ',…' : '');
  return [name, numbers ? `${file}:${numbers}` : file, note && `(${note})`].filter(Boolean).join(' ');
}

/** The note gives way first, then the name, and last the start of the path. */
function shortened(entry: Entry, fits: (line: string) => boolean): string {
  const { name, file, note = '' } = entry;
  const ways: [longest: number, form: (length: number) => Entry][] = [
    [note.length, (length) => ({ ...entry, note: length > 3 ? clip(note, length) : '' })],
    [name.length, (length) => ({ ...entry, note: '', name: length > 3 ? clip(name, length) : '' })],
    [file.length, (length) => ({ name: '', lines: entry.lines, file: `…${file.slice(file.length - length)}` })],
  ];
  for (const [longest, form] of ways) {
    const length = greatest(0, longest, (tried) => fits(spell(form(tried))));
    if (length !== undefined) return spell(form(length));
  }
  return '…';
}

const candidatesOf = ({ candidates, candidate_count: total }: Unresolved): Digest => ({
  lists: {
    // The line starts with what to ask for next.
    candidates: { entries: candidates.map((node) => entryOf(node, { isTest: false })), total },
  },
  keys: total > 0 ? { hint: 'Ask again with path::name.' } : {},
});

/** A result under `detail_level: compact`. A question without a digest of its own gives its lines of text. */
export async function compactAnswer(question: Question, result: unknown): Promise<object> {
  const { status, summary, warnings = [], truncated } = result as Answer;
  const tokenizer = await loadTokenizer();
  const fits = (line: string): boolean => tokenizer.fits(JSON.stringify(line).slice(1, -1), LINE_TOKENS);
  const isUnresolved = status !== 'ok' && 'candidates' in (result as object);
  const digest = isUnresolved ? candidatesOf(result as Unresolved) : question.compact?.(result);
  if (!digest) {
    const lines = question.text?.(result).filter((line) => line && line !== summary);
    const results = lines?.map((line) => shortened({ name: line.trim(), file: '', lines: [] }, fits));
    return results
      ? { status, summary, results, ...(truncated && { truncated }) }
      : (question.minimal?.(result) ?? (result as object));
  }
  const lists = Object.entries(digest.lists).flatMap(([key, { entries, total }]) => [
    [key, foldingTests(entries).map((entry) => shortened(entry, fits))],
    ...(total > entries.length
      ? [
          [`${key}_total`, total],
          ['truncated', true],
        ]
      : []),
  ]);
  return {
    status,
    summary,
    ...Object.fromEntries(lists),
    ...digest.keys,
    ...(warnings.length > 0 ? { warnings } : {}),
  };
}
