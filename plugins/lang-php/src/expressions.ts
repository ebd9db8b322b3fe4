import { Flag, type Argument, type ExprId } from '@crg/core';
import { branching, each, skip, transparent, type Rule, type Rules, type SyntaxNode } from '@crg/tree-sitter';
import { declareParameters, fillClass } from './declarations.js';
import type { PhpExtractor } from './extractor.js';
import { INCLUDES } from './forms.js';
import { inPestSymbol } from './pest.js';
import { isTestFile } from './testing.js';
import { resolvedBy, useNamedCallback } from './texts-as-code.js';

const NAME = /^(name|qualified_name|relative_name|relative_scope)$/;
const RELATIVE_PATH = /^['"][\w-]+\/[\w{$]/;

function argumentsOf(x: PhpExtractor, node: SyntaxNode): Argument[] {
  return node.inside('arguments').map((argument) => {
    const value = x.visit(argument.last);
    const isSpread = argument.last?.type === 'variadic_unpacking';
    return isSpread
      ? ['*', value]
      : argument.get('name') && argument.children.length > 1
        ? [argument.textOf('name'), value]
        : value;
  });
}

/** `name(...)` makes a closure, and calls nothing. */
const isPassedOn = (call: SyntaxNode): boolean => call.inside('arguments')[0]?.type === 'variadic_placeholder';

const elementOf = (x: PhpExtractor, source: ExprId): ExprId =>
  x.facts.first([source, x.protocol(source, 'getIterator')].map((collection) => x.protocol(collection, 'current')));

/** The class before `::`. */
function scopeOf(x: PhpExtractor, node: SyntaxNode): ExprId {
  if (!NAME.test(node.type)) return x.visit(node);
  node.value = x.classNamed(node.text);
  return node.type === 'relative_scope' ? node.value : x.use(node.value, node);
}

/** The method names that a text may spell, with `*` for what is not known. A function around it may change its case. */
function patternOf(name: SyntaxNode): string {
  const handed = name.inside('arguments')[0]?.last;
  if (handed) return patternOf(handed).replace(/[_-].*/s, '*');
  const parts = name.type === 'encapsed_string' || name.type === 'binary_expression' ? name.children : [name];
  return parts
    .map((part) => (part.type === 'string_content' ? part.text : part.type === 'string' ? part.text.slice(1, -1) : '*'))
    .join('')
    .replace(/\*+/g, '*');
}

function methodCall(x: PhpExtractor, node: SyntaxNode, object: ExprId): ExprId {
  const name = node.get('name')!;
  const args = argumentsOf(x, node);
  if (name.type === 'name' && isPassedOn(node)) return x.use(x.member(object, name.text), name);
  if (name.type === 'name') {
    node.value = x.call(x.member(object, name.text), args, name);
    // Tests also write a URL without its first slash, which no cue shows.
    if (node.inside('arguments').some(({ text }) => RELATIVE_PATH.test(text)) && isTestFile(x.facts.path))
      x.written.keep(node);
    return x.facts.first([resolvedBy(x, node), node.value]);
  }
  const pattern = patternOf(x.heldNames.get(`${x.symbol} ${name.text}`) ?? name);
  if (/\w/.test(pattern)) x.facts.site('reflect', x.member(object, pattern), x.symbol, name.start);
  x.visit(name);
  return 0;
}

function creation(x: PhpExtractor, node: SyntaxNode): ExprId {
  const written = node.first!;
  if (written.type !== 'anonymous_class') {
    return x.construct(
      NAME.test(written.type) ? x.classNamed(written.text) : x.visit(written) && 0,
      argumentsOf(x, node),
      node,
    );
  }
  const args = argumentsOf(x, written);
  const type = x.declared(
    x.define({ kind: 'class', name: '' }, undefined, (declaration) => fillClass(x, written, declaration)),
  );
  return x.construct(type, args, node);
}

function assign(x: PhpExtractor, target: SyntaxNode | undefined, value: ExprId): void {
  if (target?.type === 'variable_name') return x.assign(target.text, value);
  if (target?.type === 'list_literal' || target?.type === 'by_ref') {
    return target.children.forEach((part) => assign(x, part, target.type === 'by_ref' ? value : 0));
  }
  const owner = x.scope.enclosingType;
  const isOwnProperty =
    target?.type === 'member_access_expression' && target.first!.text === '$this' && target.last!.type === 'name';
  if (owner && isOwnProperty && value)
    x.declare({ kind: 'variable', name: `$${target.last!.text}`, value, flags: Flag.Conditional }, owner);
  else if (target?.type === 'member_access_expression')
    x.facts.site('set', x.visit(target), x.symbol, target.last!.start);
  else x.visit(target);
}

/** Narrows a variable that `instanceof` has tested, given the outcome of the condition. */
function assume(x: PhpExtractor, condition: SyntaxNode | undefined, holds: boolean): void {
  if (condition?.type === 'parenthesized_expression') assume(x, condition.first, holds);
  else if (condition?.type === 'unary_op_expression' && condition.text.startsWith('!'))
    assume(x, condition.last, !holds);
  else if (condition?.type === 'binary_expression') {
    const [left, right] = [condition.first!, condition.last!];
    if (condition.find(holds ? '&&' : '||')) [left, right].forEach((side) => assume(x, side, holds));
    else if (holds && condition.find('instanceof') && NAME.test(right.type))
      x.flow.set(left.text, x.facts.instance(x.classNamed(right.text)));
  }
}

function choose(x: PhpExtractor, node: SyntaxNode): ExprId {
  const clauses = [node, ...node.all('alternative')];
  const conditionOf = (clause: SyntaxNode | undefined): SyntaxNode | undefined =>
    clause === node || clause?.type === 'else_if_clause' ? clause.get('condition') : undefined;
  let tested = 0;
  return x.facts.union(
    x.flow.chain(conditionOf(clauses.at(-1)) ? [...clauses, undefined] : clauses, {
      test: (clause) => (tested = x.visit(conditionOf(clause))),
      assume: (clause, holds) => assume(x, conditionOf(clause), holds),
      // `a ?: b` has no body.
      run: (clause) =>
        conditionOf(clause) ? x.visit(clause!.get('body')) || (clause!.get('body') ? 0 : tested) : x.visit(clause),
    }),
  );
}

/** Whether a closure is bound to another class on the spot. It then sees all that is private there. */
const isRebound = ({ facts: { text } }: PhpExtractor, { start, end }: SyntaxNode): boolean =>
  /Closure::bind\(\s*$/.test(text.slice(Math.max(0, start - 80), start)) ||
  /^\s*\)\s*->(bindTo|call)\(/.test(text.slice(end, end + 80));

const closure: Rule<PhpExtractor> = (x, node) =>
  x.flow.isolated(() =>
    x.lambda((declaration) => {
      declareParameters(x, node);
      if (isRebound(x, node)) for (const name of node.text.match(/\$\w+/g) ?? []) x.flow.set(name, 0);
      declaration.type = x.visit(node.get('return_type'));
      const value = x.visit(node.get('body'));
      if (node.type === 'arrow_function') x.returns(value, node.get('body'));
    }),
  );

function include(x: PhpExtractor, node: SyntaxNode): void {
  const path = /^\w+[\s(]*(?:(?:__DIR__|dirname\(__FILE__\))\s*\.\s*['"]\/|['"])([^'"$]+)['"][\s)]*$/.exec(
    node.text,
  )?.[1];
  if (!path) return void x.sequence(node.children);
  x.facts.ignore(node.start, node.end);
  x.imports(x.module(path), node);
}

export const expressionRules: Rules<PhpExtractor> = {
  variable_name: (x, { text }) => x.flow.get(text) ?? (text === '$this' ? x.self() : 0),
  ...each<PhpExtractor>('name qualified_name', (x, node) => x.use(x.resolve(node.text, 'const'), node)),
  function_call_expression(x, node) {
    const callee = node.first!;
    const target = NAME.test(callee.type) ? x.resolve(callee.text, 'function') : x.visit(callee);
    if (isPassedOn(node)) return x.use(target, callee);
    useNamedCallback(x, node);
    const result = inPestSymbol(x, node, () => x.call(target, argumentsOf(x, node), callee));
    return x.facts.first([resolvedBy(x, node), result]);
  },
  ...each<PhpExtractor>('member_call_expression nullsafe_member_call_expression', (x, node) =>
    methodCall(x, node, x.visit(node.first)),
  ),
  scoped_call_expression: (x, node) => methodCall(x, node, scopeOf(x, node.first!)),
  ...each<PhpExtractor>('member_access_expression nullsafe_member_access_expression', (x, node) => {
    const object = x.visit(node.first);
    if (node.last!.type !== 'name') return void x.visit(node.last);
    const member = x.readField(x.member(object, `$${node.last!.text}`), node.last!);
    return x.flow.get(node.text) ?? member;
  }),
  ...each<PhpExtractor>('scoped_property_access_expression class_constant_access_expression', (x, node) => {
    const owner = scopeOf(x, node.first!);
    return node.last!.text === 'class' ? owner : x.readField(x.member(owner, node.last!.text), node.last!);
  }),
  object_creation_expression: creation,
  ...each('anonymous_function arrow_function', closure),
  ...each<PhpExtractor>('assignment_expression reference_assignment_expression', (x, node) => {
    const visited = x.visit(node.last);
    const value = (node.first!.type === 'variable_name' && x.documented(node, 'var', node.first!.text)) || visited;
    assign(x, node.first, value);
    if (node.first!.type !== 'variable_name') return value;
    x.holds(node.last);
    x.heldNames.set(`${x.symbol} ${node.first!.text}`, node.last!);
    return value;
  }),
  array_creation_expression(x, node) {
    const values = node.children.map((element) => x.sequence(element.children));
    // `[$object, 'method']` is how PHP passes a method.
    const method = node.children.length === 2 ? /^['"](\w+)['"]$/.exec(node.last!.text)?.[1] : undefined;
    const isHanded = node.first?.first?.type === 'variable_name' && values[0] !== 0;
    if (method && (isHanded || /^\$this$|::class$/.test(node.first!.text))) x.use(x.member(values[0], method), node);
    const element = x.facts.union(values.slice(0, 4));
    return element && x.arrayOf(element);
  },
  subscript_expression: (x, node) => x.protocol(x.visitAll(node.children)[0], 'offsetGet'),
  binary_expression(x, node) {
    const [left, right] = [x.visit(node.first), node.last!];
    if (node.find('instanceof') && NAME.test(right.type)) return void x.instanceNamed(right.text, right);
    const [value] = x.flow.branch(
      () => {
        if (node.find('&&', '||')) assume(x, node.first, node.find('&&') !== undefined);
        return x.visit(right);
      },
      () => 0,
    );
    return node.find('??') ? x.facts.union([left, value]) : 0;
  },
  ...each('if_statement conditional_expression', choose),
  switch_block: branching('case_statement', 'default_statement'),
  match_block: branching('match_conditional_expression', 'match_default_expression'),
  try_statement: branching('body', 'catch_clause'),
  ...each('while_statement for_statement', branching('body')),
  foreach_statement(x, node) {
    const [source, target] = node.children;
    const element = elementOf(x, x.visit(source));
    x.flow.maybe(() => {
      if (target?.type === 'pair') assign(x, target.first, 0);
      assign(x, target?.type === 'pair' ? target.last : target, element);
      x.visit(node.get('body'));
    });
  },
  catch_clause(x, node) {
    assign(x, node.get('name'), x.visit(node.get('type')));
    x.visit(node.get('body'));
  },
  ...each<PhpExtractor>('return_statement throw_expression continue_statement', (x, node) => {
    const value = x.visit(node.first);
    if (node.type === 'return_statement') x.returns(value, node.first);
    x.flow.leave();
  }),
  ...each(INCLUDES, include),
  ...each('parenthesized_expression clone_expression error_suppression_expression', transparent),
  ...each('match_expression match_conditional_expression match_default_expression', transparent),
  argument: (x, node) => x.visit(node.last),
  ...each('goto_statement named_label_statement declare_directive', skip),
};
