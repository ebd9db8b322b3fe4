import { KIND, partsIn, type ExprId } from '@crg/core';
import type { Extractor, SyntaxNode } from '@crg/tree-sitter';

/**
 * Notes how many results are taken from each call among these values, which have been visited and fill `count` places.
 */
export function noteResults(x: Extractor, nodes: readonly SyntaxNode[], count = nodes.length): void {
  for (const node of nodes) {
    if (node.type !== 'call_expression' || x.facts.expressions[node.value ?? 0][KIND] !== 'call') continue;
    const others = new Array<ExprId>(nodes.length === 1 ? Math.max(0, count - 1) : 0).fill(0);
    x.facts.site('unpack', x.tuple([node.value!, ...others]), x.symbol, node.first!.end - 1);
  }
}

/** Notes the type that a value, which has been visited, must have. */
export function noteFit(x: Extractor, node: SyntaxNode | undefined, type: ExprId | undefined): void {
  if (node?.value && type && node.text !== 'nil' && x.facts.expressions[node.value][KIND] !== 'builtin')
    x.facts.site('fit', x.tuple([node.value, type]), x.symbol, node.start);
}

export function noteReturned(x: Extractor, nodes: readonly SyntaxNode[]): void {
  const { type = 0 } = x.scope.owner.declaration;
  const declared = x.facts.expressions[type];
  const results = declared[KIND] === 'tuple' ? partsIn(declared) : [type];
  noteResults(x, nodes, results.length);
  if (nodes.length === results.length) nodes.forEach((node, index) => noteFit(x, node, results[index]));
}

/** Notes the fields that a literal sets, and what the literals in it set that leave out their type. */
export function noteFields(x: Extractor, body: SyntaxNode | undefined, type: ExprId, areKeysFields: boolean): void {
  for (const entry of type ? (body?.children ?? []) : []) {
    const key = areKeysFields && entry.type === 'keyed_element' ? entry.first!.first : undefined;
    const value = (entry.type === 'keyed_element' ? entry.last : entry)?.first;
    if (value) noteResults(x, [value]);
    if (!value || (areKeysFields && key?.type !== 'identifier' && value.type !== 'literal_value')) continue;
    const slot = x.member(type, key?.type === 'identifier' ? key.text : '_element');
    if (key?.type === 'identifier') x.facts.site('fill', slot, x.symbol, key.start);
    if (value.type === 'literal_value') noteFields(x, value, slot, true);
    else noteFit(x, value, slot);
  }
}
