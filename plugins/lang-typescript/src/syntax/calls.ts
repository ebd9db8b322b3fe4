import type { Argument, ExprId } from '@crg/core';
import ts from 'typescript';
import { PACKAGE_FUNCTIONS, standInFor } from '../package-types.js';
import { noteProps } from './checks.js';
import { noteInheritance } from './assignments.js';
import { nameOrValue, valueOf } from './expressions.js';
import { lastNameOf } from './forms.js';
import { importPathOf, moduleNamed } from './imports.js';
import { isRuleTest, testSymbolOf } from './test-blocks.js';
import { typesOf } from './types.js';
import { ANY_ARGUMENTS, dottedName, Kind, withoutParentheses, type Place, type Walker } from './walker.js';

/** An object that becomes a prototype is handed to nobody: its methods run when they are called by name. */
const PROTOTYPE_ARGUMENTS = new Map<string | undefined, number>([
  ['Object.create', 0],
  ['Object.setPrototypeOf', 1],
]);

/** `on${name}` or `'on' + name` as the pattern `on*`. */
function namePattern(key: ts.Expression): string {
  if (ts.isStringLiteralLike(key)) return key.text;
  if (ts.isTemplateExpression(key))
    return [key.head.text, ...key.templateSpans.map(({ literal }) => literal.text)].join('*');
  return ts.isBinaryExpression(key) && key.operatorToken.kind === Kind.PlusToken
    ? namePattern(key.left) + namePattern(key.right)
    : '*';
}

function calleeOf(
  w: Walker,
  node: ts.Expression,
  place: Place,
): { callee: ExprId; isIndirect?: boolean; bound?: ExprId } {
  const { facts } = w;
  if (ts.isElementAccessExpression(node)) {
    const pattern = namePattern(node.argumentExpression);
    const isOnThis = node.expression.kind === Kind.ThisKeyword;
    const receiver = isOnThis ? facts.expression(['this', place.scope]) : 0;
    if (pattern.includes('*') && (isOnThis || /[^*]/.test(pattern)))
      w.site('reflect', facts.member(receiver, pattern), place, node);
  }
  if (!ts.isPropertyAccessExpression(node) || !['call', 'apply', 'bind'].includes(node.name.text))
    return { callee: nameOrValue(w, node, place) };
  const target = valueOf(w, node.expression, place);
  const method = facts.member(target, node.name.text);
  return node.name.text === 'bind'
    ? { callee: method, bound: target }
    : { callee: facts.first([method, target]), isIndirect: true };
}

/** `list.forEach((item) => …)`. A function's first parameter is declared right after it. */
function noteLoop(w: Walker, callee: ts.Expression, [body]: readonly ts.Expression[], place: Place): void {
  if (!body || !ts.isPropertyAccessExpression(callee) || callee.name.text !== 'forEach') return;
  const item = (w.functions.get(body) ?? -1) + 1;
  if (w.facts.declarations[item]?.kind === 'parameter')
    w.written(place).iterates(item, callee.expression, w.start(body));
}

const TYPED_NAMES = new Set<string | undefined>(Object.values(PACKAGE_FUNCTIONS).flatMap(Object.keys));

/** The prelude's function that has the result of a package's, if there is one. */
function standInOf(w: Walker, node: ts.Expression, callee: ExprId, place: Place): ExprId {
  const [specifier, name, further] = TYPED_NAMES.has(lastNameOf(node)?.text) ? importPathOf(w, callee, place) : [];
  const isKnown = !further && Object.hasOwn(PACKAGE_FUNCTIONS[specifier] ?? {}, name);
  return isKnown ? w.facts.name(standInFor(specifier, name), 0) : 0;
}

export function callValue(w: Walker, node: ts.CallExpression | ts.NewExpression, outer: Place): ExprId {
  const { facts } = w;
  const calleeNode = withoutParentheses(node.expression);
  const nodes: readonly ts.Expression[] = node.arguments ?? [];
  if (nodes.length > 0 && ts.isStringLiteralLike(nodes[0])) {
    if (calleeNode.kind === Kind.ImportKeyword) return facts.builtin('Promise', [moduleNamed(w, nodes[0], outer)]);
    if (ts.isIdentifier(calleeNode) && calleeNode.text === 'require') return moduleNamed(w, nodes[0], outer);
  }
  const symbol = ts.isCallExpression(node) ? testSymbolOf(w, node, outer) : undefined;
  const place = symbol ? { ...outer, symbol } : outer;
  const { callee, isIndirect, bound } = calleeOf(w, calleeNode, place);
  const prototypeAt = nodes.length > 0 ? PROTOTYPE_ARGUMENTS.get(dottedName(calleeNode)) : undefined;
  const args = nodes.map((arg, at): Argument =>
    ts.isSpreadElement(arg)
      ? ['*', valueOf(w, arg.expression, place)]
      : valueOf(w, arg, place, at === prototypeAt ? 'use' : 'pass'),
  );
  // The tester runs the rule, which is often a whole module and so no symbol.
  if (symbol && ts.isCallExpression(node) && isRuleTest(node) && typeof args[1] === 'number')
    w.site('use', facts.member(args[1], 'create'), place, nodes[1]);
  const typeArgs = typesOf(w, node.typeArguments, place);
  const kind = node.kind === Kind.NewExpression ? 'new' : 'call';
  const call = facts.expression(
    typeArgs ? [kind, callee, args, typeArgs] : [kind, callee, isIndirect ? ANY_ARGUMENTS : args],
  );
  if (!isIndirect)
    args.forEach((arg, i) => typeof arg === 'number' && w.expect(arg, () => facts.expression(['expected', call, i])));
  if (callee) w.site('call', call, place, calleeNode);
  noteLoop(w, calleeNode, nodes, place);
  w.lastCall = { node, id: call };
  w.written(place).called(node, lastNameOf(calleeNode)?.text ?? '', calleeNode.end - 1 + w.shift, node.end + w.shift);
  if (w.isJavaScript && nodes.length === 2) noteInheritance(w, calleeNode, nodes, place);
  const standIn = standInOf(w, calleeNode, callee, place);
  return facts.first([standIn && facts.call(standIn, args, typeArgs), call, bound ?? 0]);
}

/** `<Panel/>` calls `Panel`; `<div/>` names no code. */
export function walkElement(w: Walker, node: ts.JsxOpeningLikeElement, place: Place): void {
  const { facts } = w;
  const { tagName } = node;
  const isComponent = !ts.isJsxNamespacedName(tagName) && !(ts.isIdentifier(tagName) && /^[a-z]|-/.test(tagName.text));
  const component = isComponent ? nameOrValue(w, tagName, place) : 0;
  typesOf(w, node.typeArguments, place);
  if (component) w.site('call', facts.call(component, ANY_ARGUMENTS), place, tagName);
  const props = (): ExprId => facts.expression(['expected', facts.call(component, [0]), 0]);
  for (const attribute of node.attributes.properties) {
    const value = valueOf(w, ts.isJsxAttribute(attribute) ? attribute.initializer : attribute.expression, place);
    const name = attribute.name && ts.isIdentifier(attribute.name) ? attribute.name.text : undefined;
    if (component && name) w.expect(value, () => facts.member(props(), name));
  }
  if (component && !w.isJavaScript) noteProps(w, node, component, props(), place);
}
