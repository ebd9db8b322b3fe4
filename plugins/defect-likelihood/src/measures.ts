import { appendTo, type Edit, type History, type PastCommit, sideCodeAt } from '@crg/core';
import { codeLines, countIn, tally, unmatched } from './lines.js';

const TOKEN = /\w+|[^\s\w]/g;
const BRANCH = /\b(if|elif|elsif|unless|for|while|case|switch|when|and|or)\b|&&|\|\||\s\?\s|\?\?/g;
const TEXT_HANDLING = [
  /\b(re\.\w+|RegExp|regexp\.|Pattern\.|strings\.)|[=(]\s*\/[^ /*]/gi,
  /\.(replace|split|match|test|slice|substring|indexOf|startsWith|endsWith|strip|trim)\w*\(/gi,
];
const DECLARATIONS = /\.(d\.[cm]?ts|pyi)$/;
const FIX = /\b(fix(e[sd])?|bug(fix)?|regression|revert)\b/i;
const TIDYING = [
  /^(docs?|chore|test|ci|style|build|refactor|types?)\b/i,
  /\b(typos?|docs?|docstrings?|lint\w*|tests?|comments?|format\w*|spelling|warnings?|style)\b/i,
];

/** What is known of one edit, in plain counts. */
export interface Measures {
  /** The lines of code that are new to its file, and what they hold. */
  lines: number;
  tokens: number;
  branches: number;
  handlesText: boolean;
  removedBranches: number;
  isNew: boolean;
  isFunction: boolean;
  /** It does not run as a part of the product. */
  isSideCode: boolean;
  /** How many days ago each fix to its file was made. */
  fixAges: number[];
  /** Of the whole change. */
  isFix: boolean;
  edits: number;
}

const isFix = ({ subject }: PastCommit): boolean => FIX.test(subject) && !TIDYING.some((words) => words.test(subject));

export function measure(edits: readonly Edit[], { own, earlier }: History): Measures[] {
  const fixAges = new Map<string, number[]>();
  for (const { paths, age } of earlier.filter(isFix)) for (const path of paths) appendTo(fixAges, path, age);
  const sides = edits.map((edit) => {
    const [before, after] = [codeLines(edit.before), codeLines(edit.after)];
    return { edit, added: unmatched(after, tally(before)), removed: unmatched(before, tally(after)) };
  });
  const removedByFile = new Map<string, string[]>();
  for (const { edit, removed } of sides)
    for (const line of removed) appendTo(removedByFile, edit.symbol.file_path, line);
  const tallies = new Map([...removedByFile].map(([path, lines]) => [path, tally(lines)]));
  const ofChange = { isFix: own.filter(isFix).length * 2 >= Math.max(1, own.length), edits: edits.length };
  return sides.map(({ edit: { symbol, change }, added, removed }) => {
    const fresh = unmatched(added, tallies.get(symbol.file_path) ?? new Map());
    return {
      lines: fresh.length,
      tokens: countIn(fresh, TOKEN),
      branches: countIn(fresh, BRANCH),
      handlesText: TEXT_HANDLING.some((pattern) => countIn(fresh, pattern) > 0),
      removedBranches: change === 'deleted' ? 0 : Math.max(0, countIn(removed, BRANCH) - countIn(added, BRANCH)),
      isNew: change === 'added',
      isFunction: symbol.kind === 'Function',
      isSideCode: sideCodeAt(symbol.file_path) !== undefined || DECLARATIONS.test(symbol.file_path),
      fixAges: fixAges.get(symbol.file_path) ?? [],
      ...ofChange,
    };
  });
}
