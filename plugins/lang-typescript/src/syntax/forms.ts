import type { ExprId } from '@crg/core';
import type { Form } from '@crg/resolver';
import ts from 'typescript';
import { Kind, propertyName, withoutParentheses, type Place, type Walker } from './walker.js';

/** The node that holds a callee's last name. */
export function lastNameOf(callee: ts.Expression): ts.MemberName | undefined {
  return ts.isPropertyAccessExpression(callee) ? callee.name : ts.isIdentifier(callee) ? callee : undefined;
}

function callForm(w: Walker, node: ts.CallExpression | ts.NewExpression): Form<ts.Node> {
  const callee = withoutParentheses(node.expression);
  const name = lastNameOf(callee)?.text ?? '';
  const args = node.arguments ?? [];
  const isImport = callee.kind === Kind.ImportKeyword || (ts.isIdentifier(callee) && name === 'require');
  if (isImport && args.length > 0 && ts.isStringLiteralLike(args[0])) {
    return { kind: 'same', inner: w.facts.expression(['module', args[0].text]) };
  }
  return { kind: 'call', name, at: callee.end - 1 + w.shift, callee, args };
}

function binaryForm(node: ts.BinaryExpression): Form<ts.Node> | undefined {
  const operator = node.operatorToken.kind;
  if (operator === Kind.AmpersandAmpersandToken || operator === Kind.EqualsToken)
    return { kind: 'same', inner: node.right };
  const parts = [node.right];
  let { left } = node;
  for (; ts.isBinaryExpression(left) && left.operatorToken.kind === operator; left = left.left) parts.push(left.right);
  parts.push(left);
  if (operator === Kind.PlusToken) return { kind: 'join', parts: parts.reverse() };
  const isChoice = operator === Kind.BarBarToken || operator === Kind.QuestionQuestionToken;
  return isChoice ? { kind: 'either', parts: parts.reverse() } : undefined;
}

export function formOf(w: Walker, node: ts.Node): Form<ts.Node> | undefined {
  if (node.kind === Kind.Identifier) return undefined;
  if (ts.isStringLiteralLike(node)) return { kind: 'join', parts: [node.text] };
  if (ts.isCallExpression(node) || ts.isNewExpression(node)) return callForm(w, node);
  if (ts.isPropertyAccessExpression(node)) return { kind: 'member', object: node.expression, name: node.name.text };
  if (ts.isBinaryExpression(node)) return binaryForm(node);
  if (ts.isObjectLiteralExpression(node)) return { kind: 'map', parts: node.properties };
  if (ts.isArrayLiteralExpression(node)) return { kind: 'list', parts: node.elements };
  if (ts.isConditionalExpression(node)) return { kind: 'either', parts: [node.whenTrue, node.whenFalse] };
  if (ts.isSpreadElement(node) || ts.isSpreadAssignment(node)) return { kind: 'spread', inner: node.expression };
  if (ts.isTemplateExpression(node)) {
    const spans = node.templateSpans.flatMap(({ expression, literal }) => [expression, literal.text]);
    return { kind: 'join', parts: [node.head.text, ...spans] };
  }
  if (ts.isElementAccessExpression(node) && ts.isStringLiteralLike(node.argumentExpression)) {
    return { kind: 'member', object: node.expression, name: node.argumentExpression.text };
  }
  if (ts.isPropertyAssignment(node) || ts.isShorthandPropertyAssignment(node) || ts.isMethodDeclaration(node)) {
    const key = ts.isComputedPropertyName(node.name) ? node.name.expression : (propertyName(node.name) ?? '');
    const value = ts.isPropertyAssignment(node)
      ? node.initializer
      : ts.isMethodDeclaration(node)
        ? w.declared(w.functions.get(node) ?? 0)
        : node.name;
    return { kind: 'pair', key, value };
  }
  switch (node.kind) {
    case Kind.NumericLiteral:
      return { kind: 'same', inner: (node as ts.NumericLiteral).text };
    case Kind.TrueKeyword:
    case Kind.FalseKeyword:
      return { kind: 'same', inner: String(node.kind === Kind.TrueKeyword) };
    case Kind.ParenthesizedExpression:
    case Kind.NonNullExpression:
    case Kind.AwaitExpression:
    case Kind.AsExpression:
    case Kind.SatisfiesExpression:
    case Kind.TypeAssertionExpression:
      return { kind: 'same', inner: (node as ts.ParenthesizedExpression).expression };
    default:
      return undefined;
  }
}

/** The expression of a node that has no form. The walk keeps none by node, so it is made again. */
export function expressionOf(w: Walker, node: ts.Node, { scope }: Place): ExprId {
  if (ts.isIdentifier(node)) return node.text === 'undefined' ? 0 : w.facts.name(node.text, scope);
  if (node.kind === Kind.ThisKeyword) return w.facts.expression(['this', scope]);
  if (node.kind === Kind.MetaProperty) return w.facts.name('import.meta', scope);
  const declared = w.functions.get(node);
  return declared ? w.declared(declared) : 0;
}
