import { Flag, KIND, nameIn, typeIn, type Declaration, type DeclId, type ExprId, type SymbolId } from '@crg/core';
import ts from 'typescript';
import { declarePattern } from './bindings.js';
import { noteFit } from './checks.js';
import { valueOf } from './expressions.js';
import { walkStatements } from './statements.js';
import { annotationOf, declareTypeParameters } from './types.js';
import {
  dottedName,
  hasModifier,
  Kind,
  withoutParentheses,
  type FunctionLiteral,
  type Place,
  type Walker,
} from './walker.js';

const PROPERTY_MODIFIERS = [Kind.PublicKeyword, Kind.PrivateKeyword, Kind.ProtectedKeyword, Kind.ReadonlyKeyword];

type Head = Pick<Declaration, 'name' | 'parent' | 'symbol' | 'flags'>;

export function walkDecorators(w: Walker, node: ts.Node, place: Place): void {
  const { modifiers } = node as ts.HasDecorators;
  if (!modifiers) return;
  for (const modifier of modifiers) {
    if (!ts.isDecorator(modifier)) continue;
    w.written(place).keepingTexts(() => valueOf(w, modifier.expression, place));
    if (!ts.isCallExpression(modifier.expression)) continue;
    const factory = modifier.expression.expression;
    if (dottedName(factory)) valueOf(w, factory, place);
  }
}

const takesVoid = (type: ts.TypeNode | undefined): boolean =>
  !!type && (type.kind === Kind.VoidKeyword || (ts.isUnionTypeNode(type) && type.types.some(takesVoid)));

function declareParameter(w: Walker, node: ts.ParameterDeclaration, place: Place): void {
  walkDecorators(w, node, place);
  const name = ts.isIdentifier(node.name) ? node.name.text : '';
  const type = annotationOf(w, node, place);
  const value = node.initializer ? valueOf(w, node.initializer, place) : 0;
  if (type) w.expect(value, () => type);
  const isOptional = node.questionToken ?? node.initializer ?? takesVoid(node.type);
  const flags =
    (isOptional ? Flag.Optional : 0) | (node.dotDotDotToken ? Flag.Rest : 0) | (name === 'this' ? Flag.Receiver : 0);
  // A declared type that says nothing, such as `any`, still overrules the default.
  const id = w.declare({
    kind: 'parameter',
    name,
    parent: place.scope,
    flags: flags || undefined,
    type: type || undefined,
    value: (!node.type && value) || undefined,
  });
  w.decorate(id, node, place);
  w.holds(id, node.initializer, place);
  if (!name) declarePattern(w, node.name, w.declared(id), place, { parent: place.scope });
  if (node.modifiers && PROPERTY_MODIFIERS.some((kind) => hasModifier(node, kind))) {
    const field = w.declare({
      kind: 'variable',
      name,
      parent: w.declaration(place.scope).parent,
      flags: node.questionToken && Flag.Optional,
      value: w.declared(id),
    });
    w.decorate(field, node, place);
  }
}

function inferredResult(
  w: Walker,
  node: ts.SignatureDeclaration,
  { returned, yielded }: NonNullable<Place['exits']>,
): ExprId {
  if ((node as ts.FunctionDeclaration).asteriskToken) return w.facts.builtin('Generator', [w.facts.union(yielded)]);
  const result = w.facts.union(returned);
  return hasModifier(node, Kind.AsyncKeyword) ? w.facts.builtin('Promise', [w.awaited(result)]) : result;
}

/**
 * A function that returns a subclass of its parameter gives the members of both. The parameter is typed so as to carry
 * them.
 */
function mixinResult(w: Walker, place: Place, returned: readonly ExprId[]): ExprId {
  const { facts } = w;
  const declarationOf = (id = 0): DeclId => {
    const expression = facts.expressions[id];
    if (expression[KIND] === 'instance') return declarationOf(typeIn(expression));
    return (expression[KIND] === 'name' ? w.find(nameIn(expression), place) : w.literalOf(id)) ?? 0;
  };
  const made = w.declaration(returned.length === 1 ? declarationOf(returned[0]) : 0);
  const base = w.declaration(made.kind === 'class' ? declarationOf(made.bases?.[0]) : 0);
  if (base.kind !== 'parameter' || base.parent !== place.scope) return 0;
  const given = facts.instance(w.declared(w.declare({ kind: 'typeParameter', name: '', parent: place.scope })));
  base.type = facts.expression(['classOf', given]);
  return facts.expression(['classOf', facts.expression(['intersection', [facts.instance(returned[0]), given]])]);
}

/** Whoever is given `() => import('./Page')` takes its default export: `lazy`, `dynamic`, a router. */
function noteLoader(w: Walker, body: ts.Node, place: Place): void {
  if (!ts.isCallExpression(body) || body.expression.kind !== Kind.ImportKeyword) return;
  const [specifier] = body.arguments;
  if (specifier && ts.isStringLiteralLike(specifier))
    w.site('pass', w.facts.member(w.facts.expression(['module', specifier.text]), 'default'), place, body);
}

/** Declares any kind of function and walks it. Its code belongs to its symbol, or else to that of `outer`. */
export function declareFunction(w: Walker, node: ts.SignatureDeclaration, outer: Place, head: Head): DeclId {
  const isArrow = node.kind === Kind.ArrowFunction;
  const isAsync = hasModifier(node, Kind.AsyncKeyword) && !(node as ts.FunctionDeclaration).asteriskToken;
  const flags =
    (head.flags ?? 0) |
    (isAsync ? Flag.Async : 0) |
    (node.type?.kind === Kind.VoidKeyword ? Flag.BareResult : 0) |
    (isArrow ? Flag.Arrow : 0) |
    (w.isJavaScript ? Flag.AnyArguments : 0);
  const { name, parent, symbol } = head;
  const declaration: Declaration = { kind: 'function', name, parent, symbol, flags: flags || undefined };
  const id = w.declare(declaration);
  w.functions.set(node, id);
  const exits: NonNullable<Place['exits']> = { of: id, returned: [], yielded: [] };
  const isMethod = w.declaration(head.parent).kind === 'class' && !(flags & Flag.Static);
  const fieldOwner = isMethod ? head.parent : isArrow ? outer.fieldOwner : undefined;
  const place: Place = { scope: id, block: id, hoisted: id, symbol: head.symbol ?? outer.symbol, exits, fieldOwner };
  if ((node as ts.HasDecorators).modifiers) {
    const header = { ...outer, symbol: place.symbol };
    walkDecorators(w, node, header);
    w.decorate(id, node, header);
  }
  declareTypeParameters(w, node.typeParameters, id, place);
  for (const parameter of node.parameters) declareParameter(w, parameter, place);
  const type = annotationOf(w, node, place);
  const { body, asteriskToken } = node as ts.FunctionLikeDeclaration;
  if (body && type && !asteriskToken) exits.type = isAsync ? w.facts.union([type, w.awaited(type)]) : type;
  if (body && head.symbol) w.facts.symbols[head.symbol].bodyStart = body.pos + w.shift;
  if (body && ts.isBlock(body)) walkStatements(w, body.statements, place);
  else if (body) {
    w.returned = withoutParentheses(body);
    exits.returned.push(valueOf(w, body, place));
    noteFit(w, exits.returned[0], exits.type, place, body);
    w.holds(id, body, place);
    if (node.parameters.length === 0) noteLoader(w, body, place);
  }
  if (type) {
    declaration.type = type;
    for (const value of exits.returned) w.expect(value, () => w.awaited(type));
  } else if (!node.type)
    declaration.value = mixinResult(w, place, exits.returned) || inferredResult(w, node, exits) || undefined;
  return id;
}

/** A function literal as a value. One with a name can call itself by it. */
export function functionValue(w: Walker, node: FunctionLiteral, place: Place, symbol?: SymbolId): ExprId {
  const inner = node.name ? w.enterBlock(place) : place;
  return w.declared(declareFunction(w, node, inner, { name: node.name?.text ?? '', parent: inner.scope, symbol }));
}

/** Makes a function literal a named member of `parent`. An arrow keeps the `this` of the code around it. */
export function declareMemberFunction(w: Walker, node: FunctionLiteral, place: Place, head: Head): DeclId {
  const isArrow = node.kind === Kind.ArrowFunction;
  const id = declareFunction(w, node, place, isArrow ? { name: '', parent: place.scope, symbol: head.symbol } : head);
  if (isArrow) w.declare({ kind: 'variable', ...head, value: w.declared(id) });
  else if (node.name) w.declare({ kind: 'import', name: node.name.text, parent: id, value: w.declared(id) });
  return id;
}

/** Whether a function is written as a class: JavaScript before `class`. */
export function isOldStyleClass(w: Walker, node: ts.SignatureDeclaration, name: string): boolean {
  if (!w.isJavaScript || node.kind === Kind.ArrowFunction || !/^[A-Z]/.test(name)) return false;
  return w.hasPrototype(name) || /\bthis\.[\w$]+\s*=[^=]/.test(w.source.text.slice(node.pos, node.end));
}

/** A named function, or the class that it constructs. */
export function declareNamedFunction(w: Walker, node: ts.SignatureDeclaration, place: Place, head: Head): DeclId {
  if (!isOldStyleClass(w, node, head.name)) return declareFunction(w, node, place, head);
  const type = w.declare({ kind: 'class', ...head, flags: (head.flags ?? 0) | Flag.Open });
  if (head.symbol) w.facts.symbols[head.symbol].kind = 'Class';
  declareFunction(w, node, place, { name: 'constructor', parent: type, symbol: head.symbol, flags: Flag.Constructor });
  return type;
}

/** One symbol spans a function's overload signatures and its body. */
export function overloadSymbol(
  w: Walker,
  name: string,
  node: ts.Node,
  place: Place,
  previous: Declaration | undefined,
): SymbolId {
  if (previous?.name !== name || !previous.symbol || !((previous.flags ?? 0) & Flag.Signature)) {
    return w.symbol('Function', name, node, place, { bodyStart: node.end + w.shift });
  }
  Object.assign(w.facts.symbols[previous.symbol], { end: node.end, bodyStart: node.end });
  return previous.symbol;
}
