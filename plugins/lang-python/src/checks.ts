import { KIND, type ExprId } from '@crg/core';
import type { SyntaxNode } from '@crg/tree-sitter';
import { stringValue, type PythonExtractor } from './extractor.js';

/** Notes the calls and variables whose truth decides a condition, which has been visited. */
export function noteNeeded(x: PythonExtractor, node: SyntaxNode | undefined): void {
  if (node?.type === 'call' || (node?.type === 'identifier' && x.scope.localNamed(node.text)))
    x.facts.site('need', node.value ?? 0, x.symbol, (node.first ?? node).end - 1);
  else if (/^(parenthesized_expression|not_operator|boolean_operator)$/.test(node?.type ?? ''))
    for (const part of node!.children) noteNeeded(x, part);
  else if (node?.type === 'comparison_operator') for (const side of node.children) noteOperand(x, side);
}

/** Notes the annotation under which a result, which has been visited, is returned or stored. */
export function noteAnnotated(x: PythonExtractor, node: SyntaxNode | undefined, type: ExprId | undefined): void {
  if (type && node?.type === 'call' && node.value)
    x.facts.site('need', x.tuple([node.value, type]), x.symbol, node.first!.end - 1);
}

/** How the value of a local variable is made. */
function kindHeldBy(x: PythonExtractor, node: SyntaxNode | undefined): string | undefined {
  const held = node?.type === 'identifier' ? x.scope.localNamed(node.text)?.value : undefined;
  return held ? x.facts.expressions[held][KIND] : undefined;
}

/** Notes a result that is indexed, iterated or computed with, at once or through a variable. It has been visited. */
export function noteOperand(x: PythonExtractor, node: SyntaxNode | undefined): void {
  if (node?.type === 'call' || kindHeldBy(x, node) === 'call') noteNeeded(x, node);
}

/** The member of a `TypedDict` that has its keys for fields. */
export const KEYS = '[keys]';

/** Notes the key that is read from a result or an annotated variable, which may be a `TypedDict`. */
export function noteKey(x: PythonExtractor, subscript: SyntaxNode, value: ExprId): void {
  const [object, index] = [subscript.first!, subscript.last!];
  const key = index.type === 'string' && subscript.field !== 'left' ? stringValue(index) : undefined;
  const mayBeTyped = (): boolean =>
    /^(call|parenthesized_expression)$/.test(object.type) ||
    x.annotations.has(object.text) ||
    /call|first/.test(kindHeldBy(x, object) ?? '');
  if (key && value && mayBeTyped()) x.readField(x.member(x.member(value, KEYS), key), index);
}

/** Notes into how many names a result, which has been visited, is unpacked. */
export function noteUnpacked(x: PythonExtractor, target: SyntaxNode, source: SyntaxNode | undefined): void {
  const isFixed = /^(pattern_list|tuple_pattern|list_pattern)$/.test(target.type) && !target.find('list_splat_pattern');
  if (!isFixed || target.children.length < 2 || source?.type !== 'call' || !source.value) return;
  const others = new Array<ExprId>(target.children.length - 1).fill(0);
  x.facts.site('unpack', x.tuple([source.value, ...others]), x.symbol, source.first!.end - 1);
}
