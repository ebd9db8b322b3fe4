import { Flag, type ExprId } from '@crg/core';
import type { SyntaxNode } from '@crg/tree-sitter';
import { lastName, stringValue, type PythonExtractor } from './extractor.js';

/** An annotation as written. Quoted and plain ones are both read into this form. */
interface Written {
  /** A dotted name, `|` for a union, `[]` for a list, `...`, or '' for anything else. */
  head: string;
  args: Written[];
}

const OTHER: Written = { head: '', args: [] };
const TYPING = /^(typing|typing_extensions|collections\.abc|dataclasses)\.\w+$/;
const WRAPPERS = new Set(['Annotated', 'ClassVar', 'Final', 'InitVar', 'NotRequired', 'ReadOnly', 'Required']);
const CONTAINERS = new Map(
  Object.entries({
    List: 'list',
    Dict: 'dict',
    Set: 'set',
    FrozenSet: 'frozenset',
    Deque: 'deque',
    DefaultDict: 'defaultdict',
    Text: 'str',
  }),
);
const MAX_QUOTED_LENGTH = 1000;

function fromQuoted(text: string): Written {
  const tokens = text.length > MAX_QUOTED_LENGTH ? [] : (text.match(/[\p{L}\p{N}_.]+|[[\],|]/gu) ?? []);
  let at = 0;
  const list = (): Written[] => {
    const items: Written[] = [];
    do if (tokens[++at] !== ']') items.push(union());
    while (tokens[at] === ',');
    at++;
    return items;
  };
  const term = (): Written => {
    const head = tokens[at] === '[' ? '[]' : (tokens[at++] ?? '');
    return { head, args: tokens[at] === '[' ? list() : [] };
  };
  const union = (): Written => {
    const args = [term()];
    while (tokens[at] === '|' && ++at) args.push(term());
    return args.length > 1 ? { head: '|', args } : args[0];
  };
  return union();
}

function fromNode(node: SyntaxNode | undefined): Written {
  switch (node?.type) {
    case 'type':
    case 'parenthesized_expression':
      return fromNode(node.first);
    case 'identifier':
    case 'attribute':
    case 'member_type':
    case 'ellipsis':
      return { head: node.text, args: [] };
    case 'subscript':
      return { head: node.first!.text, args: node.all('subscript').map(fromNode) };
    case 'generic_type':
      return { head: node.first!.text, args: node.last!.children.map(fromNode) };
    case 'binary_operator':
    case 'union_type':
    case 'tuple':
      return { head: '|', args: node.children.map(fromNode) };
    case 'list':
      return { head: '[]', args: node.children.map(fromNode) };
    case 'string':
      return fromQuoted(stringValue(node) ?? '');
    default:
      return OTHER;
  }
}

/** The name in `typing` that a dotted name stands for. */
function typingName(x: PythonExtractor, head: string): string | undefined {
  const [root, ...rest] = head.split('.');
  const origin = [x.origins.get(root) ?? root, ...rest].join('.');
  if (origin === 'type' || origin === 'tuple') return origin === 'type' ? 'Type' : 'Tuple';
  return TYPING.test(origin) ? lastName(origin) : undefined;
}

function evaluate(x: PythonExtractor, { head, args }: Written, at: SyntaxNode): ExprId {
  const evaluateAll = (items: Written[]): ExprId[] => items.map((item) => evaluate(x, item, at));
  const orUnknown = (type: ExprId): ExprId => type && x.facts.expression(['union', [type, 0]]);
  const union = (): ExprId => {
    const options = evaluateAll(args);
    const isKnown = (option: ExprId, at: number): boolean => !!option || /^$|None$/.test(args[at].head);
    return options.every(isKnown) ? x.facts.union(options) : orUnknown(x.facts.union(options));
  };
  if (head === '|') return union();
  if (!/^[\p{L}_][\p{L}\p{N}_.]*$/u.test(head) || head === 'None') return 0;
  const special = typingName(x, head) ?? '';
  if (WRAPPERS.has(special)) return evaluate(x, args[0] ?? OTHER, at);
  if (CONTAINERS.has(special)) return x.facts.builtin(CONTAINERS.get(special)!, evaluateAll(args));
  switch (special) {
    case 'Any':
    case 'Literal':
    case 'TypeAlias':
      return 0;
    case 'Optional':
    case 'Union':
      return union();
    // In a class method the receiver is the class, and `Self` still its instance.
    case 'Self':
      return x.facts.first([x.facts.instance(x.self()), x.self()]);
    case 'Type':
      return x.classOf(evaluate(x, args[0] ?? OTHER, at));
    // Typed as what awaiting it gives.
    case 'Awaitable':
    case 'Coroutine':
      return orUnknown(evaluate(x, args[special === 'Coroutine' ? 2 : 0] ?? OTHER, at));
    case 'Tuple':
      return args.length === 0 || args[1]?.head === '...'
        ? x.facts.builtin('tuple', evaluateAll(args.slice(0, 1)))
        : x.tuple(evaluateAll(args));
    case 'Callable': {
      const parameters = args[0]?.head === '[]' ? evaluateAll(args[0].args) : undefined;
      return x.functionType(parameters ?? [], evaluate(x, args[1] ?? OTHER, at), parameters ? 0 : Flag.AnyArguments);
    }
  }
  const [root, ...rest] = head.split('.');
  const type = x.path(x.lookUp(root), rest);
  return special ? x.facts.instance(type, evaluateAll(args)) : x.typed(type, at, evaluateAll(args));
}

/** A value of the annotated type. A tuple of classes, as `isinstance` takes it, is their union. */
export function annotation(x: PythonExtractor, node: SyntaxNode | undefined): ExprId {
  x.sequence(metadataOf(x, node));
  return node ? evaluate(x, fromNode(node), node) : 0;
}

/** What follows the type in `Annotated[…]`: values, and no types. */
export function metadataOf(x: PythonExtractor, written: SyntaxNode | undefined): SyntaxNode[] {
  const node = written?.type === 'type' ? written.first : written;
  if (node?.type !== 'subscript' && node?.type !== 'generic_type') return [];
  const args = node.type === 'subscript' ? node.all('subscript') : node.last!.children;
  if (typingName(x, node.first!.text) === 'Annotated') return args.slice(1);
  return args.flatMap((argument) => metadataOf(x, argument));
}

/** Whether an assigned expression can only be a type: `Optional[X]`, `list[X]`, `A | B`. */
export function isTypeExpression(x: PythonExtractor, node: SyntaxNode): boolean {
  if (node.type === 'binary_operator') return /^[\w\s.,|[\]]+$/.test(node.text) && node.children.every(isTypeOperand);
  return (
    node.type === 'subscript' &&
    (typingName(x, node.first!.text) !== undefined || /^(list|dict|set)$/.test(node.first!.text))
  );
}

const isTypeOperand = (node: SyntaxNode): boolean =>
  /^([A-Z][a-z]|(str|int|float|bytes|list|dict)\b)/.test(lastName(node.text));

/** The file's type variables that these annotations mention, in order. */
export function typeVariablesIn(x: PythonExtractor, nodes: readonly SyntaxNode[]): string[] {
  const heads = ({ head, args }: Written): string[] => [head, ...args.flatMap(heads)];
  return x.typeVariables.size
    ? [...new Set(nodes.map(fromNode).flatMap(heads))].filter((head) => x.typeVariables.has(head))
    : [];
}
