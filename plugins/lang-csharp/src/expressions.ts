import type { Argument, ExprId } from '@crg/core';
import {
  assignField,
  each,
  memberOrExtension,
  scoped,
  skip,
  valueOf,
  type Extractor,
  type Rules,
  type SyntaxNode,
} from '@crg/tree-sitter';
import { declareParameters, INDEXER, initialiser } from './members.js';
import { builtinOf, declaredName, simpleName, typeArgumentsOf, typeOf } from './types.js';

export function argumentsOf(x: Extractor, list: SyntaxNode | undefined): Argument[] {
  return (list?.children ?? []).map((node) =>
    node.get('name') ? [node.textOf('name'), x.visit(node.last)] : x.visit(node.last),
  );
}

/** Declares the names in a pattern or deconstruction, and returns the type that it tests for. */
export function bindPattern(x: Extractor, pattern: SyntaxNode | undefined, value: ExprId): ExprId {
  if (!pattern) return 0;
  if (pattern.type === 'identifier') x.variable(pattern.text, 0, value);
  else if (/^(tuple_pattern|parenthesized_variable_designation)$/.test(pattern.type)) {
    pattern.children.forEach((part, position) =>
      bindPattern(x, part, x.facts.first([x.item(value, position), x.member(value, `Item${position + 1}`)])),
    );
  } else {
    const type = typeOf(x, pattern.get('type'));
    x.sequence(pattern.children.filter(({ field }) => !field));
    if (pattern.get('name')) x.variable(pattern.textOf('name'), type, value);
    return type;
  }
  return 0;
}

/** The object and the name of `a.b` or `a?.b`. */
function accessOf(x: Extractor, node: SyntaxNode): [object: ExprId, name: SyntaxNode | undefined] {
  return [x.visit(node.first), node.type === 'member_access_expression' ? node.get('name') : node.last!.get('name')];
}

const isAccess = ({ type }: SyntaxNode): boolean =>
  type === 'member_access_expression' || type === 'conditional_access_expression';

function access(x: Extractor, node: SyntaxNode): ExprId {
  const [object, name] = accessOf(x, node);
  if (!name) return index(x, object, node.last!);
  // With type arguments it is a type, whose name has their number, or else a method.
  const names = new Set([declaredName(name), simpleName(name)]);
  return x.use(x.facts.first([...names].map((one) => x.member(object, one))), name);
}

function index(x: Extractor, object: ExprId, list: SyntaxNode): ExprId {
  const args = argumentsOf(x, list);
  if (list.first?.first?.type === 'range_expression') return object;
  return object && x.facts.call(x.use(x.member(object, INDEXER), list), args);
}

function invocation(x: Extractor, node: SyntaxNode): ExprId {
  const callee = node.first!;
  const isName = callee.type === 'identifier' || callee.type === 'generic_name';
  const [object, name] = isAccess(callee) ? accessOf(x, callee) : [0, isName ? callee : undefined];
  const target = !name
    ? x.visit(callee)
    : isName
      ? x.name(simpleName(name))
      : memberOrExtension(x, object, simpleName(name));
  const args = argumentsOf(x, node.get('arguments'));
  if (callee.text === 'nameof') return x.facts.builtin('String');
  const call = x.call(
    target,
    args,
    name ?? callee,
    name && typeArgumentsOf(name).map((argument) => typeOf(x, argument)),
  );
  // `new(...)` and `out var` have the type that the parameter asks for. They have been visited.
  node.under('arguments').forEach(({ last: argument }, position) => {
    const expected = (): ExprId => call && x.facts.expression(['expected', call, position]);
    if (argument?.type === 'implicit_object_creation_expression')
      x.construct(x.classOf(expected()), [['*', 0]], argument);
    else if (argument?.type === 'declaration_expression' && argument.textOf('type') === 'var')
      bindPattern(x, argument, expected());
  });
  return call;
}

function creation(x: Extractor, node: SyntaxNode): ExprId {
  const created = x.construct(typeOf(x, node.get('type')), argumentsOf(x, node.find('argument_list')), node);
  for (const entry of node.inside('initializer_expression')) {
    const isMember = entry.type === 'assignment_expression' && entry.first!.type === 'identifier';
    if (isMember) initialiser(x, entry.last, x.use(x.member(created, entry.first!.text), entry));
    else if (entry.type === 'assignment_expression') x.visit(entry);
    else
      x.call(
        x.member(created, 'Add'),
        x.visitAll(entry.type === 'initializer_expression' ? entry.children : [entry]),
        entry,
      );
  }
  return created;
}

function lambda(x: Extractor, node: SyntaxNode): ExprId {
  return x.lambda(() => {
    const parameters = node.all('parameters').at(-1);
    if (parameters?.type === 'implicit_parameter') x.parameter(parameters.text, 0);
    else declareParameters(x, parameters);
    const value = x.visit(node.last);
    if (node.last!.type !== 'block') x.returns(value);
  });
}

const elementOf = (x: Extractor, source: ExprId): ExprId => x.member(x.protocol(source, 'GetEnumerator'), 'Current');

export const expressionRules: Rules<Extractor> = {
  block: (x, node) =>
    x.block(() => {
      for (const local of node.filter('local_function_statement')) x.scope.names.set(local.textOf('name'), undefined);
      x.sequence(node.children);
    }),
  ...each('for_statement using_statement catch_clause switch_section switch_expression_arm query_expression', scoped),
  foreach_statement: (x, node) =>
    x.block(() => {
      const element = elementOf(x, x.visit(node.get('right')));
      bindPattern(x, node.get('left'), typeOf(x, node.get('type')) || element);
      x.visit(node.get('body'));
    }),
  ...each<Extractor>(
    'declaration_pattern recursive_pattern var_pattern type_pattern declaration_expression catch_declaration',
    (x, node) => bindPattern(x, node, 0),
  ),
  ...each<Extractor>('subpattern with_initializer labeled_statement', (x, node) => x.visit(node.last)),
  from_clause: (x, node) =>
    x.variable(node.textOf('name'), typeOf(x, node.get('type')), elementOf(x, x.visit(node.last))),
  let_clause: (x, node) => x.variable(node.first!.text, 0, x.visit(node.last)),
  identifier: (x, node) => x.read(node),
  generic_name: (x, node) => x.facts.first([x.classOf(typeOf(x, node)), x.read(node, simpleName(node))]),
  this: (x) => x.self(),
  base: (x) => x.super(),
  ...each('member_access_expression conditional_access_expression', access),
  element_access_expression: (x, node) => index(x, x.visit(node.first), node.last!),
  invocation_expression: invocation,
  ...each('object_creation_expression implicit_object_creation_expression', creation),
  ...each('lambda_expression anonymous_method_expression', lambda),
  argument: (x, node) => x.visit(node.last),
  tuple_expression: (x, node) => x.tuple(x.visitAll(node.children)),
  await_expression(x, node) {
    const task = x.visit(node.last);
    return x.member(task, 'Result');
  },
  assignment_expression(x, node) {
    const target = x.visit(node.first);
    const isConstructed = node.last!.type === 'implicit_object_creation_expression';
    initialiser(x, node.last, isConstructed ? x.classOf(target) : target);
    if (node.last!.type === 'invocation_expression') assignField(x, node.first!, node.last!);
    return target;
  },
  ...each<Extractor>('cast_expression as_expression', (x, node) => {
    const [operand, written] = node.type === 'as_expression' ? [node.first, node.last] : [node.last, node.first];
    x.visit(operand);
    return typeOf(x, written);
  }),
  default_expression: (x, node) => typeOf(x, node.first),
  typeof_expression(x, node) {
    if (node.first) node.first.value = typeOf(x, node.first);
    return x.facts.builtin('Type');
  },
  array_creation_expression: valueOf('type'),
  implicit_array_creation_expression: (x, node) =>
    builtinOf(x, 'Array', [x.facts.first(x.visitAll(node.first?.children ?? []).slice(0, 1))]),
  conditional_expression: valueOf('consequence', 'alternative'),
  binary_expression(x, node) {
    const [left, right] = x.visitAll(node.children);
    const operator = x.facts.text.slice(node.first!.end, node.last!.start).trim();
    if (operator === '??') return x.facts.first([left, right]);
    return /^([<>=!]=|[<>]|&&|\|\|)$/.test(operator)
      ? x.facts.builtin('Boolean')
      : right === x.facts.builtin('String')
        ? right
        : left;
  },
  switch_expression: (x, node) => x.facts.first(x.visitAll(node.children).slice(1)),
  with_expression: (x, node) => x.visitAll(node.children)[0],
  ...each('goto_statement explicit_interface_specifier preproc_pragma', skip),
};
