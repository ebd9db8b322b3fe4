import type { SyntaxNode } from './syntax-node.js';
import type { Extent, Grammar, Repair, SyntaxTree, TreeReader } from './tree-reader.js';

const DECLARATION = /^(function|method|constructor|class|struct|interface)(_declaration|_definition|_item)?$/;

export const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

/** An ordinary name of the same length. */
export const asName = (text: string): string => '_'.repeat(text.length);

function blankOut(text: string, extents: readonly Extent[], replace: (part: string) => string): string {
  let result = '';
  for (const [start, end] of extents.toSorted((a, b) => a[0] - b[0])) {
    if (start >= result.length) result += text.slice(result.length, start) + replace(text.slice(start, end));
  }
  return result + text.slice(result.length);
}

/** A line with the deeper lines after it, and the line that closes them. */
interface Paragraph {
  start: number;
  end: number;
  indent: number;
  /** Brackets opened less brackets closed, outside the paragraphs in it. */
  balance: number;
}

/** The innermost paragraphs whose brackets do not pair up. */
function unbalancedParagraphs(code: string): Extent[] {
  const found: Extent[] = [];
  const open: Paragraph[] = [];
  const close = (): void => {
    const { start, end, balance } = open.pop()!;
    if (open.length > 0) open.at(-1)!.end = end;
    if (balance !== 0) found.push([start, end]);
  };
  for (const { 0: line, index } of code.matchAll(/\S.*/g)) {
    const indent = index - code.lastIndexOf('\n', index) - 1;
    const continues = /^[)\]}{]/.test(line);
    while (open.length > 0 && open.at(-1)!.indent >= indent + (continues ? 1 : 0)) close();
    if (open.at(-1)?.indent !== indent) open.push({ start: index, end: index, indent, balance: 0 });
    const paragraph = open.at(-1)!;
    paragraph.end = index + line.trimEnd().length;
    paragraph.balance += line.replace(/[^([{]/g, '').length - line.replace(/[^)\]}]/g, '').length;
  }
  while (open.length > 0) close();
  return found;
}

function countDeclarations(root: SyntaxNode): number {
  let count = 0;
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (DECLARATION.test(node.type)) count++;
    for (const child of node.children) pending.push(child);
  }
  return count;
}

const codeOf = (text: string, { comments, strings }: SyntaxTree): string =>
  blankOut(
    blankOut(text, comments, blank),
    strings,
    (literal) => `"${asName(literal)}`.slice(0, literal.length - 1) + '"',
  );

/** What is kept at each end of a long comment or gap. A pattern that looks behind goes through it at each character. */
const GAP_END = 100;

const middlesOfGaps = (code: string): Extent[] =>
  [...code.matchAll(/\s{8,}/g)]
    .map(({ 0: gap, index }): Extent => [index + GAP_END, index + gap.length - GAP_END])
    .filter(([start, end]) => start < end);

/** The text with the characters that the repairs change in its code. */
function repaired(text: string, code: string, repairs: readonly Repair[]): string {
  const gaps = middlesOfGaps(code);
  const short = [0, ...gaps.map(([, end]) => end)].map((start, at) => code.slice(start, gaps[at]?.[0])).join('');
  const rewritten = repairs.reduce((result, [pattern, rewrite]) => result.replace(pattern, rewrite), short);
  let result = '';
  for (let at = 0, offset = 0, next = 0; at < short.length; at++, offset++) {
    if (offset === gaps[next]?.[0]) offset = gaps[next++][1];
    if (rewritten[at] !== short[at]) result += text.slice(result.length, offset) + rewritten[at];
  }
  return result + text.slice(result.length);
}

/** Reads a file so that a syntax error stays where it is, and so that a gap in the grammar is none. */
export function readLeniently(reader: TreeReader, text: string, { repairs, filler }: Grammar): SyntaxTree {
  const tree = reader.read(text);
  if (tree.errors.length === 0) return tree;
  const read = (variant: string): SyntaxTree => reader.readFragment(text, 0, ['', variant, '']);
  let [variant, other] = [text, tree];
  // After an error a grammar may take code for a string, which the tree of the first repairs sets right.
  for (let round = 0; repairs && round < 2; round++) {
    const next = repaired(text, codeOf(text, other), repairs);
    if (next === variant) break;
    [variant, other] = [next, read(next)];
    if (other.errors.length === 0) return other;
  }
  const gain = countDeclarations(other.root) - countDeclarations(tree.root) || tree.errors.length - other.errors.length;
  return gain > 0 ? withoutUnbalanced(read, variant, other, filler) : withoutUnbalanced(read, text, tree, filler);
}

/**
 * After an unpaired bracket a grammar may lose the declarations that follow, though indentation still shows them.
 * The paragraph with that bracket is then left out, if that brings them back.
 */
function withoutUnbalanced(
  read: (text: string) => SyntaxTree,
  text: string,
  tree: SyntaxTree,
  filler: Grammar['filler'],
): SyntaxTree {
  const suspects = unbalancedParagraphs(codeOf(text, tree));
  if (suspects.length === 0) return tree;
  const fill = (part: string): string =>
    filler && part.length > 1 ? filler[0] + blank(part.slice(2)) + filler[1] : blank(part);
  const mended = read(blankOut(text, suspects, fill));
  if (countDeclarations(mended.root) <= countDeclarations(tree.root)) return tree;
  return { ...mended, errors: [...suspects.map(([start]) => start), ...mended.errors] };
}
