import { blank } from './recovery.js';
import type { Repair } from './tree-reader.js';

/** Where an `#if`, each `#elif` and `#else`, and the `#endif` stand. */
type Group = (readonly [start: number, end: number])[];

/** It ends before a comment that goes on in the next line. */
const DIRECTIVE = /^[ \t]*#[ \t]*(if|el|endif)(?:\\\n|(?!\/\*(?!.*\*\/)).)*/gm;
const NO_CODE = /\/\*[^]*?\*\/|\/\/.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|^[ \t]*#(?:.*\\\n)*.*/gm;
const SENTENCE = /^(?:[A-Za-z']+[:,.]? ){9}/;
const CONTEXT_LENGTH = 400;

const codeIn = (text: string): string => text.replace(NO_CODE, '').trim();

/** Whether a branch holds whole statements or declarations, as a grammar needs it to. */
function isWhole(branch: string): boolean {
  const code = codeIn(branch);
  return (
    code.split(/[({]/).length === code.split(/[)}]/).length &&
    /(^|[;}])$/.test(code) &&
    !/^(else\b|[^\w[{~*(])/.test(code)
  );
}

/** A branch that no build compiles: its condition is false, or it starts with a sentence. */
const isOff = (directive: string, branch: string): boolean =>
  /if\s+(0|false)\b/.test(directive) || (!/ifndef/.test(directive) && SENTENCE.test(codeIn(branch)));

/** Keeps one branch of each `#if` that `needsIt`, and none of its directives. Offsets stay as they are. */
function flatten(text: string, needsIt: (before: string, branches: string[], after: string) => boolean): string {
  const open: Group[] = [];
  let result = text;
  const erase = (start: number, end: number): void => {
    result = result.slice(0, start) + blank(result.slice(start, end)) + result.slice(end);
  };
  for (const { 0: line, 1: word, index } of text.matchAll(DIRECTIVE)) {
    if (word === 'if') open.push([]);
    open.at(-1)?.push([index, index + line.length]);
    const directives = word === 'endif' ? open.pop() : undefined;
    if (!directives) continue;
    const [[start], [, end]] = [directives[0], directives.at(-1)!];
    const branches = directives.slice(1).map(([next], i) => result.slice(directives[i][1], next));
    const before = codeIn(result.slice(Math.max(0, start - CONTEXT_LENGTH), start));
    if (!needsIt(before, branches, result.slice(end, end + CONTEXT_LENGTH))) continue;
    const kept = isOff(result.slice(...directives[0]), branches[0]) ? 1 : 0;
    erase(start, directives[kept][1]);
    if (kept < branches.length) erase(directives[kept + 1][0], end);
  }
  return result;
}

/** Keeps only the first branch of each `#if` that cuts through a statement or declaration. Offsets stay as they are. */
export const flattenConditionals = (text: string): string =>
  flatten(
    text,
    (before, branches, after) =>
      /([(,=\]]|=>|\belse)$/.test(before) ||
      /^\s*else\b/.test(after) ||
      /^\s*(=>|;|:)/.test(branches[0]) ||
      !branches.every(isWhole),
  );

/** Where that was not enough, an `#if` stays only if it has alternatives, and stands between whole statements. */
export const conditionalsRepair: Repair = [
  /[^]+/g,
  (code) =>
    flatten(
      code,
      (before, branches, after) =>
        branches.length === 1 ||
        /[^;{}]$/.test(before) ||
        [...branches, after].some((next) => /^\s*((else|catch|finally|case)\b|[gs]et\s*(=>|[;{]))/.test(next)),
    ),
];
