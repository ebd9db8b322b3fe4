import { Flag, KIND, typeArgumentsIn, type Declaration, type DeclId, type ExprId, type Trait } from '@crg/core';
import ts from 'typescript';
import { literalWithin, type Cast } from './bindings.js';
import { noteFit } from './checks.js';
import { nameOrValue, valueOf } from './expressions.js';
import { declareFunction, declareMemberFunction, functionValue, overloadSymbol, walkDecorators } from './functions.js';
import { walkStatements } from './statements.js';
import { annotationOf, declareTypeParameters, namedType, typeOf, typesOf } from './types.js';
import {
  hasModifier,
  isFunctionLiteral,
  Kind,
  propertyName,
  withoutParentheses,
  type Place,
  type Walker,
} from './walker.js';

const PROTOCOL_METHOD = /^(toString|valueOf|toJSON|then|next|\[Symbol\..+\])$/;
const SIGNATURE_NAMES: Partial<Record<ts.SyntaxKind, string>> = {
  [Kind.Constructor]: 'constructor',
  [Kind.CallSignature]: '()',
  [Kind.ConstructSignature]: 'new()',
};

type Member = ts.ClassElement | ts.TypeElement | ts.ObjectLiteralElementLike;

function nameOf(w: Walker, { kind, name }: Member, place: Place): string | undefined {
  if (name && ts.isComputedPropertyName(name)) valueOf(w, name.expression, place);
  else if (name && ts.isStringLiteralLike(name)) w.literal(name);
  return name ? propertyName(name) : SIGNATURE_NAMES[kind];
}

function flagsOf(node: Member, isInType: boolean): number {
  return (
    (hasModifier(node, Kind.StaticKeyword) ? Flag.Static : 0) |
    (hasModifier(node, Kind.PrivateKeyword) || node.name?.kind === Kind.PrivateIdentifier ? Flag.Private : 0) |
    (hasModifier(node, Kind.ProtectedKeyword) ? Flag.Restricted : 0) |
    (isInType || hasModifier(node, Kind.AbstractKeyword) ? Flag.Abstract : 0) |
    ((node as ts.TypeElement).questionToken ? Flag.Optional : 0) |
    (node.kind === Kind.Constructor
      ? Flag.Constructor
      : node.kind === Kind.GetAccessor
        ? Flag.Getter
        : node.kind === Kind.SetAccessor
          ? Flag.Setter
          : 0)
  );
}

function traitsOf(name: string, flags: number): Trait[] {
  const traits: [Trait, unknown][] = [
    ['constructor', flags & Flag.Constructor],
    ['static', flags & (Flag.Static | Flag.Private) && !(flags & Flag.Constructor)],
    ['private', flags & Flag.Private],
    ['abstract', flags & Flag.Abstract],
    ['property', flags & (Flag.Getter | Flag.Setter)],
    ['protocol', PROTOCOL_METHOD.test(name)],
  ];
  return traits.filter(([, holds]) => holds).map(([trait]) => trait);
}

function declareField(
  w: Walker,
  node: ts.PropertyDeclaration,
  head: Omit<Declaration, 'kind'>,
  outer: Place,
  isNamed: boolean,
): void {
  const flags = head.flags ?? 0;
  const initializer = node.initializer && withoutParentheses(node.initializer);
  const literal = initializer && isFunctionLiteral(initializer) ? initializer : undefined;
  const isMethod = isNamed && (literal ?? (flags & Flag.Abstract && node.type?.kind === Kind.FunctionType));
  const symbol = isMethod
    ? w.symbol('Function', head.name, node, outer, { traits: traitsOf(head.name, flags), bodyStart: node.end })
    : undefined;
  const own = { ...outer, symbol: symbol ?? outer.symbol };
  const place = flags & Flag.Static && initializer ? w.enterBlock(own, Flag.Static) : own;
  walkDecorators(w, node, place);
  const type = annotationOf(w, node, place);
  if (literal && !type) return void declareFunction(w, literal, place, { ...head, symbol });
  const value = literal ? functionValue(w, literal, place, symbol) : initializer ? valueOf(w, initializer, place) : 0;
  if (type) w.expect(value, () => type);
  noteFit(w, value, type, place, node.name);
  const id = w.declare({
    kind: 'variable',
    ...head,
    symbol,
    type: type || undefined,
    value: (!node.type && value) || undefined,
  });
  w.decorate(id, node, place);
  w.holds(id, initializer, place);
}

/** The members of a class, an interface or a literal type. Only those of a named one are symbols. */
export function declareTypeMembers(
  w: Walker,
  members: readonly Member[],
  parent: DeclId,
  outer: Place,
  isNamed: boolean,
): void {
  const place = { ...outer, scope: parent };
  const isInType = w.declaration(parent).kind !== 'class';
  let previous: Declaration | undefined;
  for (const member of members) {
    const name = nameOf(w, member, place) ?? '';
    const flags = flagsOf(member, isInType);
    w.terminator(member);
    if (ts.isClassStaticBlockDeclaration(member))
      walkStatements(w, member.body.statements, w.enterBlock(place, Flag.Static));
    else if (ts.isIndexSignatureDeclaration(member))
      w.declare({ kind: 'variable', name: '[key]', parent, type: typeOf(w, member.type, place) });
    else if (ts.isPropertyDeclaration(member) || ts.isPropertySignature(member)) {
      declareField(
        w,
        member as ts.PropertyDeclaration,
        { name, parent, flags: flags || undefined },
        place,
        isNamed && name !== '',
      );
    } else if (ts.isFunctionLike(member)) {
      const isSignature = !(member as ts.MethodDeclaration).body && !(flags & (Flag.Getter | Flag.Setter));
      const symbol =
        isNamed && name && !name.endsWith('()') ? overloadSymbol(w, name, member, place, previous) : undefined;
      if (symbol) w.facts.symbols[symbol].traits = traitsOf(name, flags);
      previous = w.declaration(
        declareFunction(w, member, place, { name, parent, symbol, flags: flags | (isSignature ? Flag.Signature : 0) }),
      );
      continue;
    }
    previous = undefined;
  }
}

/** Declares a class or an interface and walks it. */
export function declareType(
  w: Walker,
  node: ts.ClassLikeDeclaration | ts.InterfaceDeclaration,
  outer: Place,
  head: Omit<Declaration, 'kind'>,
): DeclId {
  const isClass = node.kind !== Kind.InterfaceDeclaration;
  const flags =
    (head.flags ?? 0) | (hasModifier(node, Kind.AbstractKeyword) ? Flag.Abstract : 0) | (isClass ? 0 : Flag.Structural);
  const declaration: Declaration = { kind: isClass ? 'class' : 'interface', ...head, flags: flags || undefined };
  const id = w.declare(declaration);
  const place: Place = { ...outer, scope: id, symbol: head.symbol ?? outer.symbol, fieldOwner: undefined };
  if (head.symbol) w.facts.symbols[head.symbol].bodyStart = node.members.pos;
  walkDecorators(w, node, { ...outer, symbol: place.symbol });
  w.decorate(id, node, { ...outer, symbol: place.symbol });
  declareTypeParameters(w, node.typeParameters, id, place);
  for (const { token, types } of node.heritageClauses ?? []) {
    declaration[token === Kind.ExtendsKeyword ? 'bases' : 'interfaces'] = types.map(({ expression, typeArguments }) => {
      if (!isClass || token !== Kind.ExtendsKeyword) return namedType(w, expression, typeArguments, place);
      return w.facts.instance(nameOrValue(w, expression, place), typesOf(w, typeArguments, place));
    });
  }
  declareTypeMembers(w, node.members, id, place, head.symbol !== undefined);
  return id;
}

/** A named object with more keys is a table, which is read by computed ones. */
const MAX_READ_KEYS = 64;

/** Adds an object literal's properties to `parent`. With an `owner`, its functions are symbols. */
export function declareProperties(
  w: Walker,
  node: ts.ObjectLiteralExpression,
  parent: DeclId,
  place: Place,
  owner?: string,
): void {
  const object = w.declaration(parent);
  const open = (): void => void (object.flags = (object.flags ?? 0) | Flag.Open);
  const isRead = node === w.returned || (!!owner && node.properties.length <= MAX_READ_KEYS);
  if (!w.isJavaScript) w.literals.set(parent, { node, place });
  for (const property of node.properties) {
    const name = nameOf(w, property, place) ?? '';
    if (ts.isSpreadAssignment(property)) {
      (object.bases ??= []).unshift(valueOf(w, property.expression, place));
      continue;
    }
    if (!name) open();
    const flags = flagsOf(property, false);
    const symbolOf = (): number | undefined =>
      owner && name ? w.symbol('Function', name, property, place, { owner, traits: traitsOf(name, flags) }) : undefined;
    const initializer = ts.isPropertyAssignment(property)
      ? withoutParentheses(property.initializer)
      : ts.isShorthandPropertyAssignment(property)
        ? property.name
        : undefined;
    const casts: Cast[] = [];
    const literal = initializer && literalWithin(initializer, casts);
    if (!initializer || !literal)
      declareFunction(w, property as ts.MethodDeclaration, place, { name, parent, flags, symbol: symbolOf() });
    else if (isFunctionLiteral(literal)) {
      const context = w.facts.first(casts.map((cast) => typeOf(w, cast.type, place)));
      const id = declareMemberFunction(w, literal, place, { name, parent, symbol: symbolOf() });
      if (context) w.declaration(id).context = context;
    } else {
      const value = ts.isObjectLiteralExpression(initializer)
        ? objectValue(w, initializer, place, owner && name && `${owner}.${name}`)
        : valueOf(w, initializer, place);
      // Plain data would only swell the facts, unless others read it by its keys.
      const expression = w.facts.expressions[value];
      if (!isRead && (!value || (expression[KIND] === 'builtin' && !typeArgumentsIn(expression)))) open();
      else w.declare({ kind: 'variable', name, parent, value: value || undefined });
    }
  }
}

export function objectValue(w: Walker, node: ts.ObjectLiteralExpression, place: Place, owner?: string): ExprId {
  const object = w.declare({ kind: 'object', name: '', parent: place.scope });
  declareProperties(w, node, object, place, owner);
  return w.declared(object);
}
