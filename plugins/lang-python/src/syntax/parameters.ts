import type { SyntaxNode } from '@crg/tree-sitter';
import { expression } from './expressions.js';
import { as, type Reader } from './reader.js';

export const annotation = (r: Reader, field = 'type'): SyntaxNode =>
  as(field, r.node('type', r.start, [expression(r)]));

function starred(r: Reader): SyntaxNode {
  const { start, token } = r;
  r.advance();
  if (token === '*' && r.token !== 'name') return r.node('keyword_separator', start, []);
  return r.node(token === '*' ? 'list_splat_pattern' : 'dictionary_splat_pattern', start, [r.name()]);
}

function parameter(r: Reader, mayHaveType = true): SyntaxNode {
  if (r.token === '/') return r.leaf('positional_separator');
  const target = r.token === '*' || r.token === '**' ? starred(r) : r.name();
  const type = mayHaveType && target.type !== 'keyword_separator' && r.eat(':') ? annotation(r) : undefined;
  if (target.type !== 'identifier' || !r.eat('='))
    return type ? r.node('typed_parameter', target.start, [target, type]) : target;
  const [name, value] = [as('name', target), as('value', expression(r))];
  return r.node(
    type ? 'typed_default_parameter' : 'default_parameter',
    target.start,
    type ? [name, type, value] : [name, value],
  );
}

export function parameters(r: Reader): SyntaxNode {
  const { start } = r;
  r.expect('(');
  return r.node('parameters', start, r.until(')', parameter));
}

function typeParameter(r: Reader): SyntaxNode {
  const { start } = r;
  if (r.token === '*' || r.token === '**') return r.node('type', start, [r.prefixed('splat_type', () => r.name())]);
  const name = r.node('type', start, [r.name()]);
  if (!r.eat(':')) return name;
  return r.node('type', start, [r.node('constrained_type', start, [name, r.node('type', r.start, [expression(r)])])]);
}

/** The name of a function or class, and its type parameters if it has any. */
export function heading(r: Reader): SyntaxNode[] {
  const name = as('name', r.name());
  const { start } = r;
  return r.eat('[')
    ? [name, as('type_parameters', r.node('type_parameter', start, r.until(']', typeParameter, typeParameter(r))))]
    : [name];
}

/** Also reads the colon after them. */
export const lambdaParameters = (r: Reader): SyntaxNode =>
  r.node(
    'lambda_parameters',
    r.start,
    r.until(':', () => parameter(r, false)),
  );
