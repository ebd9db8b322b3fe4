import { resourceReaderIn } from '@crg/jvm';
import { alike, type Extractor, type Forms, type SyntaxNode } from '@crg/tree-sitter';

const isConstant = ({ text }: SyntaxNode): boolean => /^\p{Lu}/u.test(text);

export const forms: Forms<Extractor> = {
  method_invocation(node, x) {
    const [receiver, { text: name, start: at }, args] = [
      node.get('object'),
      node.get('name')!,
      node.under('arguments'),
    ];
    const reader = receiver && resourceReaderIn(name, receiver);
    return reader
      ? { kind: 'call', name, at, callee: x.member(x.name(reader), name), args }
      : { kind: 'call', name, at, receiver, args };
  },
  object_creation_expression: (node) => ({
    kind: 'call',
    name: node.textOf('type').replace(/<.*/s, '').split('.').at(-1)!,
    at: node.start,
    args: node.under('arguments'),
  }),
  annotation: (node) => ({ kind: 'call', name: '', at: node.start, callee: node.value, args: node.under('arguments') }),
  element_value_pair: (node) => ({ kind: 'pair', key: node.first!.text, value: node.last! }),
  // A declared type hides what a variable is given, so another constant's name is kept as written.
  identifier: (node) => (isConstant(node) ? { kind: 'same', inner: node.value } : undefined),
  field_access: (node) => (isConstant(node.last!) ? { kind: 'same', inner: node.value } : undefined),
  string_literal: ({ text }) => ({
    kind: 'join',
    parts: [text.replace(/^"(""\s*)?|("")?"$/g, '').replace(/\\([\\'"])/g, '$1')],
  }),
  ...alike('decimal_integer_literal true false', ({ text }) => ({ kind: 'same', inner: text })),
  binary_expression: ({ children: [left, right] }, x) =>
    right && x.facts.text.slice(left.end, right.start).trim() === '+'
      ? { kind: 'join', parts: [left, right] }
      : undefined,
  ...alike('element_value_array_initializer array_initializer', (node) => ({ kind: 'list', parts: node.children })),
  ...alike('array_creation_expression cast_expression', (node) => {
    const inner = node.get('value');
    return inner?.type === 'array_initializer' || inner?.type === 'method_invocation'
      ? { kind: 'same', inner }
      : undefined;
  }),
  ...alike('parenthesized_expression class_literal', (node) => node.first && { kind: 'same', inner: node.first }),
  ternary_expression: (node) => ({ kind: 'either', parts: node.children.slice(1) }),
};
