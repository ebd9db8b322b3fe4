import { Flag, KIND, LAST_PARAMETER, type Argument, type ExprId } from '@crg/core';
import { mayBePackage } from '@crg/jvm';
import { each, memberOrExtension, scoped, skip, transparent, type Rules, type SyntaxNode } from '@crg/tree-sitter';
import { declareParameters } from './declarations.js';
import { NARROWED, RECEIVER, TYPES, type KotlinExtractor } from './extractor.js';
import { inKotestSymbol } from './kotest.js';

const OPERATORS = new Map([
  ['+', 'plus'],
  ['-', 'minus'],
  ['*', 'times'],
  ['/', 'div'],
  ['%', 'rem'],
]);

export function argumentsOf(x: KotlinExtractor, list: SyntaxNode | undefined): Argument[] {
  return (list?.children ?? []).map((node) => {
    const value = x.visit(node.last);
    return node.last?.type === 'spread_expression'
      ? ['*', value]
      : node.children.length > 1
        ? [node.first!.text, value]
        : value;
  });
}

export function bindVariable(x: KotlinExtractor, variable: SyntaxNode | undefined, value: ExprId): void {
  if (variable?.type === 'multi_variable_declaration') {
    variable.children.forEach((part, position) => bindVariable(x, part, x.protocol(value, `component${position + 1}`)));
  } else if (variable) x.variable(variable.find('identifier')?.text ?? '', x.visit(variable.find(...TYPES)), value);
}

/** The grammar binds a prefix operator tighter than a call: `!f(x)` reads as `(!f)(x)`. */
const withoutPrefix = (node: SyntaxNode): SyntaxNode =>
  node.type === 'unary_expression' && node.last && node.last.end === node.end ? withoutPrefix(node.last) : node;

function calleeOf(x: KotlinExtractor, written: SyntaxNode): ExprId {
  const node = withoutPrefix(written);
  if (node.type === 'navigation_expression') return memberOrExtension(x, x.visit(node.first), node.last!.text);
  if (node.type !== 'identifier') return x.valueOnly(x.visit(node));
  // A local hides a function only if it can be called, and most locals that share a function's name cannot.
  const local = x.scope.localNamed(node.text);
  const isCallable = local && x.facts.expressions[local.type ?? local.value ?? 0][KIND] === 'declared';
  return isCallable ? x.valueOnly(x.name(node.text)) : x.bare(node.text, true);
}

/** A property, which in a Java class is a getter. */
function property(x: KotlinExtractor, object: ExprId, name: SyntaxNode): ExprId {
  const own = memberOrExtension(x, object, name.text);
  if (!object || !/^[a-z]/.test(name.text)) return x.use(own, name);
  const getter = x.member(
    object,
    /^is[A-Z]/.test(name.text) ? name.text : `get${name.text[0].toUpperCase()}${name.text.slice(1)}`,
  );
  x.use(x.facts.first([own, getter]), name);
  return x.facts.first([own, x.facts.call(getter)]);
}

/** `f(a) { ... }` reads as a call of a call. */
export const headOf = (node: SyntaxNode): SyntaxNode =>
  node.find('annotated_lambda') &&
  node.children.length === 2 &&
  node.first!.type === 'call_expression' &&
  !node.first!.find('annotated_lambda')
    ? node.first!
    : node;

function call(x: KotlinExtractor, node: SyntaxNode): ExprId {
  const [head, trailing] = [headOf(node), node.find('annotated_lambda')?.last];
  const callee = calleeOf(x, head.first!);
  const args = argumentsOf(x, head.find('value_arguments'));
  if (trailing) {
    trailing.value = lambda(x, trailing, head.first!.last?.text ?? head.first!.text);
    args.push([LAST_PARAMETER, trailing.value]);
  }
  return x.call(
    callee,
    args,
    head.first!.type === 'navigation_expression' ? head.first!.last! : head,
    x.visitAll(head.inside('type_arguments')),
  );
}

function lambda(x: KotlinExtractor, node: SyntaxNode, label = ''): ExprId {
  return x.lambda(() => {
    const parameters = node.find('lambda_parameters');
    x.parameter(RECEIVER, 0, Flag.Receiver);
    const receiver = x.name(RECEIVER);
    if (!parameters && /\bit\b/.test(node.text)) x.parameter('it', 0, Flag.Optional);
    parameters?.children.forEach((parameter, position) => {
      const isPlain = parameter.type === 'variable_declaration';
      x.parameter(isPlain ? parameter.first!.text : `#${position}`, isPlain ? x.visit(parameter.find(...TYPES)) : 0);
      if (!isPlain) bindVariable(x, parameter, x.name(`#${position}`));
    });
    x.wildcard(receiver);
    x.withReceiver(label, receiver, () =>
      x.block(() => x.returns(x.sequence(node.children.filter((child) => child !== parameters)))),
    );
  });
}

/** `f<T>(x)` and `f<T> { }` read as two comparisons. */
function misreadCall(x: KotlinExtractor, node: SyntaxNode): ExprId | undefined {
  const [left, operand] = [node.first!, node.last!];
  const isAdjacent =
    left.type === 'binary_expression' && x.facts.text[left.first!.end] === '<' && x.facts.text[left.end] === '>';
  if (!isAdjacent || !/^(parenthesized_expression|lambda_literal)$/.test(operand.type)) return undefined;
  const [callee, type] = [calleeOf(x, left.first!), x.facts.instance(x.visit(left.last))];
  return x.call(
    callee,
    [operand.type === 'lambda_literal' ? [LAST_PARAMETER, x.visit(operand)] : x.visit(operand)],
    node,
    [type],
  );
}

/** Declares a name again with the type that a condition proves. */
function narrow(x: KotlinExtractor, condition: SyntaxNode | undefined): void {
  if (
    condition?.type === 'binary_expression' &&
    /^\s*&&/.test(x.facts.text.slice(condition.first!.end, condition.last!.start))
  ) {
    for (const side of condition.children) narrow(x, side);
  } else if (condition?.type === 'is_expression' && !condition.find('!is'))
    narrowTo(x, condition.first, condition.last);
}

function narrowTo(x: KotlinExtractor, subject: SyntaxNode | undefined, type: SyntaxNode | undefined): void {
  if (subject?.type === 'identifier') x.variable(subject.text, x.visit(type));
  else if (subject?.type === 'this_expression') {
    const narrowed = x.visit(type);
    x.wildcard(narrowed);
    x.variable(NARROWED, narrowed);
  }
}

function when(x: KotlinExtractor, node: SyntaxNode): ExprId {
  const written = node.find('when_subject');
  const variable = written?.find('variable_declaration');
  bindVariable(x, variable, x.visit(written?.last));
  return x.facts.first(
    node.filter('when_entry').map((entry) =>
      x.block(() => {
        const conditions = entry.all('condition');
        x.sequence(conditions);
        if (conditions.length === 1 && conditions[0].type !== 'type_test') narrow(x, conditions[0]);
        else if (conditions.length === 1 && !conditions[0].find('!is'))
          narrowTo(x, variable?.first ?? written?.last, conditions[0].last);
        return x.visit(entry.last);
      }),
    ),
  );
}

export const expressionRules: Rules<KotlinExtractor> = {
  block: scoped,
  identifier(x, node) {
    if (node.text === 'true' || node.text === 'false') return x.facts.builtin('Boolean');
    if (node.text === 'null') return 0;
    return x.scope.localNamed(node.text) ? x.name(node.text) : x.use(x.bare(node.text), node);
  },
  this_expression(x, node) {
    // Only its expected type tells whether a lambda has a receiver.
    const receivers = x.receivers
      .filter(({ label }) => !node.first || label === node.first.text)
      .map(({ value }) => value);
    return x.facts.first(receivers.reverse());
  },
  super_expression: (x, node) => x.visit(node.find(...TYPES)) || x.super(),
  navigation_expression(x, node) {
    const [object, name] = [x.visit(node.first), node.last!.text];
    if (name === 'class') return x.facts.instance(x.member(x.package('kotlin.reflect'), 'KClass'));
    if (name === 'Companion') return object;
    const own = property(x, object, node.last!);
    if (!mayBePackage(x, node.first!.text, name)) return own;
    return x.facts.first([own, x.use(x.member(x.package(node.first!.text), name), node)]);
  },
  callable_reference: (x, node) =>
    x.use(
      node.children.length > 1
        ? memberOrExtension(x, x.visit(node.first), node.last!.text)
        : x.bare(node.last?.text ?? ''),
      node,
    ),
  call_expression: (x, node) => inKotestSymbol(x, node, headOf(node), () => call(x, node)),
  infix_expression: (x, { children: [left, name, right] }) =>
    x.call(memberOrExtension(x, x.visit(left), name.text), [x.visit(right)], name),
  index_expression(x, node) {
    const [object, ...args] = x.visitAll(node.children);
    return object && x.facts.call(x.use(memberOrExtension(x, object, 'get'), node), args);
  },
  lambda_literal: (x, node) => lambda(x, node),
  anonymous_function: (x, node) =>
    x.lambda(() => {
      declareParameters(x, node.inside('function_value_parameters'));
      x.visit(node.find('function_body'));
    }),
  binary_expression(x, node) {
    const misread = misreadCall(x, node);
    if (misread !== undefined) return misread;
    const operator = x.facts.text.slice(node.first!.end, node.last!.start).trim();
    const left = x.visit(node.first);
    const right = x.block(() => {
      if (operator === '&&') narrow(x, node.first);
      return x.visit(node.last);
    });
    const method = OPERATORS.get(operator);
    if (method) return left && x.facts.first([x.call(memberOrExtension(x, left, method), [right], node), left]);
    return operator === '?:' ? x.facts.first([left, right]) : x.facts.builtin('Boolean');
  },
  if_expression(x, node) {
    const [condition, then, otherwise] = node.children;
    x.visit(condition);
    const value = x.block(() => {
      narrow(x, condition);
      return x.visit(then);
    });
    // After `if (x !is T) return`, x is a T.
    if (condition.find('!is') && !otherwise && /^\{?\s*(return|throw|continue)\b/.test(then?.text ?? ''))
      narrowTo(x, condition.first, condition.last);
    return x.facts.first([value, x.visit(otherwise)]);
  },
  when_expression: (x, node) => x.block(() => when(x, node)),
  for_statement: (x, node) =>
    x.block(() => {
      const at = node.children.findIndex(({ type }) => type.endsWith('variable_declaration'));
      bindVariable(x, node.children[at], x.protocol(x.visit(node.children[at + 1]), 'iterator', 'next'));
      x.sequence(node.children.slice(at + 2));
    }),
  catch_block: (x, node) =>
    x.block(() => {
      bindVariable(x, node, 0);
      return x.visit(node.last);
    }),
  try_expression: (x, node) => x.visitAll(node.children)[0],
  return_expression(x, node) {
    const value = x.visit(node.last?.field ? undefined : node.last);
    x.expect(value, x.scope.namedOwner.declaration.type);
    if (value && !node.first!.field) x.written.holds(x.scope.namedOwner.id, node.last, true);
  },
  value_argument: (x, node) => x.visit(node.last),
  ...each(
    'parenthesized_expression unary_expression as_expression spread_expression annotated_expression labeled_expression',
    transparent,
  ),
  ...each('file_annotation label', skip),
};
