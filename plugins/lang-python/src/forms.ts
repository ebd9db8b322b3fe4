import { alike, type Forms, type SyntaxNode } from '@crg/tree-sitter';
import type { PythonExtractor } from './extractor.js';

function stringParts(node: SyntaxNode): (SyntaxNode | string)[] {
  const prefix = /^[a-z]*/i.exec(node.text)![0].toLowerCase();
  return node.filter('string_content', 'interpolation').map((part) => {
    if (part.type === 'interpolation') return part.first!;
    const text = prefix.includes('f') ? part.text.replace(/([{}])\1/g, '$1') : part.text;
    return prefix.includes('r') || !text.includes('\\') ? text : text.replace(/\\([\\'"])/g, '$1');
  });
}

export const forms: Forms<PythonExtractor> = {
  call(node) {
    const [callee, list] = [node.first!, node.last!];
    const name = callee.type === 'attribute' ? callee.last! : callee;
    const receiver = callee.type === 'attribute' ? callee.first : undefined;
    const args = list.type === 'argument_list' ? list.children : [list];
    return { kind: 'call', name: name.type === 'identifier' ? name.text : '', at: name.start, receiver, args };
  },
  identifier: (node, x) => (node.text === '__file__' ? { kind: 'same', inner: `/${x.facts.path}` } : undefined),
  attribute: (node) => ({ kind: 'member', object: node.first!, name: node.last!.text }),
  subscript: (node) => ({
    kind: 'call',
    name: '[]',
    at: node.start,
    receiver: node.first,
    args: node.children.slice(1),
  }),
  binary_operator(node, x) {
    const [left, right] = [node.first!, node.last!];
    const name = x.facts.text.slice(left.end, right.start).trim();
    if (name === '+') return { kind: 'join', parts: [left, right] };
    return name === '/' || name === '%'
      ? { kind: 'call', name, at: left.end, receiver: left, args: [right] }
      : undefined;
  },
  string: (node) => ({ kind: 'join', parts: stringParts(node) }),
  concatenated_string: (node) => ({ kind: 'join', parts: node.children.flatMap(stringParts) }),
  ...alike('integer true false', (node) => ({ kind: 'same', inner: node.text.toLowerCase() })),
  ...alike('list tuple set expression_list', (node) => ({ kind: 'list', parts: node.children })),
  dictionary: (node) => ({ kind: 'map', parts: node.children }),
  pair: (node) => ({ kind: 'pair', key: node.first!, value: node.last! }),
  keyword_argument: (node) => ({ kind: 'pair', key: node.first!.text, value: node.last! }),
  ...alike('list_splat dictionary_splat', (node) => ({ kind: 'spread', inner: node.first! })),
  ...alike('parenthesized_expression await type', (node) => node.first && { kind: 'same', inner: node.first }),
  conditional_expression: (node) => ({ kind: 'either', parts: [node.first!, node.last!] }),
  boolean_operator: (node) => ({ kind: 'either', parts: node.find('and') ? [node.last!] : [node.first!, node.last!] }),
};
