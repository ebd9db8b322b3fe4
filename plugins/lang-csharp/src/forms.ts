import { alike, type Extractor, type Forms, type SyntaxNode } from '@crg/tree-sitter';
import { simpleName } from './types.js';

function interpolatedParts(node: SyntaxNode): (SyntaxNode | string)[] {
  return node
    .filter('string_content', 'interpolation')
    .map((part) => (part.type === 'interpolation' ? (part.children[1] ?? '') : part.text.replace(/([{}])\1/g, '$1')));
}

const isConstant = (node: SyntaxNode): boolean => /^\p{Lu}[\w.]*$/u.test(node.text);

export const forms: Forms<Extractor> = {
  invocation_expression(node) {
    const [callee, args] = [node.first!, node.under('arguments')];
    if (callee.text === 'nameof') return { kind: 'join', parts: [args[0]?.text.split('.').at(-1) ?? ''] };
    const named = callee.type === 'conditional_access_expression' ? callee.last! : callee;
    const member = named.get('name');
    const name = member || /^(identifier|generic_name)$/.test(callee.type) ? simpleName(named) : '';
    const receiver = member && callee.first;
    return { kind: 'call', name, at: (member ?? callee).start, receiver, args, passesReceiver: true };
  },
  ...alike('object_creation_expression implicit_object_creation_expression', (node) => ({
    kind: 'call',
    name: simpleName(node.get('type')),
    at: node.start,
    args: [...node.inside('argument_list'), ...node.inside('initializer_expression')],
  })),
  attribute: (node) =>
    node.find('attribute_argument_list') && {
      kind: 'call',
      name: '',
      at: node.start,
      callee: node.value,
      args: node.inside('attribute_argument_list'),
    },
  ...alike('argument attribute_argument', (node) => {
    const [key, value] = [node.textOf('name'), node.last];
    return value && (key ? { kind: 'pair', key, value } : { kind: 'same', inner: value });
  }),
  assignment_expression: (node) => ({ kind: 'pair', key: node.first!.text, value: node.last! }),
  // A declared type hides what a variable is given, so another constant's name is kept as written.
  identifier: (node) => (isConstant(node) ? { kind: 'same', inner: node.value } : undefined),
  member_access_expression: (node) => (isConstant(node) ? { kind: 'same', inner: node.value } : undefined),
  string_literal: ({ text }) => ({ kind: 'join', parts: [text.slice(1, -1).replace(/\\([\\"])/g, '$1')] }),
  ...alike('verbatim_string_literal raw_string_literal', ({ text }) => ({
    kind: 'join',
    parts: [text.replace(/^@?"+|"+$/g, '')],
  })),
  interpolated_string_expression: (node) => ({ kind: 'join', parts: interpolatedParts(node) }),
  ...alike('integer_literal boolean_literal', ({ text }) => ({ kind: 'same', inner: text })),
  binary_expression({ children: [left, right] }, x) {
    const operator = right && x.facts.text.slice(left.end, right.start).trim();
    if (operator === '+') return { kind: 'join', parts: [left, right] };
    return operator === '??' ? { kind: 'either', parts: [left, right] } : undefined;
  },
  conditional_expression: (node) => ({ kind: 'either', parts: node.children.slice(1) }),
  ...alike('initializer_expression collection_expression', (node) => ({ kind: 'list', parts: node.children })),
  ...alike(
    `parenthesized_expression await_expression typeof_expression collection_element expression_element
    array_creation_expression implicit_array_creation_expression`.replace(/\s+/g, ' '),
    (node) => node.last && { kind: 'same', inner: node.last },
  ),
};
