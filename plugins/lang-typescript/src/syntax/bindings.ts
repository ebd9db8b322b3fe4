import { Flag, type Declaration, type DeclId, type ExprId, type SymbolId } from '@crg/core';
import ts from 'typescript';
import { noteFit } from './checks.js';
import { chainOf } from './assignments.js';
import { isExportsObject } from './commonjs.js';
import { valueOf } from './expressions.js';
import { declareNamedFunction, functionValue } from './functions.js';
import { isRequired } from './imports.js';
import { declareType, objectValue } from './members.js';
import { annotationOf, typeOf } from './types.js';
import {
  dottedName,
  isFunctionLiteral,
  Kind,
  propertyName,
  withoutParentheses,
  type Place,
  type Walker,
} from './walker.js';

interface Binding {
  parent: DeclId;
  flags?: number;
  kind?: 'import';
  symbolFor?(name: string, node: ts.Node): SymbolId;
}

/** Declares each name of a destructuring pattern as its part of `value`. */
export function declarePattern(
  w: Walker,
  pattern: ts.BindingName,
  value: ExprId,
  place: Place,
  binding: Binding,
): void {
  const { facts } = w;
  if (ts.isIdentifier(pattern)) {
    const { parent, flags, kind = 'variable' } = binding;
    w.declare({
      kind,
      name: pattern.text,
      parent,
      flags,
      symbol: binding.symbolFor?.(pattern.text, pattern),
      value: value || undefined,
    });
    return;
  }
  pattern.elements.forEach((element, position) => {
    if (ts.isOmittedExpression(element)) return;
    let part = value;
    if (element.propertyName && !ts.isIdentifier(element.propertyName)) valueOf(w, element.propertyName, place);
    if (value && !element.dotDotDotToken) {
      const key = propertyName(element.propertyName ?? element.name);
      if (ts.isArrayBindingPattern(pattern))
        part = facts.first([facts.expression(['item', value, position]), w.elementOf(value)]);
      else w.site(binding.kind ?? 'use', (part = key ? facts.member(value, key) : 0), place, element.name);
    }
    const fallback = element.initializer ? valueOf(w, element.initializer, place) : 0;
    // A default that is a function is only one of the things that the name may call.
    declarePattern(
      w,
      element.name,
      w.literalOf(fallback) || !part ? part : facts.union([part, fallback]),
      place,
      binding,
    );
  });
}

export type Cast = ts.AssertionExpression | ts.SatisfiesExpression;

/** Looks through casts and `Object.freeze`, which leave a value what it is. `casts` gets them, outermost first. */
export function literalWithin(node: ts.Expression, casts: Cast[]): ts.Expression {
  const inner = withoutParentheses(node);
  if (ts.isSatisfiesExpression(inner) || ts.isAssertionExpression(inner)) {
    if (!ts.isConstTypeReference(inner.type) && inner.type.kind !== Kind.AnyKeyword) casts.push(inner);
    return literalWithin(inner.expression, casts);
  }
  const callee = ts.isCallExpression(inner) && inner.arguments.length === 1 ? inner.expression : undefined;
  const isFrozen =
    callee &&
    ts.isPropertyAccessExpression(callee) &&
    callee.name.text === 'freeze' &&
    (callee.expression as ts.Identifier).text === 'Object';
  return isFrozen ? literalWithin((inner as ts.CallExpression).arguments[0], casts) : inner;
}

export interface Definition extends Omit<Declaration, 'kind' | 'symbol'> {
  /** The text that its symbol covers. */
  span: ts.Node;
  /** The node that may carry a type annotation. */
  annotated?: ts.VariableDeclaration;
  /** Whether a plain value is a symbol, as functions and classes always are. */
  isSymbol: boolean;
}

/** Gives a name to a value: a variable, an export or a default export. */
export function define(
  w: Walker,
  initializer: ts.Expression | undefined,
  outer: Place,
  { span, annotated, isSymbol, ...head }: Definition,
): DeclId {
  const casts: Cast[] = [];
  const node = initializer && literalWithin(initializer, casts);
  const kind = node && isFunctionLiteral(node) ? 'Function' : node && ts.isClassExpression(node) ? 'Class' : 'Variable';
  const symbol = kind !== 'Variable' || isSymbol ? w.symbol(kind, head.name, span, outer) : undefined;
  const place = symbol ? { ...outer, symbol } : outer;
  const annotation = annotated ? annotationOf(w, annotated, place) : 0;
  const castTypes = casts.map((cast) => typeOf(w, cast.type, place));
  const assertion = casts.findIndex(({ kind }) => kind !== Kind.SatisfiesExpression);
  const isTyped = annotated?.type !== undefined || assertion >= 0;
  const type = annotated?.type || assertion < 0 ? annotation : castTypes[assertion];
  const context = w.facts.first([annotation, ...castTypes]);
  const isPlain = node && head.parent === place.scope && !context && !(node as ts.FunctionExpression).name;
  if (isPlain && isFunctionLiteral(node)) return declareNamedFunction(w, node, place, { ...head, symbol });
  if (isPlain && ts.isClassExpression(node)) return declareType(w, node, place, { ...head, symbol });

  const symbolCount = w.facts.symbols.length;
  let value = 0;
  if (node && isFunctionLiteral(node) && node.name) {
    const inner = w.enterBlock(place);
    value = w.declared(declareNamedFunction(w, node, inner, { name: node.name.text, parent: inner.scope, symbol }));
  } else if (node && isFunctionLiteral(node)) value = functionValue(w, node, place, symbol);
  else if (node && ts.isClassExpression(node)) {
    const inner = w.enterBlock(place);
    value = w.declared(declareType(w, node, inner, { name: node.name?.text ?? '', parent: inner.scope, symbol }));
  } else if (node && ts.isObjectLiteralExpression(node))
    value = objectValue(w, node, place, w.ownerName(head.name, outer));
  else if (node) value = valueOf(w, node, place);
  if (context) w.expect(value, () => context, assertion < 0);
  if (annotated && assertion < 0) noteFit(w, value, annotation, place, annotated);
  // A named object's own methods say more than the interface that it fulfils.
  const declared = type && node && ts.isObjectLiteralExpression(node) && w.facts.symbols.length > symbolCount;
  const precise = declared ? w.facts.expression(['intersection', [type, value]]) : type;
  // `const f: typeof g = g` is still only another name.
  const held = isTyped && type !== value ? 0 : value;
  const id = w.declare({ kind: 'variable', ...head, symbol, type: precise || undefined, value: held || undefined });
  w.holds(id, node, place);
  return id;
}

function declareDestructured(
  w: Walker,
  node: ts.VariableDeclaration,
  span: ts.Node,
  outer: Place,
  head: Binding,
  isSymbol: boolean,
): void {
  const names: string[] = [];
  const gather = (name: ts.BindingName): void =>
    ts.isIdentifier(name)
      ? void names.push(name.text)
      : name.elements.forEach((element) => ts.isOmittedExpression(element) || gather(element.name));
  gather(node.name);
  // The first name holds the shared code, and the others depend on it.
  const first = isSymbol && names.length > 0 ? w.symbol('Variable', names[0], span, outer) : undefined;
  const place = first ? { ...outer, symbol: first } : outer;
  const symbolFor = (name: string, element: ts.Node): SymbolId => {
    if (name === names[0]) return first!;
    const symbol = w.symbol('Variable', name, element, outer);
    w.site('use', w.facts.name(names[0], outer.scope), { ...outer, symbol }, element);
    return symbol;
  };
  const type = typeOf(w, node.type, place);
  const value = node.initializer ? valueOf(w, node.initializer, place, 'use') : 0;
  declarePattern(w, node.name, type || value, place, first ? { ...head, symbolFor } : head);
}

export function declareVariables(
  w: Walker,
  list: ts.VariableDeclarationList,
  statement: ts.Node,
  place: Place,
  flags?: number,
): void {
  const parent = list.flags & ts.NodeFlags.BlockScoped ? place.block : place.hoisted;
  const isSymbol = w.isTopLevel(place);
  const { declarations } = list;
  if (isSymbol && declarations.length > 1) w.facts.ignore(w.start(statement), declarations[0].pos);
  for (const node of declarations) {
    const span = declarations.length === 1 ? statement : node;
    if (node.initializer && isRequired(node.initializer)) {
      if (isSymbol)
        w.facts.ignore(
          w.start(span),
          span.end + (declarations.length > 1 && /[,;]/.test(w.source.text[span.end]) ? 1 : 0),
        );
      const exported = (flags ?? 0) & Flag.Hidden || !isSymbol ? flags : Flag.ExportOnly;
      const value = valueOf(w, node.initializer, { ...place, symbol: isSymbol ? 0 : place.symbol });
      if (exported === Flag.ExportOnly)
        declarePattern(w, node.name, value, place, { parent, flags: exported, kind: 'import' });
      declarePattern(w, node.name, value, place, { parent, kind: 'import' });
    } else if (node.name.kind !== Kind.Identifier)
      declareDestructured(w, node, span, place, { parent, flags }, isSymbol);
    else {
      const chain = isSymbol && node.initializer ? chainOf(node.initializer) : undefined;
      // `var app = module.exports = value` exports the variable.
      const isExport =
        chain?.others.some((other) => dottedName(other) === 'module.exports') && chain.others.every(isExportsObject);
      const value = isExport ? chain!.right : node.initializer;
      define(w, value, place, { name: node.name.text, parent, flags, span, annotated: node, isSymbol });
      if (isExport) w.declaration(0).value = w.facts.name(node.name.text, place.scope);
    }
  }
}
