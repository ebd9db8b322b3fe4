import type { ExprId } from '@crg/core';
import ts from 'typescript';
import { valueOf } from './expressions.js';
import { Kind, withoutParentheses, type Place, type Walker } from './walker.js';

export type Narrowings = readonly (readonly [name: string, type: ExprId])[];

/** A walked condition, with what it proves about variables. */
export interface Condition {
  value: ExprId;
  ifTrue: Narrowings;
  ifFalse: Narrowings;
}

/** A scope in which the narrowed variables are declared again. New declarations still go to the block around it. */
export function narrow(w: Walker, place: Place, narrowings: Narrowings): Place {
  if (narrowings.length === 0) return place;
  const scope = w.declare({ kind: 'block', name: '', parent: place.scope });
  for (const [name, value] of narrowings) w.declare({ kind: 'variable', name, parent: scope, value });
  return { ...place, scope };
}

function logical(
  w: Walker,
  { left, right, operatorToken }: ts.BinaryExpression,
  place: Place,
  isTested: boolean,
): Condition {
  const first = conditionOf(w, left, place, isTested);
  const isAnd = operatorToken.kind === Kind.AmpersandAmpersandToken;
  const second = conditionOf(w, right, narrow(w, place, isAnd ? first.ifTrue : first.ifFalse), isTested);
  const either = (a: Narrowings, b: Narrowings): Narrowings =>
    a.flatMap(([name, type]) =>
      b.filter(([other]) => other === name).map(([, otherType]) => [name, w.facts.union([type, otherType])] as const),
    );
  if (isAnd)
    return {
      value: second.value,
      ifTrue: [...first.ifTrue, ...second.ifTrue],
      ifFalse: either(first.ifFalse, second.ifFalse),
    };
  return {
    value: w.facts.union([first.value, second.value]),
    ifTrue: either(first.ifTrue, second.ifTrue),
    ifFalse: [...first.ifFalse, ...second.ifFalse],
  };
}

/** `isTested` if only its truth counts. */
export function conditionOf(w: Walker, expression: ts.Expression, place: Place, isTested = false): Condition {
  const { facts } = w;
  const node = withoutParentheses(expression);
  if (ts.isPrefixUnaryExpression(node) && node.operator === Kind.ExclamationToken) {
    const { ifTrue, ifFalse } = conditionOf(w, node.operand, place, true);
    return { value: facts.builtin('Boolean'), ifTrue: ifFalse, ifFalse: ifTrue };
  }
  if (ts.isBinaryExpression(node)) {
    const operator = node.operatorToken.kind;
    if (operator === Kind.AmpersandAmpersandToken || operator === Kind.BarBarToken)
      return logical(w, node, place, isTested);
    if (operator === Kind.InstanceOfKeyword && ts.isIdentifier(node.left)) {
      valueOf(w, node.left, place);
      return {
        value: facts.builtin('Boolean'),
        ifTrue: [[node.left.text, facts.instance(valueOf(w, node.right, place))]],
        ifFalse: [],
      };
    }
  }
  const value = valueOf(w, node, place);
  if (isTested && (ts.isCallExpression(node) || ts.isIdentifier(node)))
    w.site('need', value, place, ts.isCallExpression(node) ? node.expression : node);
  const subject = ts.isCallExpression(node) && !w.isJavaScript ? node.arguments.at(0) : undefined;
  const declared = subject && ts.isIdentifier(subject) ? w.find(subject.text, place) : undefined;
  if (!declared || w.declaration(declared).kind === 'import' || w.declaration(declared).symbol)
    return { value, ifTrue: [], ifFalse: [] };
  const { name } = w.declaration(declared);
  return {
    value,
    ifTrue: [[name, facts.first([facts.member(value, '[narrowed]'), facts.name(name, place.scope)])]],
    ifFalse: [],
  };
}

/** Whether the code after this statement cannot be reached through it. */
export function alwaysLeaves(statement: ts.Statement | undefined): boolean {
  if (statement && ts.isBlock(statement)) return alwaysLeaves(statement.statements.at(-1));
  return (
    statement !== undefined &&
    [Kind.ReturnStatement, Kind.ThrowStatement, Kind.ContinueStatement, Kind.BreakStatement].includes(statement.kind)
  );
}
