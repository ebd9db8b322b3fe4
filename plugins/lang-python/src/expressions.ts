import { KIND, nameIn, type Argument, type ExprId } from '@crg/core';
import { each, literal, skip, transparent, type Rule, type Rules, type SyntaxNode } from '@crg/tree-sitter';
import { annotation } from './annotations.js';
import { assign } from './assignments.js';
import { noteKey, noteNeeded, noteOperand } from './checks.js';
import { assume } from './control-flow.js';
import { noteArguments } from './cues.js';
import { declareParameters, injected } from './definitions.js';
import { modelResultOf, orManager } from './django-models.js';
import { lastName, stringValue, type PythonExtractor } from './extractor.js';
import { getattr } from './reflection.js';

/** A long literal's elements are alike, so the first few give their type. */
const SAMPLED_ELEMENTS = 8;

const NAMING_KEYWORD = /^(related_name|backref|to_attr|alias|validation_alias)$/;

function argument(x: PythonExtractor, node: SyntaxNode): Argument {
  if (node.type === 'keyword_argument') return [node.first!.text, x.visit(node.last)];
  if (node.type === 'list_splat') return ['*', x.visit(node.first)];
  return node.type === 'dictionary_splat' ? ['**', x.visit(node.first)] : x.visit(node);
}

/** A name or attribute without the `use` site that reading it makes. */
export function denote(x: PythonExtractor, node: SyntaxNode): ExprId {
  if (node.type === 'identifier') return x.name(node.text);
  if (node.type !== 'attribute') return x.visit(node);
  const [object, name] = [x.visit(node.first), node.last!.text];
  return name === '__class__' ? x.classOf(object) : x.member(object, name);
}

/** Notes the fields that a class's keywords may set, and the attributes that a call makes by their names. */
function noteKeywords(x: PythonExtractor, callee: string, result: ExprId, written: readonly SyntaxNode[]): void {
  for (const { type, first, last, start } of written) {
    if (type !== 'keyword_argument') continue;
    const key = first!.text;
    const made = callee === 'annotate' ? key : NAMING_KEYWORD.test(key) ? stringValue(last) : undefined;
    if (made) x.facts.site('set', x.member(0, made), x.symbol, start);
    else if (/^[A-Z]/.test(callee)) x.facts.site('fill', x.member(result, key), x.symbol, start);
  }
}

function call(x: PythonExtractor, node: SyntaxNode): ExprId {
  const [callee, list] = [node.first!, node.last!];
  const written = list.type === 'argument_list' ? list.children : [list];
  const origin = x.originOf(callee);
  // `super(Other, self)` starts the search after another class than this one.
  if (origin === 'super')
    return written.length === 0 || written[0].text === x.method?.owner.declaration.name ? x.super() : 0;
  if (origin === 'type' && written.length === 1) return x.classOf(x.visit(written[0]));
  if (origin === 'typing.cast' && written.length === 2) {
    x.visit(written[1]);
    return annotation(x, written[0]);
  }
  const target = denote(x, callee);
  const args = written.map((child) => argument(x, child));
  if (origin === 'getattr' && args.length > 1 && typeof args[0] === 'number') {
    return getattr(x, args[0], written[1], node.field === 'function');
  }
  const fixture = callee.last?.text === 'getfixturevalue' && stringValue(written[0]);
  if (fixture) return injected(x, fixture, node);
  const isImport = origin === 'pytest.importorskip' || (origin === 'importlib.import_module' && written.length === 1);
  const imported = isImport && stringValue(written[0]);
  // It may be optional, so it is never called broken.
  if (imported) return x.imports(x.facts.expression(['union', [x.module(imported), 0]]), node);
  const result = x.call(target, args, callee.type === 'attribute' ? callee.last! : callee);
  node.value = result;
  noteArguments(x, node, written);
  noteKeywords(x, lastName(origin || (callee.last?.text ?? '')), result, written);
  return origin === 'next' && typeof args[0] === 'number'
    ? x.facts.first([x.facts.call(x.member(args[0], '__next__')), result])
    : x.facts.first([modelResultOf(x, node, origin, args), result]);
}

function subscript(x: PythonExtractor, node: SyntaxNode): ExprId {
  const [value] = x.visitAll(node.children);
  const index = node.last!;
  noteOperand(x, node.first);
  noteKey(x, node, value);
  if (index.type === 'slice') return value;
  const element = value && x.facts.call(x.member(value, '__getitem__'), [0]);
  return index.type === 'integer' && /^\d+$/.test(index.text)
    ? x.facts.first([x.item(value, Number(index.text)), element])
    : element;
}

const sample = (x: PythonExtractor, values: ExprId[]): ExprId => x.facts.union(values.slice(0, SAMPLED_ELEMENTS));

function dictionaryOf(x: PythonExtractor, entries: SyntaxNode[]): ExprId {
  const pairs = entries.map((entry) => x.visitAll(entry.children)).filter((pair) => pair.length === 2);
  return x.facts.builtin(
    'dict',
    pairs.length
      ? [0, 1].map((side) =>
          sample(
            x,
            pairs.map((pair) => pair[side]),
          ),
        )
      : [],
  );
}

function containerOf(x: PythonExtractor, type: string, elements: SyntaxNode[]): ExprId {
  if (type === 'dict') return dictionaryOf(x, elements);
  const element = sample(x, x.visitAll(elements));
  return x.facts.builtin(type, element ? [element] : []);
}

const comprehension =
  (type: string): Rule<PythonExtractor> =>
  (x, node) =>
    x.flow.isolated(() =>
      x.block(() => {
        for (const clause of node.children.slice(1)) {
          if (clause.type === 'for_in_clause') assign(x, clause.first, x.elementOf(x.sequence(clause.all('right'))));
          else {
            x.visit(clause);
            assume(x, clause.first, true);
          }
        }
        return containerOf(x, type, node.children.slice(0, 1));
      }),
    );

const [text, bytes] = [literal('str'), literal('bytes')];

export const expressionRules: Rules<PythonExtractor> = {
  identifier(x, node) {
    const name = node.text;
    if (!x.scope.localNamed(name)) x.use(x.lookUp(name), node);
    return x.name(name);
  },
  attribute(x, node) {
    const member = denote(x, node);
    if (node.last!.text !== '__class__') x.use(member, node.last!);
    return (node.first!.type === 'identifier' ? x.flow.get(node.text) : undefined) ?? orManager(x, node, member);
  },
  call,
  subscript,
  keyword_argument: (x, node) => x.visit(node.last),
  parenthesized_expression: transparent,
  // An async function is typed by what awaiting it gives, so only tasks and futures need unwrapping.
  await(x, node) {
    const awaited = x.visit(node.first);
    return awaited && x.facts.first([x.member(awaited, '__awaited__'), awaited]);
  },
  yield(x, node) {
    const value = x.visit(node.first);
    x.written.holds(x.scope.owner.id, node.first, true);
    x.scope.owner.yielded.push(/^yield\s+from\b/.test(node.text) ? x.elementOf(value) : value);
  },
  lambda: (x, node) =>
    x.flow.isolated(() =>
      x.lambda(() => {
        declareParameters(x, node.under('parameters'));
        x.returns(x.visit(node.get('body')));
      }),
    ),
  not_operator(x, node) {
    x.visit(node.last);
    noteNeeded(x, node.last);
  },
  comparison_operator(x, node) {
    x.sequence(node.children);
    for (const side of node.children) noteOperand(x, side);
  },
  binary_operator(x, node) {
    const [left, right] = x.visitAll(node.children);
    const operator = x.facts.text.slice(node.first!.end, node.last!.start);
    // Other operators may take a coroutine: `%` formats it, and libraries chain with `|` and `>>`.
    if (/^\s*[-+*]\s*$/.test(operator)) for (const side of node.children) noteOperand(x, side);
    // pathlib joins with `/`.
    const isPath = node.last!.type === 'string' && operator.includes('/');
    if (isPath) x.written.keep(node);
    const first = x.facts.expressions[left];
    if (first?.[KIND] !== 'builtin') return 0;
    // A number takes on the type of what it scales, and a text that of the path that it is joined to.
    const adapts = /^(int|float|bool)$/.test(nameIn(first)) || operator.includes('/');
    return adapts && right !== left ? 0 : left;
  },
  ...each('tuple expression_list', (x, node) => {
    // The comma is what makes `(a,)` a tuple.
    if (node.children.length === 1) x.facts.mark(node.first!.end);
    const isFixed = node.children.length <= SAMPLED_ELEMENTS && !node.find('list_splat');
    return isFixed ? x.tuple(x.visitAll(node.children)) : containerOf(x, 'tuple', node.children);
  }),
  list: (x, node) => containerOf(x, 'list', node.children),
  set: (x, node) => containerOf(x, 'set', node.children),
  dictionary: (x, node) => dictionaryOf(x, node.children),
  list_comprehension: comprehension('list'),
  set_comprehension: comprehension('set'),
  dictionary_comprehension: comprehension('dict'),
  generator_expression: comprehension('Generator'),
  ...each('string concatenated_string', (x, node) => (/^r?b/i.test(node.text) ? bytes : text)(x, node)),
  integer: literal('int'),
  float: literal('float'),
  ...each('true false', literal('bool')),
  dotted_name: skip,
};
