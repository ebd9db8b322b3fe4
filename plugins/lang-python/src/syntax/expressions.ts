import type { SyntaxNode } from '@crg/tree-sitter';
import { braces, brackets, callArguments, parentheses, subscript } from './brackets.js';
import { lambdaParameters } from './parameters.js';
import { as, type Reader } from './reader.js';
import { NOT_PLAIN } from './scanner.js';
import { strings } from './strings.js';

/** How tightly operators bind. */
const Level = {
  Or: 1,
  And: 2,
  Not: 3,
  Compare: 4,
  BitOr: 5,
  BitXor: 6,
  BitAnd: 7,
  Shift: 8,
  Sum: 9,
  Product: 10,
  Power: 11,
} as const;
const INFIX = new Map<string, number>(
  Object.entries({
    Or: 'or',
    And: 'and',
    Compare: '< <= == != >= > in not is',
    BitOr: '|',
    BitXor: '^',
    BitAnd: '&',
    Shift: '<< >>',
    Sum: '+ -',
    Product: '* @ / % //',
    Power: '**',
  }).flatMap(([level, operators]) =>
    operators.split(' ').map((operator) => [operator, Level[level as keyof typeof Level]] as const),
  ),
);
const OPENERS = new Set('name string integer float True False None ... ( [ { - + ~ * not lambda await'.split(' '));

export const opensExpression = (r: Reader): boolean => OPENERS.has(r.token);

function atom(r: Reader): SyntaxNode {
  switch (r.token) {
    case 'name':
      return r.name();
    case 'string':
      return strings(r);
    case '(':
      return parentheses(r);
    case '[':
      return brackets(r);
    case '{':
      return braces(r);
    case 'integer':
    case 'float':
      return r.leaf(r.token);
    case 'True':
      return r.leaf('true');
    case 'False':
      return r.leaf('false');
    case 'None':
      return r.leaf('none');
    case '...':
      return r.leaf('ellipsis');
    default:
      throw NOT_PLAIN;
  }
}

export function primary(r: Reader): SyntaxNode {
  for (let node = atom(r); ;) {
    if (r.token === '.') {
      r.advance();
      node = r.node('attribute', node.start, [as('object', node), as('attribute', r.name())]);
    } else if (r.token === '(')
      node = r.node('call', node.start, [as('function', node), as('arguments', callArguments(r))]);
    else if (r.token === '[') node = subscript(r, node);
    else return node;
  }
}

const factor = (r: Reader): SyntaxNode => operation(r, Level.Power);
const inversion = (r: Reader): SyntaxNode => operation(r, Level.Not);
export const disjunction = (r: Reader): SyntaxNode => operation(r, Level.Or);

function operand(r: Reader, level: number): SyntaxNode {
  const { token } = r;
  if (token === 'not' && level <= Level.Not) return r.prefixed('not_operator', inversion, 'argument');
  if (token === '-' || token === '+' || token === '~') return r.prefixed('unary_operator', factor, 'argument');
  return token === 'await' ? r.prefixed('await', primary) : primary(r);
}

function comparison(r: Reader, first: SyntaxNode): SyntaxNode {
  const operands = [first];
  while (INFIX.get(r.token) === Level.Compare) {
    if (r.eat('is')) r.eat('not');
    else if (r.eat('not')) r.expect('in');
    else r.advance();
    operands.push(operation(r, Level.BitOr));
  }
  return r.node('comparison_operator', first.start, operands);
}

/** Operands with the operators between them that bind at least as tightly as `least`. */
function operation(r: Reader, least: number): SyntaxNode {
  let left = operand(r, least);
  for (let level = INFIX.get(r.token) ?? 0; level >= least; level = INFIX.get(r.token) ?? 0) {
    if (level === Level.Compare) left = comparison(r, left);
    else {
      const parts = [as('left', left)];
      if (level === Level.And) parts.push(as('operator', r.leaf('and')));
      else r.advance();
      parts.push(as('right', operation(r, Math.min(level + 1, Level.Power))));
      left = r.node(level <= Level.And ? 'boolean_operator' : 'binary_operator', left.start, parts);
    }
  }
  return left;
}

function lambda(r: Reader): SyntaxNode {
  const { start } = r;
  r.advance();
  const parameters = r.eat(':') ? [] : [as('parameters', lambdaParameters(r))];
  return r.node('lambda', start, [...parameters, as('body', expression(r))]);
}

export function expression(r: Reader): SyntaxNode {
  if (r.token === 'lambda') return lambda(r);
  const value = operation(r, Level.Or);
  if (!r.eat('if')) return value;
  const condition = disjunction(r);
  r.expect('else');
  return r.node('conditional_expression', value.start, [value, condition, expression(r)]);
}

/** Where `:=` needs no brackets. */
export function namedExpression(r: Reader): SyntaxNode {
  const value = expression(r);
  if (value.type !== 'identifier' || !r.eat(':=')) return value;
  return r.node('named_expression', value.start, [as('name', value), as('value', expression(r))]);
}

const starExpression = (r: Reader): SyntaxNode =>
  r.token === '*' ? r.prefixed('list_splat', expression) : expression(r);

/** One item, or a node of `type` for a tuple without brackets. */
export function bareTuple(r: Reader, type: string, item: (r: Reader) => SyntaxNode): SyntaxNode {
  const first = item(r);
  if (r.token !== ',') return first;
  const items = [first];
  while (r.eat(',') && opensExpression(r)) items.push(item(r));
  return r.node(type, first.start, items);
}

export function expressionList(r: Reader): SyntaxNode {
  const list = bareTuple(r, 'expression_list', starExpression);
  if (list.type === 'list_splat') throw NOT_PLAIN;
  return list;
}

export function yieldExpression(r: Reader): SyntaxNode {
  const { start } = r;
  r.advance();
  return r.node('yield', start, r.eat('from') ? [expression(r)] : opensExpression(r) ? [expressionList(r)] : []);
}

/** What may stand to the right of `=`. */
export const valueList = (r: Reader): SyntaxNode => (r.token === 'yield' ? yieldExpression(r) : expressionList(r));
