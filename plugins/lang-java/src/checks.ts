import { KIND, type ExprId } from '@crg/core';
import type { Extractor, SyntaxNode } from '@crg/tree-sitter';

/** Notes the type that the result of a call, which has been visited, must have. */
export function noteFit(x: Extractor, node: SyntaxNode | undefined, type: ExprId | undefined): void {
  if (node?.type === 'parenthesized_expression') return noteFit(x, node.first, type);
  if (node?.type === 'ternary_expression')
    for (const branch of ['consequence', 'alternative']) noteFit(x, node.get(branch), type);
  if (node?.type !== 'method_invocation' || !type || x.facts.expressions[node.value ?? 0][KIND] !== 'call') return;
  x.facts.site('fit', x.facts.expression(['tuple', [node.value!, type]]), x.symbol, node.get('name')!.start);
}

/** Like `noteFit`, for a type of the standard library. */
export function noteDemanded(x: Extractor, node: SyntaxNode | undefined, type: string): void {
  if (node?.type.endsWith('invocation') || node?.type.endsWith('_expression')) noteFit(x, node, x.facts.builtin(type));
}

export const noteTested = (x: Extractor, node: SyntaxNode | undefined): void => noteDemanded(x, node, 'Boolean');

export function noteIterated(x: Extractor, node: SyntaxNode | undefined): void {
  if (node?.type === 'method_invocation')
    noteFit(x, node, x.facts.union([x.facts.builtin('Iterable'), x.facts.builtin('$Array')]));
}

/** A method that is named as a value. Any other name that is read means a field. */
export function passMethod(x: Extractor, method: ExprId, node: SyntaxNode): ExprId {
  x.facts.site('pass', method, x.symbol, node.start);
  return method;
}

/** A bare name after `case` may be a constant of the selector's enum. */
export function noteCases(x: Extractor, selector: ExprId, groups: readonly SyntaxNode[]): void {
  const labels = selector ? groups.flatMap((group) => group.filter('switch_label')) : [];
  for (const name of labels.flatMap((label) => label.filter('identifier')))
    x.readField(x.member(selector, name.text), name);
}
