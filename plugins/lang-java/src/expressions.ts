import { KIND, type ExprId } from '@crg/core';
import { mayBePackage } from '@crg/jvm';
import {
  anonymousInstance,
  assignField,
  chainConstructor,
  each,
  returning,
  scoped,
  skip,
  transparent,
  valueOf,
  type Extractor,
  type Rules,
  type SyntaxNode,
} from '@crg/tree-sitter';
import { noteCases, noteDemanded, noteFit, noteIterated, noteTested, passMethod } from './checks.js';
import { CONSTRUCTOR, declareParameters } from './declarations.js';
import { arrayOf, qualified } from './types.js';

const COMPARISON = /^\s*([<>=!]=|[<>](?![<>])|&&|\|\|)/;
const ARITHMETIC = /^\s*([-*%<>]|\/(?![/*]))/;

function fieldAccess(x: Extractor, node: SyntaxNode): ExprId {
  const [object, field] = [node.first!, node.last!];
  if (field.type === 'this') return x.facts.instance(x.visit(object));
  // A Kotlin companion's members are those of its class.
  if (field.text === 'Companion') return x.visit(object);
  // `java.util.List` in an expression starts with a name that nothing declares.
  const isPackage = mayBePackage(x, object.text, field.text);
  const member = x.member(x.visit(object), field.text);
  return x.use(isPackage ? x.facts.first([member, qualified(x, node.text.split('.'))]) : member, field);
}

function invocation(x: Extractor, node: SyntaxNode): ExprId {
  const [object, name] = [node.get('object'), node.get('name')!];
  // After other statements, a constructor's call of another is read as a method's.
  if (name.text === 'this' || name.text === 'super') {
    chainConstructor(x, name.text === 'this', x.visitAll(node.under('arguments')), node);
    return 0;
  }
  const written = x.visit(object);
  // `Interface.super.method()`.
  const receiver = object !== node.find('super') && node.find('super') ? x.facts.instance(written) : written;
  const callee = object ? x.member(receiver, name.text) : x.name(name.text);
  return x.call(callee, x.visitAll(node.under('arguments')), name, x.visitAll(node.under('type_arguments')));
}

function creation(x: Extractor, node: SyntaxNode): ExprId {
  const [type, body] = [node.get('type'), node.find('class_body')];
  const outer =
    node.first === type || node.first!.type.includes('annotation') || node.first!.field ? 0 : x.visit(node.first);
  const instance = outer ? x.facts.instance(x.member(x.classOf(outer), type!.text)) : x.visit(type);
  const created = x.construct(instance, x.visitAll(node.under('arguments')), node);
  if (!body) return created;
  const anonymous = anonymousInstance(x, [instance], body);
  x.facts.site('fit', x.facts.expression(['tuple', [anonymous, instance]]), x.symbol, node.start);
  return anonymous;
}

function methodReference(x: Extractor, node: SyntaxNode): ExprId {
  const owner = x.visit(node.first);
  if (node.children.length > 1 && node.last!.type === 'identifier')
    return passMethod(x, x.member(owner, node.last!.text), node);
  passMethod(x, x.member(owner, CONSTRUCTOR), node);
  return x.functionType([], node.first!.type.includes('type') ? owner : x.facts.instance(owner));
}

function binary(x: Extractor, node: SyntaxNode): ExprId {
  const [left, right] = x.visitAll(node.children);
  const operator = x.facts.text.slice(node.first!.end, node.last!.start);
  if (/^\s*(&&|\|\|)/.test(operator)) for (const side of [node.first, node.last]) noteTested(x, side);
  if (ARITHMETIC.test(operator)) for (const side of [node.first, node.last]) noteDemanded(x, side, 'Double');
  if (COMPARISON.test(operator)) return x.facts.builtin('Boolean');
  const [text, ...wide] = ['String', 'Double', 'Float', 'Long'].map((type) => x.facts.builtin(type));
  if (left === text || right === text) return text;
  const number =
    wide.find((type) => type === left || type === right) ?? (left && x.facts.first([x.member(left, '$sum'), left]));
  const mayJoin = operator.trim() === '+' && x.facts.expressions[right][KIND] !== 'builtin';
  return mayJoin ? x.facts.first([x.member(right, '$joined'), number]) : number;
}

/** A type followed by a name: a pattern, a resource, a caught exception, a loop's variable. */
function declareTyped(x: Extractor, node: SyntaxNode, inferred: ExprId = 0): void {
  const name = node.get('name') ?? node.find('identifier');
  const type = node.get('type') ?? node.get('right') ?? node.children.find((child) => child.type !== 'modifiers');
  x.variable(name?.text ?? '', arrayOf(x, x.visit(type), node.all('dimensions')), inferred);
}

export const expressionRules: Rules<Extractor> = {
  ...each(
    'block constructor_body for_statement catch_clause try_with_resources_statement switch_block switch_rule',
    scoped,
  ),
  enhanced_for_statement: (x, node) =>
    x.block(() => {
      declareTyped(x, node, x.protocol(x.visit(node.get('value')), 'iterator', 'next'));
      noteIterated(x, node.get('value'));
      x.visit(node.get('body'));
    }),
  resource: (x, node) => (node.get('name') ? declareTyped(x, node, x.visit(node.get('value'))) : x.visit(node.first)),
  ...each<Extractor>('catch_formal_parameter type_pattern record_pattern_component', (x, node) =>
    declareTyped(x, node),
  ),
  instanceof_expression(x, node) {
    x.visit(node.get('left'));
    if (node.get('name')) declareTyped(x, node);
    else x.visit(node.last);
    return x.facts.builtin('Boolean');
  },
  record_pattern(x, node) {
    const [first, ...rest] = node.first!.text.replace(/<.*/s, '').split('.');
    x.typed(x.path(x.name(first), rest), node);
    x.sequence(node.children.slice(1));
  },
  return_statement(x, node) {
    returning(x, node);
    noteFit(x, node.last, x.scope.owner.declaration.type);
  },
  throw_statement(x, node) {
    x.visit(node.last);
    noteDemanded(x, node.last, 'Throwable');
  },
  ...each<Extractor>('if_statement while_statement do_statement', (x, node) => {
    x.visitAll(node.children);
    noteTested(x, node.get('condition'));
  }),
  unary_expression(x, node) {
    const value = transparent(x, node);
    if (x.facts.text[node.start] === '!') noteTested(x, node.last);
    return value;
  },
  labeled_statement: (x, node) => x.visit(node.last),
  ...each('break_statement continue_statement', skip),
  identifier: (x, node) => x.read(node),
  this: (x) => x.self(),
  super: (x) => x.super(),
  field_access: fieldAccess,
  method_invocation: invocation,
  object_creation_expression: creation,
  method_reference: methodReference,
  explicit_constructor_invocation: (x, node) =>
    chainConstructor(x, node.textOf('constructor') === 'this', x.visitAll(node.under('arguments')), node),
  lambda_expression: (x, node) =>
    x.lambda(() => {
      const parameters = node.first!;
      declareParameters(x, parameters.type === 'identifier' ? [parameters] : parameters.children);
      const value = x.visit(node.last);
      if (node.last!.type !== 'block') x.returns(value, node.last);
    }),
  array_access: (x, node) => x.member(x.visitAll(node.children)[0], '$element'),
  array_creation_expression: (x, node) => arrayOf(x, valueOf('type')(x, node) || 0, node.all('dimensions')),
  class_literal: (x, node) => x.facts.builtin('Class', [x.visit(node.first)]),
  cast_expression(x, node) {
    const [type] = x.visitAll(node.all('type'));
    x.expect(x.visit(node.get('value')), type);
    return type;
  },
  assignment_expression(x, node) {
    const [left, right] = x.visitAll(node.children);
    x.expect(right, left);
    if (node.last!.type === 'method_invocation') assignField(x, node.first!, node.last!);
    if (x.facts.text.slice(node.first!.end, node.last!.start).trim() === '=') noteFit(x, node.last, left);
    return left;
  },
  switch_expression(x, node) {
    noteCases(x, x.visit(node.first), node.under('body'));
    return x.facts.union(x.block(() => x.visitAll(node.under('body'))));
  },
  ternary_expression(x, node) {
    const value = valueOf('consequence', 'alternative')(x, node);
    noteTested(x, node.get('condition'));
    return value;
  },
  binary_expression: binary,
  ...each('parenthesized_expression expression_statement update_expression', transparent),
};
