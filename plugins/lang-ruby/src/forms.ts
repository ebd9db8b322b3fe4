import { alike, type Forms, type SyntaxNode } from '@crg/tree-sitter';
import type { RubyExtractor } from './extractor.js';

const partsOf = (text: SyntaxNode): (SyntaxNode | string)[] =>
  text.children.map((part) => (part.type === 'interpolation' ? (part.first ?? '') : part.text.replace(/^\\/, '')));

export const forms: Forms<RubyExtractor> = {
  call(node) {
    const [receiver, method, block] = [node.get('receiver'), node.get('method'), node.get('block')];
    const name = method?.text ?? 'call';
    if (receiver && /^(freeze|to_s|to_sym)$/.test(name)) return { kind: 'same', inner: receiver };
    const args = block ? [...node.under('arguments'), block] : node.under('arguments');
    return { kind: 'call', name, at: (method ?? node).start, receiver: name === 'new' ? undefined : receiver, args };
  },
  identifier(node, x) {
    if (x.flow.get(node.text) === undefined) return { kind: 'call', name: node.text, at: node.start, args: [] };
    // The item of a loop is known to the facts only by its type.
    return x.scope.localNamed(node.text)?.kind === 'parameter' ? { kind: 'same', inner: x.name(node.text) } : undefined;
  },
  ...alike('string delimited_symbol bare_string bare_symbol', (node) => ({ kind: 'join', parts: partsOf(node) })),
  simple_symbol: (node) => ({ kind: 'join', parts: [node.text.slice(1)] }),
  ...alike('hash_key_symbol integer true false nil', (node) => ({ kind: 'same', inner: node.text })),
  ...alike('array string_array symbol_array', (node) => ({ kind: 'list', parts: node.children })),
  hash: (node) => ({ kind: 'map', parts: node.children }),
  pair: (node) => ({ kind: 'pair', key: node.first!, value: node.get('value') ?? 0 }),
  ...alike('splat_argument hash_splat_argument', (node) => node.first && { kind: 'spread', inner: node.first }),
  parenthesized_statements: (node) => node.last && { kind: 'same', inner: node.last },
  conditional: (node) => ({ kind: 'either', parts: node.children.slice(1) }),
  binary(node, x) {
    const parts = [node.first!, node.last!];
    if (node.find('||')) return { kind: 'either', parts };
    return x.facts.text.slice(parts[0].end, parts[1].start).trim() === '+' ? { kind: 'join', parts } : undefined;
  },
};
