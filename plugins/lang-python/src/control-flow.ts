import type { ExprId } from '@crg/core';
import type { Rules, SyntaxNode } from '@crg/tree-sitter';
import { annotation } from './annotations.js';
import { assign, assignWritten } from './assignments.js';
import { noteAnnotated, noteNeeded, noteOperand } from './checks.js';
import type { PythonExtractor } from './extractor.js';

const HANDLES_IMPORT = /^except\s*(?::|[^:]*\b(?:ImportError|ModuleNotFoundError|Exception)\b)/;

function test(x: PythonExtractor, condition: SyntaxNode | undefined): ExprId {
  const value = x.visit(condition);
  noteNeeded(x, condition);
  return value;
}

/** Narrows the names that a condition tests, given its outcome. */
export function assume(x: PythonExtractor, condition: SyntaxNode | undefined, holds: boolean): void {
  if (condition?.type === 'parenthesized_expression') assume(x, condition.first, holds);
  else if (condition?.type === 'not_operator') assume(x, condition.last, !holds);
  else if (condition?.type === 'boolean_operator') {
    if (Boolean(condition.find('and')) === holds)
      for (const side of [condition.first, condition.last]) assume(x, side, holds);
  } else if (condition?.type === 'comparison_operator') {
    const [, subject, not] = /^(\w+) is( not)? None$/.exec(condition.text) ?? [];
    if (subject && holds === !not && x.scope.localNamed(subject)) x.flow.set(subject, 0);
  } else if (condition?.type === 'call' && holds) {
    const check = condition.first!.text;
    const [subject, classes] = condition.under('arguments');
    if (check !== 'isinstance' && check !== 'issubclass') return;
    const type = annotation(x, classes);
    if (type && /^\w+(\.\w+)?$/.test(subject.text))
      x.flow.set(subject.text, check === 'isinstance' ? type : x.classOf(type));
  }
}

/** Visits one of two alternatives, each with what the condition tells it. */
function choose(
  x: PythonExtractor,
  condition: SyntaxNode | undefined,
  then: () => ExprId,
  otherwise: () => ExprId,
): ExprId {
  return x.facts.union(
    x.flow.branch(
      ...[then, otherwise].map((visit) => () => {
        assume(x, condition, visit === then);
        return visit();
      }),
    ),
  );
}

function ifChain(x: PythonExtractor, clauses: SyntaxNode[]): void {
  x.flow.chain(clauses.at(-1)!.type === 'else_clause' ? clauses : [...clauses, undefined], {
    test: (clause) => test(x, clause?.get('condition')),
    assume: (clause, holds) => assume(x, clause?.get('condition'), holds),
    run: (clause) => x.visit(clause?.get('consequence') ?? clause),
  });
}

function loop(x: PythonExtractor, node: SyntaxNode, enter: () => void): void {
  x.conditionally(() => {
    x.flow.maybe(() => {
      enter();
      x.visit(node.get('body'));
    });
    x.flow.maybe(() => x.visit(node.get('alternative')));
  });
}

/** `methods` enter and leave the context. */
function enter(x: PythonExtractor, item: SyntaxNode, methods: readonly string[]): void {
  const named =
    item.first?.type === 'parenthesized_expression' ? item.first.find('as_pattern') : item.find('as_pattern');
  const manager = x.visit(named ? named.first : item.first);
  const entered = x.protocol(manager, methods[0]);
  if (named) assignWritten(x, named.last, named.first, entered);
  for (const method of manager ? methods : []) x.use(x.member(manager, method), item);
}

function casePattern(x: PythonExtractor, node: SyntaxNode): ExprId {
  if (node.type === 'dotted_name') {
    const [root, ...rest] = node.children.map((part) => part.text);
    if (rest.length) x.use(x.path(x.name(root), rest), node);
    else assign(x, node.first, 0);
    return 0;
  }
  const isClass = node.type === 'class_pattern';
  const [inner = 0] = node.children
    .slice(isClass || node.type === 'keyword_pattern' ? 1 : 0)
    .map((child) => casePattern(x, child));
  if (isClass) {
    const [root, ...rest] = node.first!.children.map((part) => part.text);
    const type = x.typed(x.path(x.name(root), rest), node);
    for (const { first } of node.children)
      if (first?.type === 'keyword_pattern') x.readField(x.member(type, first.first!.text), first);
    return type;
  }
  if (node.type === 'as_pattern' || node.type === 'splat_pattern') assign(x, node.last, inner);
  return node.type === 'case_pattern' || node.type === 'as_pattern' ? inner : 0;
}

export const controlFlowRules: Rules<PythonExtractor> = {
  block(x, node) {
    x.sequence(node.children);
    // Where a block ends has meaning. If a symbol ends there too, the mark would count as a change to that symbol.
    if (x.facts.symbols.at(-1)!.end !== node.end || x.facts.symbols.length - 1 === x.symbol) x.facts.mark(node.end);
  },
  // A coroutine that is dropped never runs.
  expression_statement(x, node) {
    x.sequence(node.children);
    if (node.first?.type === 'call') noteNeeded(x, node.first);
  },
  if_statement: (x, node) => x.conditionally(() => ifChain(x, [node, ...node.all('alternative')])),
  conditional_expression(x, node) {
    const [then, condition, otherwise] = node.children;
    test(x, condition);
    return choose(
      x,
      condition,
      () => x.visit(then),
      () => x.visit(otherwise),
    );
  },
  boolean_operator(x, node) {
    const left = x.visit(node.first);
    const right = (): ExprId => x.visit(node.last);
    return node.find('and') ? choose(x, node.first, right, () => 0) : choose(x, node.first, () => left, right);
  },
  assert_statement(x, node) {
    x.sequence(node.children);
    noteNeeded(x, node.first);
    assume(x, node.first, true);
  },
  for_statement(x, node) {
    const element = x.elementOf(x.visit(node.get('right')));
    if (x.facts.text[node.start] === 'f') noteOperand(x, node.get('right'));
    loop(x, node, () => assign(x, node.get('left'), element));
  },
  while_statement(x, node) {
    test(x, node.get('condition'));
    loop(x, node, () => assume(x, node.get('condition'), true));
  },
  try_statement: (x, node) =>
    x.conditionally(() => {
      const attempt = (): void => {
        const outer = x.importsMayFail;
        x.importsMayFail ||= node.filter('except_clause').some(({ text }) => HANDLES_IMPORT.test(text));
        x.visit(node.find('block'));
        x.importsMayFail = outer;
        x.visit(node.find('else_clause'));
      };
      x.flow.branch(attempt, ...node.filter('except_clause').map((handler) => () => x.visit(handler)));
      x.visit(node.find('finally_clause'));
    }),
  except_clause(x, node) {
    const caught = node.find('as_pattern');
    if (caught) assign(x, caught.last, annotation(x, caught.first));
    x.sequence(node.children.filter((child) => child !== caught));
  },
  with_statement(x, node) {
    const methods = node.text.startsWith('async') ? ['__aenter__', '__aexit__'] : ['__enter__', '__exit__'];
    for (const part of node.children) {
      if (part.type === 'with_clause') for (const item of part.children) enter(x, item, methods);
      else x.visit(part);
    }
  },
  match_statement(x, node) {
    const subject = node.first!;
    x.sequence(node.all('subject'));
    x.conditionally(() =>
      x.flow.branch(
        () => {},
        ...node.under('body').map((clause) => () => {
          const [type] = clause.filter('case_pattern').map((pattern) => casePattern(x, pattern));
          if (type && subject.type === 'identifier') x.flow.set(subject.text, type);
          x.sequence(clause.filter('if_clause', 'block'));
        }),
      ),
    );
  },
  return_statement(x, node) {
    x.returns(x.visit(node.first), node.first);
    noteAnnotated(x, node.first, x.scope.owner.declaration.type);
    x.flow.leave();
  },
  raise_statement(x, node) {
    x.sequence(node.children);
    // What starts with a capital is the exception's class, and no function that makes one.
    if (node.first?.type === 'call' && !/(^|\.)[A-Z]\w*$/.test(node.first.first!.text))
      noteAnnotated(x, node.first, x.facts.builtin('BaseException'));
    x.flow.leave();
  },
  continue_statement: (x) => x.flow.leave(),
};
