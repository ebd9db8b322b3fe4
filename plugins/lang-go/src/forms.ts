import { alike, type Extractor, type Forms } from '@crg/tree-sitter';
import { baseNameOf } from './types.js';

export const forms: Forms<Extractor> = {
  call_expression(node) {
    const callee = node.first!;
    const receiver = callee.type === 'selector_expression' ? callee.first : undefined;
    const { type, text, start: at } = receiver ? callee.last! : callee;
    const args = node.under('arguments');
    return { kind: 'call', name: type.endsWith('identifier') ? text : '', at, receiver, args };
  },
  composite_literal(node) {
    const [type, args] = [node.first!, node.under('body')];
    if (/(slice|array)_type$/.test(type.type)) return { kind: 'list', parts: args };
    if (type.type === 'map_type') return undefined;
    return { kind: 'call', name: baseNameOf(type), at: node.start, callee: node.value, args };
  },
  keyed_element: (node) => ({ kind: 'pair', key: node.first!.text, value: node.last! }),
  expression_list: ({ children, first }) =>
    children.length === 1 ? { kind: 'same', inner: first! } : { kind: 'list', parts: children },
  variadic_argument: (node) => node.first && { kind: 'spread', inner: node.first },
  ...alike('literal_element parenthesized_expression', (node) => node.last && { kind: 'same', inner: node.last }),
  unary_expression: (node) => (node.text.startsWith('&') ? { kind: 'same', inner: node.last! } : undefined),
  interpreted_string_literal: ({ text }) => ({ kind: 'join', parts: [text.slice(1, -1).replace(/\\([\\"])/g, '$1')] }),
  raw_string_literal: ({ text }) => ({ kind: 'join', parts: [text.slice(1, -1)] }),
  int_literal: ({ text }) => ({ kind: 'same', inner: text }),
  binary_expression: ({ children: [left, right] }, x) =>
    right && x.facts.text.slice(left.end, right.start).trim() === '+'
      ? { kind: 'join', parts: [left, right] }
      : undefined,
};
