import { KIND, type ExprId } from '@crg/core';
import type { Extractor, SyntaxNode } from '@crg/tree-sitter';

/** Notes the type that the result of a call, which has been visited, must have. */
export function noteFit(x: Extractor, node: SyntaxNode | undefined, type: ExprId | undefined): void {
  if (node?.type === 'parenthesized_expression') return noteFit(x, node.first, type);
  if (node?.type !== 'method_invocation' || !type || x.facts.expressions[node.value ?? 0][KIND] !== 'call') return;
  x.facts.site('fit', x.facts.expression(['tuple', [node.value!, type]]), x.symbol, node.get('name')!.start);
}

export const noteTested = (x: Extractor, node: SyntaxNode | undefined): void =>
  noteFit(x, node, x.facts.builtin('Boolean'));
