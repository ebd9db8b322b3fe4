import type { SyntaxNode } from './syntax-node.js';
import type { Extent, Grammar, SyntaxTree, TreeReader } from './tree-reader.js';

const DECLARATION = /^(function|method|constructor|class|struct|interface)(_declaration|_definition|_item)?$/;

export const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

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

/**
 * Reads a file so that a syntax error stays where it is. After an unpaired bracket a grammar may lose the declarations that
 * follow, though indentation still shows them. The paragraph with that bracket is then left out, if that brings them back.
 */
export function readLeniently(reader: TreeReader, text: string, filler: Grammar['filler']): SyntaxTree {
  const tree = reader.read(text);
  if (tree.errors.length === 0) return tree;
  const code = blankOut(blankOut(text, tree.comments, blank), tree.strings, (literal) => '_'.repeat(literal.length));
  const suspects = unbalancedParagraphs(code);
  if (suspects.length === 0) return tree;
  const fill = (part: string): string => (filler && part.length > 1 ? filler[0] + blank(part.slice(2)) + filler[1] : blank(part));
  const mended = reader.read(blankOut(text, suspects, fill));
  if (countDeclarations(mended.root) <= countDeclarations(tree.root)) return tree;
  return { ...mended, errors: [...suspects.map(([start]) => start), ...mended.errors] };
}
