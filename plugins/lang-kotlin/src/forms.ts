import { resourceReaderIn } from '@crg/jvm';
import { alike, type Forms } from '@crg/tree-sitter';
import { headOf } from './expressions.js';
import type { KotlinExtractor } from './extractor.js';
import { stringParts } from './strings.js';

export const forms: Forms<KotlinExtractor> = {
  call_expression(node, x) {
    const head = headOf(node);
    const callee = head.first!;
    const receiver = callee.type === 'navigation_expression' ? callee.first : undefined;
    const { text, start: at } = receiver ? callee.last! : callee;
    const name = receiver || callee.type === 'identifier' ? text : '';
    const args = [...head.inside('value_arguments'), ...node.inside('annotated_lambda').slice(-1)];
    if (/^(array|list|set)Of$/.test(name)) return { kind: 'list', parts: args };
    const reader = receiver && resourceReaderIn(name, receiver);
    return reader
      ? { kind: 'call', name, at, callee: x.member(x.name(reader), name), args }
      : { kind: 'call', name, at, receiver, args };
  },
  annotation: (node) => node.last && { kind: 'same', inner: node.last },
  constructor_invocation: (node) => ({
    kind: 'call',
    name: '',
    at: node.start,
    callee: node.first!.value,
    args: node.inside('value_arguments'),
  }),
  value_argument: ({ children, first, last }) =>
    children.length > 1 ? { kind: 'pair', key: first!.text, value: last! } : last && { kind: 'same', inner: last },
  navigation_expression(node) {
    if (/::class(\.java)?$/.test(node.text)) return { kind: 'same', inner: node.first! };
    return /^\p{Lu}/u.test(node.last!.text) ? { kind: 'same', inner: node.value } : undefined;
  },
  // A declared type hides what a variable is given, so another constant's name is kept as written.
  identifier: ({ text, value }) => (/^\p{Lu}/u.test(text) ? { kind: 'same', inner: value } : undefined),
  ...alike<KotlinExtractor>('string_literal multiline_string_literal', (node, x) => ({
    kind: 'join',
    parts: stringParts(x, node),
  })),
  number_literal: ({ text }) => ({ kind: 'same', inner: text }),
  binary_expression({ children: [left, right] }, x) {
    const operator = right && x.facts.text.slice(left.end, right.start).trim();
    if (operator === '+') return { kind: 'join', parts: [left, right] };
    return operator === '?:' ? { kind: 'either', parts: [left, right] } : undefined;
  },
  collection_literal: (node) => ({ kind: 'list', parts: node.children }),
  spread_expression: (node) => node.last && { kind: 'spread', inner: node.last },
  ...alike('parenthesized_expression block', (node) => node.last && { kind: 'same', inner: node.last }),
  if_expression: (node) => ({ kind: 'either', parts: node.children.slice(1) }),
  when_expression: (node) => ({ kind: 'either', parts: node.filter('when_entry').flatMap(({ last }) => last ?? []) }),
};
