import { SyntaxNode } from '@crg/tree-sitter';
import { bareTuple, primary } from './expressions.js';
import { as, type Reader } from './reader.js';
import { NOT_PLAIN } from './scanner.js';

const PATTERNS = new Map([
  ['expression_list', 'pattern_list'],
  ['tuple', 'tuple_pattern'],
  ['parenthesized_expression', 'tuple_pattern'],
  ['list', 'list_pattern'],
  ['list_splat', 'list_splat_pattern'],
]);

/** What was read as an expression, and turns out to be assigned to. */
export function toPattern(r: Reader, node: SyntaxNode): SyntaxNode {
  if (node.type === 'identifier' || node.type === 'attribute' || node.type === 'subscript') return node;
  const type = PATTERNS.get(node.type);
  if (!type) throw NOT_PLAIN;
  return new SyntaxNode(
    type,
    null,
    node.start,
    node.end,
    r.text,
    node.children.map((child) => toPattern(r, child)),
  );
}

const starTarget = (r: Reader): SyntaxNode => (r.token === '*' ? r.prefixed('list_splat', primary) : primary(r));

/** `TARGET in`. */
export function loopTarget(r: Reader): SyntaxNode {
  const target = toPattern(r, bareTuple(r, 'expression_list', starTarget));
  r.expect('in');
  return as('left', target);
}

/** A value, with its `as TARGET` if one follows. */
export function aliased(r: Reader, value: SyntaxNode): SyntaxNode {
  if (!r.eat('as')) return value;
  return r.node('as_pattern', value.start, [value, as('alias', r.node('as_pattern_target', r.start, [primary(r)]))]);
}
