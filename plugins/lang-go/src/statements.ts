import type { Argument, ExprId } from '@crg/core';
import { each, literal, scoped, transparent, type Extractor, type Rules, type SyntaxNode } from '@crg/tree-sitter';
import { noteFields, noteFit, noteResults, noteReturned } from './checks.js';
import { inGinkgoSymbol } from './ginkgo.js';
import { declareSignature, typeName } from './types.js';

/** The values that `count` names take. One call gives its results; `v, ok := m[k]` gives its value to the first. */
export function spread(x: Extractor, nodes: SyntaxNode[], count: number): ExprId[] {
  const values = x.visitAll(nodes);
  noteResults(x, nodes, count);
  const isCall = count > 1 && nodes.length === 1 && nodes[0].type === 'call_expression';
  return isCall ? Array.from({ length: count }, (_, position) => x.item(values[0], position)) : values;
}

function bind(x: Extractor, node: SyntaxNode, values: ExprId[]): void {
  const targets = node.under('left');
  if (!node.find(':=')) return void x.visitAll(targets);
  targets.forEach(({ text: name }, index) => {
    // A name that this scope already has keeps its type.
    if (name === '_' || x.scope.names.has(name)) return;
    x.variable(name, 0, values[index] ?? 0);
    if (node.under('right').length === targets.length) x.holds(node.under('right')[index]);
  });
}

/** A name, selector or instantiation without the `use` site that reading it makes. */
function denote(x: Extractor, node: SyntaxNode): ExprId {
  switch (node.type) {
    case 'identifier':
      return x.name(node.text);
    case 'selector_expression':
      x.visit(node.first);
      noteResults(x, [node.first!]);
      return x.member(node.first!.value ?? 0, node.last!.text);
    case 'parenthesized_expression':
    case 'unary_expression':
      return node.last ? denote(x, node.last) : 0;
    default:
      return x.visit(node);
  }
}

/** An expression that the grammar could not tell from a type: `T` in `make(T)`. */
const asType = (x: Extractor, node: SyntaxNode): ExprId =>
  node.type === 'identifier' || node.type === 'selector_expression' ? x.typed(denote(x, node), node) : x.visit(node);

/** `new` takes a type or a value, and only its declaration tells which one a name is. */
function newValue(x: Extractor, node: SyntaxNode): ExprId {
  const isReadAsType = node.type === 'type_identifier' || node.type === 'qualified_type';
  if (!isReadAsType && node.type !== 'identifier' && node.type !== 'selector_expression') return x.visit(node);
  const named = isReadAsType ? x.use(typeName(x, node), node) : x.visit(node);
  return x.facts.first([x.facts.instance(named), named]);
}

function call(x: Extractor, node: SyntaxNode): ExprId {
  const [callee, written] = [node.first!, node.under('arguments')];
  const builtin = callee.type === 'identifier' && written.length && !x.scope.localNamed(callee.text) ? callee.text : '';
  if (builtin === 'new') return newValue(x, written[0]);
  if (builtin === 'make') return [asType(x, written[0]), x.sequence(written.slice(1))][0];
  if (builtin === 'append') {
    const [slice] = x.visitAll(written);
    if (written.length > 1) noteResults(x, written);
    return slice;
  }
  let target = denote(x, callee.type === 'index_expression' ? callee.first! : callee);
  let typeArgs = x.visitAll(node.under('type_arguments'));
  if (callee.type === 'index_expression') {
    // `f[x]()` calls an element or instantiates a function.
    typeArgs = [asType(x, callee.last!)];
    target = x.facts.first([x.member(x.use(target, callee), '_element'), target]);
  }
  // A lone call may supply several arguments.
  const isSpread = (argument: SyntaxNode): boolean =>
    argument.type === 'variadic_argument' || (written.length === 1 && argument.type === 'call_expression');
  const args = written.map((argument): Argument => (isSpread(argument) ? ['*', x.visit(argument)] : x.visit(argument)));
  if (written.length > 1 || /^(len|cap|panic|string|u?int\d*)$/.test(builtin)) noteResults(x, written);
  return x.call(target, args, callee.type === 'selector_expression' ? callee.last! : callee, typeArgs);
}

function compositeLiteral(x: Extractor, node: SyntaxNode): ExprId {
  const type = x.visit(node.first);
  x.construct(type, [], node);
  // Only the keys of a map, array or slice are expressions; those of a struct are field names.
  const hasValueKeys = /^(map|array|slice|implicit_length_array)_type$/.test(node.first!.type);
  if (hasValueKeys) for (const entry of node.under('body')) x.sequence(entry.children);
  else x.visit(node.last);
  noteFields(x, node, type, !hasValueKeys);
  return type;
}

function typeSwitch(x: Extractor, node: SyntaxNode): void {
  x.visit(node.get('initializer'));
  const [alias, subject] = [node.textOf('alias'), x.visit(node.get('value'))];
  for (const branch of node.filter('type_case', 'default_case')) {
    x.block(() => {
      const types = x.visitAll(branch.all('type'));
      if (alias) x.variable(alias, 0, types.length === 1 ? types[0] : subject);
      x.visit(branch.find('statement_list'));
    });
  }
}

export const statementRules: Rules<Extractor> = {
  ...each('block expression_case default_case communication_case', scoped),
  ...each<Extractor>('if_statement for_statement expression_switch_statement', (x, node) => {
    scoped(x, node);
    noteResults(x, [...node.all('condition'), ...node.all('value')]);
  }),
  type_switch_statement: (x, node) => x.block(() => typeSwitch(x, node)),
  short_var_declaration: (x, node) => bind(x, node, spread(x, node.under('right'), node.under('left').length)),
  assignment_statement(x, node) {
    x.sequence(node.children);
    const [left, right] = [node.under('left'), node.under('right')];
    noteResults(x, right, left.length);
    if (left.length === right.length)
      right.forEach((value, index) => left[index].text !== '_' && noteFit(x, value, left[index].value));
    // `var router *gin.Engine` is often given its value later.
    const id = x.facts.lastDeclared(node.textOf('left'));
    const { kind, type } = x.facts.declarations[id];
    if (kind === 'variable' && type && node.last!.first?.type === 'call_expression')
      x.written.holds(id, node.last, true);
  },
  return_statement(x, node) {
    x.sequence(node.children);
    noteReturned(x, node.first?.children ?? []);
    x.written.holds(x.scope.owner.id, node.first, true);
  },
  receive_statement: (x, node) => bind(x, node, [x.visit(node.get('right'))]),
  range_clause(x, node) {
    const source = x.visit(node.get('right'));
    noteResults(x, node.all('right'));
    bind(x, node, [x.member(source, '_first'), x.member(source, '_element')]);
  },
  identifier: (x, node) => x.read(node),
  selector_expression: (x, node) => x.use(denote(x, node), node.last!),
  call_expression: (x, node) => inGinkgoSymbol(x, node, () => call(x, node)),
  composite_literal: compositeLiteral,
  keyed_element: (x, node) =>
    void x.sequence(node.first!.first?.type === 'identifier' ? node.children.slice(1) : node.children),
  func_literal: (x, node) =>
    x.lambda((signature) => {
      declareSignature(x, node, signature);
      x.visit(node.get('body'));
    }),
  index_expression(x, node) {
    const [operand] = x.visitAll(node.children);
    noteResults(x, node.children);
    return x.member(operand, '_element');
  },
  slice_expression: (x, node) => x.visitAll(node.children)[0],
  binary_expression(x, node) {
    const [left, right] = x.visitAll(node.children);
    noteResults(x, node.children);
    const operator = x.facts.text.slice(node.first!.end, node.last!.start).trim();
    if (/^([=!<>]=|[<>])$/.test(operator)) return x.facts.builtin('bool');
    // A number takes the type of the other operand.
    return left === x.facts.builtin('int') && !/^(<<|>>)$/.test(operator) ? right : left;
  },
  unary_expression(x, node) {
    const operand = x.visit(node.last);
    noteResults(x, [node.last!]);
    return node.find('<-') ? x.member(operand, '_first') : operand;
  },
  parenthesized_expression: transparent,
  type_assertion_expression(x, node) {
    const [operand, type] = x.visitAll(node.children);
    noteResults(x, [node.first!]);
    // An interface may be asserted of any other, and a pointer is never one.
    if (node.last!.type === 'pointer_type') noteFit(x, node.last, operand);
    return type;
  },
  type_conversion_expression(x, node) {
    const [type, operand] = [node.first!, x.visit(node.last)];
    // `f[T](x)` reads like a conversion.
    return type.type === 'generic_type'
      ? x.call(typeName(x, type.first!), [operand], node, x.visitAll(type.under('type_arguments')))
      : x.visit(type);
  },
  type_instantiation_expression: (x, node) => x.use(typeName(x, node.first!), node),
  ...each('interpreted_string_literal raw_string_literal', literal('string')),
  ...each('int_literal float_literal rune_literal', literal('int')),
  ...each('true false', literal('bool')),
};
