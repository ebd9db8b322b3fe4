import { Flag, KIND, type DeclId, type ExprId } from '@crg/core';
import type { Rules, SyntaxNode } from '@crg/tree-sitter';
import { annotation, isTypeExpression, metadataOf } from './annotations.js';
import { noteAnnotated, noteReassigned, noteUnpacked } from './checks.js';
import { noteAddition } from './cues.js';
import { keywordArgument, lastName, stringValue, type PythonExtractor } from './extractor.js';
import { namePattern } from './reflection.js';

function assignName(x: PythonExtractor, name: string, value: ExprId, type: ExprId): void {
  if (x.outerNames.has(name)) return x.flow.forget(name);
  if (type && x.scope.isLocal) x.annotations.set(name, type);
  const annotated = x.scope.isLocal ? x.annotations.get(name) : undefined;
  // An annotation says more than a literal does; any other value narrows it.
  const isLiteral = x.facts.expressions[value][KIND] === 'builtin';
  const held = annotated ? x.facts.first(isLiteral ? [annotated] : [value, annotated]) : value;
  x.bind(
    type
      ? { kind: 'variable', name, type, value: value || undefined }
      : { kind: 'variable', name, value: held || undefined },
  );
}

function assignAttribute(x: PythonExtractor, target: SyntaxNode, value: ExprId, type: ExprId): void {
  x.flow.forget(target.text);
  x.visit(target);
  const { method } = x;
  const name = target.last!.text;
  if (!method || target.first!.text !== method.receiver)
    return x.facts.site('set', x.member(target.first!.value ?? 0, name), x.symbol, target.last!.start);
  if (method.fixed.has(name)) return;
  if (type) method.fixed.add(name);
  const inherited = method.owner.declaration.bases ? x.member(x.super(), name) : 0;
  const isLiteral = x.facts.expressions[value][KIND] === 'builtin';
  const held = x.facts.first(isLiteral ? [inherited, value] : [value, inherited]) || undefined;
  x.declare(
    type ? { kind: 'variable', name, type } : { kind: 'variable', name, value: held, flags: Flag.Conditional },
    method.owner,
  );
}

/** Binds the names in an assignment's, loop's or `as` clause's target. */
export function assign(x: PythonExtractor, target: SyntaxNode | undefined, value: ExprId, type: ExprId = 0): void {
  switch (target?.type) {
    case 'identifier':
      return assignName(x, target.text, value, type);
    case 'attribute':
      return assignAttribute(x, target, value, type);
    case 'as_pattern_target':
    case 'parenthesized_expression':
      return assign(x, target.first, value);
    case 'list_splat':
    case 'list_splat_pattern':
      return assign(x, target.first, x.facts.builtin('list'));
    case 'pattern_list':
    case 'tuple_pattern':
    case 'list_pattern':
    case 'tuple':
    case 'list': {
      const splat = target.children.findIndex((child) => child.type.startsWith('list_splat'));
      return target.children.forEach((child, position) =>
        assign(
          x,
          child,
          splat >= 0 && position > splat ? 0 : x.facts.first([x.item(value, position), x.elementOf(value)]),
        ),
      );
    }
    default:
      x.visit(target);
  }
}

/** Like `assign`, and keeps how the value is written. Gives the declaration, if the target is one name or field. */
export function assignWritten(
  x: PythonExtractor,
  target: SyntaxNode | undefined,
  written: SyntaxNode | undefined,
  value: ExprId,
  type: ExprId = 0,
): DeclId | undefined {
  const id = x.facts.declarations.length;
  assign(x, target, value, type);
  if (x.facts.declarations.length !== id + 1 || /pattern$|list|tuple/.test(target!.type)) return undefined;
  x.holds(written);
  return id;
}

function declareExports(x: PythonExtractor, node: SyntaxNode, isAddition: boolean): void {
  const right = node.get('right');
  const names =
    right && ['list', 'tuple', 'expression_list'].includes(right.type) ? right.children.map(stringValue) : [undefined];
  const file = x.file.declaration;
  const earlier = isAddition ? file.wildcardNames : [];
  // A computed list may hold any public name.
  file.wildcardNames = earlier && names.every((name) => name !== undefined) ? [...earlier, ...names] : undefined;
  x.facts.ignore(node.start, node.end);
  // As `import *` finds it: in a package it may be a submodule.
  const stem = /(?:^|\/)(?:__init__|(\w+))\.py$/.exec(x.facts.path);
  for (const [at, name] of stem ? names.entries() : [])
    if (name) x.readField(x.member(x.module(`.${stem![1] ?? ''}`), name), right!.children[at]);
}

/** `T = TypeVar("T")`, `Id = NewType("Id", int)`, `Pair = tuple[A, B]`. */
function declareType(x: PythonExtractor, name: string, node: SyntaxNode, right: SyntaxNode): boolean {
  const maker = right.type === 'call' ? lastName(x.originOf(right.first)) : '';
  if (maker === 'TypeVar') {
    x.typeVariables.add(name);
    x.bind({ kind: 'typeParameter', name, type: annotation(x, keywordArgument(right, 'bound')) || undefined });
    return true;
  }
  const isAlias = lastName(node.textOf('type')) === 'TypeAlias' || (!node.get('type') && isTypeExpression(x, right));
  if (maker !== 'NewType' && !isAlias) return false;
  declareAlias(x, name, node, isAlias ? right : right.under('arguments')[1]);
  return true;
}

function declareAlias(x: PythonExtractor, name: string, node: SyntaxNode, aliased: SyntaxNode | undefined): void {
  const symbol = x.scope === x.file ? x.addSymbol({ kind: 'Type', node }, name) : undefined;
  const type = x.within(x.scope, symbol ?? x.symbol, () => annotation(x, aliased));
  x.bind({ kind: 'alias', name, symbol, type: type || undefined });
  x.decorate(metadataOf(x, aliased), x.facts.lastDeclared(name));
}

/** `f = wrap(f)` is a decorator written out, and the name still stands for its definition. */
const wrapsItself = (name: string, right: SyntaxNode | undefined): boolean =>
  right?.type === 'call' && right.under('arguments').length === 1 && right.under('arguments')[0].text === name;

function assignment(x: PythonExtractor, node: SyntaxNode): ExprId {
  const [left, right] = [node.first!, node.get('right')];
  const name = left.type === 'identifier' ? left.text : '';
  if (name && !x.scope.isLocal && right && declareType(x, name, node, right)) return 0;
  if (name && x.scope === x.file) {
    if (name === '__all__') declareExports(x, node, false);
    else if (
      wrapsItself(name, right) &&
      x.facts.symbols.findLast((symbol) => symbol.name === name)?.kind === 'Function'
    )
      x.visit(right);
    else {
      x.global(name, node, x.conditional, () => [annotation(x, node.get('type')), x.visit(right)]);
      x.holds(right);
    }
    if (right?.type === 'lambda') x.facts.symbols.findLast((symbol) => symbol.name === name)!.kind = 'Function';
    x.rebound(name);
    return x.name(name);
  }
  const type = annotation(x, node.get('type'));
  const value = x.expect(x.visit(right), type);
  noteUnpacked(x, left, right);
  noteAnnotated(x, right, type);
  // A module may put an object in its own place.
  if (x.scope === x.file && left.text === 'sys.modules[__name__]') x.file.declaration.value = value || undefined;
  if (name && right) x.namePatterns.set(name, namePattern(x, right));
  const declared = assignWritten(x, left, right, value, type);
  if (!type && right?.type === 'call') noteReassigned(x, left);
  if (declared) x.decorate(metadataOf(x, node.get('type')), declared);
  return value;
}

export const assignmentRules: Rules<PythonExtractor> = {
  assignment,
  augmented_assignment(x, node) {
    if (node.first!.text === '__all__') declareExports(x, node, true);
    else x.sequence(node.children);
    noteAddition(x, node.first!, node.last);
  },
  named_expression(x, node) {
    const value = x.visit(node.last);
    x.within(x.scope.owner, x.symbol, () => assign(x, node.first, value));
    return value;
  },
  type_alias_statement: (x, node) => declareAlias(x, node.first!.text.replace(/\[.*/s, ''), node, node.last),
  global_statement: (x, node) =>
    node.children.forEach((name) => x.scope.isLocal && x.outerNames.set(name.text, 'global')),
  nonlocal_statement: (x, node) => node.children.forEach((name) => x.outerNames.set(name.text, 'nonlocal')),
};
