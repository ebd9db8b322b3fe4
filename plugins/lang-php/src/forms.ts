import { posix } from 'node:path';
import { alike, type Forms, type SyntaxNode } from '@crg/tree-sitter';
import type { PhpExtractor } from './extractor.js';
import { isTestFile } from './testing.js';

export const INCLUDES = 'include_expression include_once_expression require_expression require_once_expression';
const METHOD_CALLS = 'member_call_expression nullsafe_member_call_expression scoped_call_expression';
export const CALLS = `${METHOD_CALLS} ${INCLUDES} function_call_expression object_creation_expression attribute`.split(
  ' ',
);

const unescaped = (text: string): string => text.replace(/\\([\\'"$])/g, '$1');
const lastNameOf = ({ text }: SyntaxNode): string => text.slice(text.lastIndexOf('\\') + 1);

/** Whether a trait of test helpers calls a method that the class which uses it must have. */
const isLeftToUser = (x: PhpExtractor, receiver: SyntaxNode, method: string): boolean =>
  x.scope.enclosingType?.declaration.kind === 'interface' &&
  receiver.text === '$this' &&
  isTestFile(x.facts.path) &&
  !new RegExp(`function ${method}\\([^;{]*\\{`).test(x.facts.text);

export const forms: Forms<PhpExtractor> = {
  ...alike<PhpExtractor>(METHOD_CALLS, (node, x) => {
    const name = node.get('name');
    if (name?.type !== 'name') return undefined;
    const target = isLeftToUser(x, node.first!, name.text)
      ? { callee: x.member(x.name('$this'), name.text) }
      : { receiver: node.first };
    return { kind: 'call', name: name.text, at: name.start, ...target, args: node.inside('arguments') };
  }),
  ...alike('function_call_expression object_creation_expression', (node) => {
    const callee = node.first;
    if (callee?.type !== 'name' && callee?.type !== 'qualified_name') return undefined;
    return { kind: 'call', name: lastNameOf(callee), at: callee.start, args: node.inside('arguments') };
  }),
  ...alike<PhpExtractor>(INCLUDES, (node, x) => ({
    kind: 'call',
    name: 'require',
    at: node.start,
    callee: x.resolve('\\require', 'function'),
    args: node.children,
  })),
  attribute: (node, x) => ({
    kind: 'call',
    name: '',
    at: node.start,
    callee: x.classNamed(node.first!.text),
    args: node.under('parameters'),
  }),
  argument: (node) =>
    node.get('name') && node.children.length > 1
      ? { kind: 'pair', key: node.textOf('name'), value: node.last! }
      : node.last && { kind: 'same', inner: node.last },
  name: ({ text }, x) =>
    text === '__DIR__' ? { kind: 'same', inner: posix.join('/', x.facts.path, '..') } : undefined,
  // Outside a class, whoever runs a closure says what `$this` is. It is then its own origin.
  variable_name: ({ text }, x) => (text === '$this' && !x.owner ? { kind: 'same', inner: x.name(text) } : undefined),
  string: ({ text }) => ({ kind: 'join', parts: [unescaped(text.slice(1, -1))] }),
  encapsed_string: (node) => ({
    kind: 'join',
    parts: node.children.map((part) =>
      /^(string_content|escape_sequence)$/.test(part.type) ? unescaped(part.text) : part,
    ),
  }),
  ...alike('integer boolean', ({ text }) => ({ kind: 'same', inner: text.toLowerCase() })),
  array_creation_expression: ({ children }) => ({
    kind: children.some((element) => element.children.length > 1) ? 'map' : 'list',
    parts: children,
  }),
  array_element_initializer(node, x) {
    const [key, value] = node.children;
    if (!value) return key && { kind: 'same', inner: key };
    // A key is a text, so a class gives its name.
    const isClass = key.type === 'class_constant_access_expression' && key.last!.text === 'class';
    return { kind: 'pair', key: isClass ? x.pathOf(key.first!.text, 'class').join('\\') : key, value };
  },
  variadic_unpacking: (node) => node.first && { kind: 'spread', inner: node.first },
  parenthesized_expression: (node) => node.first && { kind: 'same', inner: node.first },
  conditional_expression: ({ children }) => ({ kind: 'either', parts: children.slice(-2) }),
  binary_expression(node, x) {
    const parts = [node.first!, node.last!];
    if (node.find('??')) return { kind: 'either', parts };
    return x.facts.text.slice(parts[0].end, parts[1].start).trim() === '.' ? { kind: 'join', parts } : undefined;
  },
};
