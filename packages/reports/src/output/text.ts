import { counted } from '@crg/core';
import type { UnanalysedFile } from '../findings.js';

/** Control characters, and the marks that reorder text. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** One line that a terminal shows as it is, whatever names and source it holds. */
export const printable = (line: string): string => line.replace(/\t/g, ' ').replace(UNPRINTABLE, escaped);

/** JSON that is safe on a terminal. */
export const toJson = (value: unknown, indent?: number): string =>
  JSON.stringify(value, undefined, indent).replace(/[\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g, escaped);

export const clip = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…` : text;

export const numbered = (lines: readonly string[]): string[] => lines.map((line, index) => `  ${index + 1}. ${line}`);

export const more = (total: number, shown: number): string[] =>
  total > shown ? [`  … and ${total - shown} more`] : [];

/** A titled, indented list, or nothing if it is empty. */
export function section(title: string, lines: readonly string[], total = lines.length, limit = 20): string[] {
  const shown = lines.slice(0, limit);
  return total === 0 ? [] : ['', `${title}:`, ...shown.map((line) => `  ${line}`), ...more(total, shown.length)];
}

interface Caveats {
  unanalysed_files: UnanalysedFile[];
  unanalysed_files_total: number;
  warnings: string[];
}

export function caveatLines({ unanalysed_files: files, unanalysed_files_total: total, warnings }: Caveats): string[] {
  return [
    ...section('Warnings', warnings),
    ...section(
      'Not analysed',
      files.map(({ file_path, reason }) => `${file_path}: ${reason}`),
      total,
      10,
    ),
  ];
}

export const notAnalysed = (count: number): string => (count > 0 ? ` ${counted(count, 'file')} not analysed.` : '');

/** A word of a POSIX shell command that means exactly this text. */
export function shellWord(text: string): string {
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`)}'`;
}
