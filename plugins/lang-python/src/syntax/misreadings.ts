// Valid code that tree-sitter's grammar reads wrongly, and without an error. Mended, it gives the facts that the quick
// reader does.
import { SyntaxNode } from '@crg/tree-sitter';

/** The grammar takes `type(a).b = c` for a `type` statement, so it is shown another name. */
export const disguiseTypeCalls = (text: string): string => text.replace(/\btype(?=[ \t]*[([])/g, 'typ_');

/** What starts with an operand, and binds tighter than a star. */
const OPERATIONS = new Set([
  'attribute',
  'subscript',
  'call',
  'binary_operator',
  'boolean_operator',
  'comparison_operator',
  'conditional_expression',
]);

/**
 * Outside brackets, and in `print`, the grammar may read `*a.b()` as `(*a).b()`. This puts each star around its whole
 * operand.
 */
export function hoistStars({ children }: SyntaxNode, text: string): void {
  children.forEach((node, at) => {
    hoistStars(node, text);
    const star = node.first;
    if (star?.type !== 'list_splat' || !star.first || !OPERATIONS.has(node.type)) return;
    const operand = star.first;
    operand.field = star.field;
    const operation = new SyntaxNode(node.type, null, operand.start, node.end, text, node.children.with(0, operand));
    children[at] = new SyntaxNode(star.type, node.field, node.start, node.end, text, [operation]);
  });
}
