import type { SyntaxNode } from '@crg/tree-sitter';
import { disjunction, expression, namedExpression, opensExpression, yieldExpression } from './expressions.js';
import { as, type Reader } from './reader.js';
import { NOT_PLAIN } from './scanner.js';
import { aliased, loopTarget } from './targets.js';

const opensComprehension = ({ token }: Reader): boolean => token === 'for' || token === 'async';
const element = (r: Reader): SyntaxNode =>
  r.token === '*' ? r.prefixed('list_splat', expression) : namedExpression(r);

function forClause(r: Reader): SyntaxNode {
  const { start } = r;
  r.eat('async');
  r.expect('for');
  return r.node('for_in_clause', start, [loopTarget(r), as('right', disjunction(r))]);
}

function comprehension(r: Reader, type: string, start: number, body: SyntaxNode, closer: string): SyntaxNode {
  if (body.type.endsWith('_splat') || body.type === 'keyword_argument') throw NOT_PLAIN;
  const parts = [as('body', body)];
  while (!r.eat(closer)) parts.push(r.token === 'if' ? r.prefixed('if_clause', disjunction) : forClause(r));
  return r.node(type, start, parts);
}

export function parentheses(r: Reader): SyntaxNode {
  const { start } = r;
  const item = start === r.withBracket ? (): SyntaxNode => aliased(r, element(r)) : element;
  r.advance();
  if (r.eat(')')) return r.node('tuple', start, []);
  const first = r.token === 'yield' ? yieldExpression(r) : item(r);
  if (opensComprehension(r)) return comprehension(r, 'generator_expression', start, first, ')');
  const type = r.token === ',' ? 'tuple' : 'parenthesized_expression';
  const node = r.node(type, start, r.until(')', item, first));
  if (
    (type !== 'tuple' && first.type === 'list_splat') ||
    (item !== element && r.token !== ':' && node.find('as_pattern'))
  )
    throw NOT_PLAIN;
  return node;
}

export function brackets(r: Reader): SyntaxNode {
  const { start } = r;
  r.advance();
  if (r.eat(']')) return r.node('list', start, []);
  const first = element(r);
  if (opensComprehension(r)) return comprehension(r, 'list_comprehension', start, first, ']');
  return r.node('list', start, r.until(']', element, first));
}

function pair(r: Reader, key: SyntaxNode): SyntaxNode {
  r.expect(':');
  return r.node('pair', key.start, [as('key', key), as('value', expression(r))]);
}

const entry = (r: Reader): SyntaxNode =>
  r.token === '**' ? r.prefixed('dictionary_splat', expression) : pair(r, expression(r));

export function braces(r: Reader): SyntaxNode {
  const { start } = r;
  r.advance();
  if (r.eat('}')) return r.node('dictionary', start, []);
  let first = r.token === '**' ? entry(r) : element(r);
  if (r.token === ':' && !first.type.endsWith('_splat')) first = pair(r, first);
  const isSet = first.type !== 'pair' && first.type !== 'dictionary_splat';
  if (opensComprehension(r))
    return comprehension(r, isSet ? 'set_comprehension' : 'dictionary_comprehension', start, first, '}');
  return r.node(isSet ? 'set' : 'dictionary', start, r.until('}', isSet ? element : entry, first));
}

function argument(r: Reader): SyntaxNode {
  if (r.token === '**') return r.prefixed('dictionary_splat', expression);
  const value = element(r);
  if (value.type !== 'identifier' || !r.eat('=')) return value;
  return r.node('keyword_argument', value.start, [as('name', value), as('value', expression(r))]);
}

export function callArguments(r: Reader): SyntaxNode {
  const { start } = r;
  r.advance();
  if (r.eat(')')) return r.node('argument_list', start, []);
  const first = argument(r);
  if (opensComprehension(r)) return comprehension(r, 'generator_expression', start, first, ')');
  return r.node('argument_list', start, r.until(')', argument, first));
}

function index(r: Reader): SyntaxNode {
  const { start } = r;
  const bounds = r.token === ':' ? [] : [element(r)];
  if (r.token !== ':') return as('subscript', bounds[0]);
  for (let colons = 0; colons < 2 && r.eat(':'); colons++) if (opensExpression(r)) bounds.push(expression(r));
  return as('subscript', r.node('slice', start, bounds));
}

export function subscript(r: Reader, value: SyntaxNode): SyntaxNode {
  r.advance();
  return r.node('subscript', value.start, [as('value', value), ...r.until(']', index, index(r))]);
}
