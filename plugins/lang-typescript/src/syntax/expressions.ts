import type { ExprId } from '@crg/core';
import ts from 'typescript';
import { assignmentValue } from './assignments.js';
import { callValue, walkElement } from './calls.js';
import { functionValue } from './functions.js';
import { ownModule } from './imports.js';
import { declareType, objectValue } from './members.js';
import { conditionOf, narrow } from './narrowing.js';
import { isPageGlobals } from './page-scripts.js';
import { typeOf, typesOf } from './types.js';
import { ANY_ARGUMENTS, dottedName, keyName, Kind, type FunctionLiteral, type Place, type Walker } from './walker.js';

/** A list that is longer than this is data, and its first items speak for the rest. */
const TYPED_ITEMS = 8;

function propertyAccess(w: Walker, node: ts.PropertyAccessExpression, place: Place): ExprId {
  const { text } = node.name;
  if (text === 'exports' && dottedName(node) === 'module.exports') return ownModule(w);
  const object = valueOf(w, node.expression, place, 'use');
  // A variable that holds a class is no type.
  if (text === 'prototype')
    return object && w.facts.first([w.facts.instance(object), w.facts.expression(['new', object, ANY_ARGUMENTS])]);
  if (isPageGlobals(w, node.expression, place))
    return w.facts.first([w.facts.name(text, 0), w.facts.member(object, text)]);
  return text === 'constructor' ? object && w.facts.expression(['classOf', object]) : w.facts.member(object, text);
}

function elementAccess(
  w: Walker,
  { expression, argumentExpression: key }: ts.ElementAccessExpression,
  place: Place,
): ExprId {
  const { facts } = w;
  const object = valueOf(w, expression, place, ts.isStringLiteralLike(key) ? 'use' : 'pass');
  valueOf(w, key, place);
  if (!object) return 0;
  const name = keyName(key);
  const named = ts.isNumericLiteral(key)
    ? facts.expression(['item', object, Number(key.text)])
    : name
      ? facts.member(object, name)
      : 0;
  return facts.first([named, facts.member(object, '[index]')]);
}

/** Like `valueOf`, with no site for the outermost name: the caller makes its own. */
export function nameOrValue(w: Walker, node: ts.Node, place: Place): ExprId {
  if (ts.isIdentifier(node)) {
    if (node.text === 'exports' && !w.find('exports', place)) return ownModule(w);
    return node.text === 'undefined' || node.text === '' ? 0 : w.facts.name(node.text, place.scope);
  }
  if (ts.isNonNullExpression(node)) return nameOrValue(w, node.expression, place);
  return ts.isPropertyAccessExpression(node)
    ? propertyAccess(w, node, place)
    : ts.isElementAccessExpression(node)
      ? elementAccess(w, node, place)
      : valueOf(w, node, place);
}

function binaryValue(w: Walker, node: ts.BinaryExpression, place: Place): ExprId {
  const operator = node.operatorToken.kind;
  if (operator === Kind.AmpersandAmpersandToken || operator === Kind.BarBarToken)
    return conditionOf(w, node, place).value;
  if (operator >= Kind.FirstAssignment && operator <= Kind.LastAssignment) return assignmentValue(w, node, place);
  // A long concatenation nests to the left, deeper than the stack would allow.
  const operands = [node.right];
  let left = node.left;
  for (; ts.isBinaryExpression(left) && left.operatorToken.kind === operator; left = left.left)
    operands.push(left.right);
  const values = [left, ...operands.reverse()].map((operand) => valueOf(w, operand, place));
  if (operator >= Kind.LessThanToken && operator <= Kind.ExclamationEqualsEqualsToken)
    [left, ...operands].forEach(
      (side, at) => ts.isCallExpression(side) && w.site('need', values[at], place, side.expression),
    );
  if (operator === Kind.QuestionQuestionToken) return w.facts.union(values);
  if (operator === Kind.CommaToken) return values.at(-1)!;
  return operator === Kind.PlusToken && values.includes(w.facts.builtin('String')) ? w.facts.builtin('String') : 0;
}

function castValue(w: Walker, node: ts.AsExpression | ts.SatisfiesExpression, place: Place): ExprId {
  const value = valueOf(w, node.expression, place);
  if (ts.isConstTypeReference(node.type)) return value;
  const type = typeOf(w, node.type, place);
  if (type) w.expect(value, () => type, node.kind === Kind.SatisfiesExpression);
  // A cast to `any` silences the compiler, and leaves the value what it was.
  if (node.type.kind === Kind.AnyKeyword) return w.orUnknown(value);
  return node.kind === Kind.SatisfiesExpression ? value : type;
}

/** Walks an expression, and gives its value. `role` is `use` where only one member of it is wanted. */
export function valueOf(w: Walker, node: ts.Node | undefined, place: Place, role: 'use' | 'pass' = 'pass'): ExprId {
  if (!node) return 0;
  const { facts } = w;
  switch (node.kind) {
    case Kind.Identifier:
    case Kind.PropertyAccessExpression:
    case Kind.ElementAccessExpression: {
      const value = nameOrValue(w, node, place);
      if (
        node.kind !== Kind.ElementAccessExpression ||
        ts.isStringLiteralLike((node as ts.ElementAccessExpression).argumentExpression)
      )
        w.site(role, value, place, node);
      return value;
    }
    case Kind.CallExpression:
    case Kind.NewExpression:
      return callValue(w, node as ts.CallExpression, place);
    case Kind.ThisKeyword:
      return facts.expression(['this', place.scope]);
    case Kind.SuperKeyword:
      return facts.expression(['super', place.scope]);
    case Kind.StringLiteral:
    case Kind.NoSubstitutionTemplateLiteral:
    case Kind.TemplateHead:
    case Kind.TemplateMiddle:
    case Kind.TemplateTail:
      w.literal(node);
      return facts.builtin('String');
    case Kind.RegularExpressionLiteral:
      w.literal(node);
      return facts.builtin('RegExp');
    case Kind.NumericLiteral:
      return facts.builtin('Number');
    case Kind.TrueKeyword:
    case Kind.FalseKeyword:
      return facts.builtin('Boolean');
    case Kind.ArrowFunction:
    case Kind.FunctionExpression:
      return functionValue(w, node as FunctionLiteral, place);
    case Kind.ClassExpression: {
      const inner = w.enterBlock(place);
      const name = (node as ts.ClassExpression).name?.text;
      const symbol = name ? w.symbol('Class', name, node, place) : undefined;
      return w.declared(
        declareType(w, node as ts.ClassExpression, inner, { name: name ?? '', parent: inner.scope, symbol }),
      );
    }
    case Kind.ObjectLiteralExpression:
      return objectValue(w, node as ts.ObjectLiteralExpression, place);
    case Kind.ArrayLiteralExpression:
      return facts.builtin('Array', [
        facts.union(
          (node as ts.ArrayLiteralExpression).elements.map((item) => valueOf(w, item, place)).slice(0, TYPED_ITEMS),
        ),
      ]);
    case Kind.SpreadElement:
      return w.elementOf(valueOf(w, (node as ts.SpreadElement).expression, place));
    case Kind.ExpressionWithTypeArguments:
      typesOf(w, (node as ts.ExpressionWithTypeArguments).typeArguments, place);
      return valueOf(w, (node as ts.ExpressionWithTypeArguments).expression, place);
    case Kind.ParenthesizedExpression:
    case Kind.NonNullExpression:
    case Kind.JsxExpression:
      return valueOf(w, (node as ts.ParenthesizedExpression).expression, place);
    case Kind.AsExpression:
    case Kind.TypeAssertionExpression:
    case Kind.SatisfiesExpression:
      return castValue(w, node as ts.AsExpression, place);
    case Kind.AwaitExpression:
      return w.awaited(valueOf(w, (node as ts.AwaitExpression).expression, place));
    case Kind.YieldExpression: {
      const value = valueOf(w, (node as ts.YieldExpression).expression, place);
      const delegates = (node as ts.YieldExpression).asteriskToken;
      place.exits?.yielded.push(delegates ? w.elementOf(value) : value);
      return 0;
    }
    case Kind.BinaryExpression:
      return binaryValue(w, node as ts.BinaryExpression, place);
    case Kind.ConditionalExpression: {
      const { condition, whenTrue, whenFalse } = node as ts.ConditionalExpression;
      const { ifTrue, ifFalse } = conditionOf(w, condition, place, true);
      return facts.union([
        valueOf(w, whenTrue, narrow(w, place, ifTrue)),
        valueOf(w, whenFalse, narrow(w, place, ifFalse)),
      ]);
    }
    case Kind.TaggedTemplateExpression: {
      const { tag, template, typeArguments } = node as ts.TaggedTemplateExpression;
      const call = facts.call(nameOrValue(w, tag, place), ANY_ARGUMENTS, typesOf(w, typeArguments, place));
      w.site('call', call, place, tag);
      valueOf(w, template, place);
      return call;
    }
    case Kind.JsxOpeningElement:
    case Kind.JsxSelfClosingElement:
      walkElement(w, node as ts.JsxOpeningLikeElement, place);
      return 0;
    case Kind.JsxText:
      for (const word of (node as ts.JsxText).text.matchAll(/\S*\/\S*/g))
        facts.verbatim(node.pos + word.index, node.pos + word.index + word[0].length);
      return 0;
    case Kind.JsxClosingElement:
    case Kind.MetaProperty:
      return 0;
    default:
      ts.forEachChild(node, (child) => void valueOf(w, child, place));
      return node.kind === Kind.TemplateExpression ? facts.builtin('String') : 0;
  }
}
