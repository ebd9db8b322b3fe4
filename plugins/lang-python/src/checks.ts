import { KIND, type ExprId } from '@crg/core';
import type { SyntaxNode } from '@crg/tree-sitter';
import { stringValue, type PythonExtractor } from './extractor.js';

/** A call, a local, or what may be a property. */
const mayBeResult = (x: PythonExtractor, node: SyntaxNode | undefined): node is SyntaxNode =>
  node?.type === 'call' ||
  node?.type === 'attribute' ||
  (node?.type === 'identifier' && !!x.scope.localNamed(node.text));

/** Where the last name of a result stands. */
const placeOf = (node: SyntaxNode): number => (node.type === 'call' ? node.first! : node).end - 1;

/** Notes the results whose truth decides a condition, which has been visited. */
export function noteNeeded(x: PythonExtractor, node: SyntaxNode | undefined): void {
  if (node?.type === 'parenthesized_expression' || node?.type === 'boolean_operator')
    for (const part of node.children) noteNeeded(x, part);
  else if (mayBeResult(x, node)) x.facts.site('need', node.value ?? 0, x.symbol, placeOf(node));
}

/** Notes the annotation under which a result or a function, which has been visited, is returned or stored. */
export function noteAnnotated(x: PythonExtractor, node: SyntaxNode | undefined, type: ExprId | undefined): void {
  if (type && node?.value && /^(call|attribute|identifier)$/.test(node.type))
    x.facts.site('need', x.tuple([node.value, type]), x.symbol, placeOf(node));
}

/** Notes the annotation that a local had before it was given a result. */
export function noteReassigned(x: PythonExtractor, target: SyntaxNode): void {
  const type = target.type === 'identifier' && x.scope.isLocal && x.annotations.get(target.text);
  if (type) x.facts.site('need', x.tuple([x.name(target.text), type]), x.symbol, target.start);
}

/** How the value of a local variable is made. */
function kindHeldBy(x: PythonExtractor, node: SyntaxNode | undefined): string | undefined {
  const held = node?.type === 'identifier' ? x.scope.localNamed(node.text)?.value : undefined;
  return held ? x.facts.expressions[held][KIND] : undefined;
}

/** Notes a visited result that is indexed, iterated, compared or computed with, at once or through a variable. */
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
