import { blank } from './recovery.js';

/** Where an `#if`, each `#elif` and `#else`, and the `#endif` stand. */
type Group = (readonly [start: number, end: number])[];

const DIRECTIVE = /^[ \t]*#[ \t]*(if|el|endif)(?:.*\\\n)*.*/gm;
const NO_CODE = /\/\*[^]*?\*\/|\/\/.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|^[ \t]*#(?:.*\\\n)*.*/gm;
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

/** Keeps only the first branch of each `#if` that cuts through a statement or declaration. Offsets stay as they are. */
export function flattenConditionals(text: string): string {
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
    const isCut =
      /([(,=\]]|=>|\belse)$/.test(before) ||
      /^\s*else\b/.test(result.slice(end, end + CONTEXT_LENGTH)) ||
      /^\s*(=>|;|:)/.test(branches[0]);
    if (!isCut && branches.every(isWhole)) continue;
    const kept = directives.length > 2 && /if\s+(0|false)\b/.test(result.slice(...directives[0])) ? 1 : 0;
    erase(start, directives[kept][1]);
    erase(directives[kept + 1][0], end);
  }
  return result;
}
