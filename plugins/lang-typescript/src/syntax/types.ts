import { Flag, KIND, objectIn, type DeclId, type ExprId } from '@crg/core';
import ts from 'typescript';
import { noteKeyTypes } from './checks.js';
import { declareFunction } from './functions.js';
import { moduleNamed } from './imports.js';
import { declareTypeMembers } from './members.js';
import { ANY_ARGUMENTS, Kind, type Place, type Walker } from './walker.js';

const KEYWORD_TYPES: Partial<Record<ts.SyntaxKind, string>> = {
  [Kind.StringKeyword]: 'String',
  [Kind.StringLiteral]: 'String',
  [Kind.TemplateLiteralType]: 'String',
  [Kind.NumberKeyword]: 'Number',
  [Kind.NumericLiteral]: 'Number',
  [Kind.BooleanKeyword]: 'Boolean',
  [Kind.SymbolKeyword]: 'Symbol',
  [Kind.BigIntKeyword]: 'BigInt',
};

export function entityName(w: Walker, name: ts.EntityName | ts.Expression, place: Place, root?: ExprId): ExprId {
  if (ts.isQualifiedName(name)) {
    const owner = entityName(w, name.left, place, root);
    return name.right.text === 'prototype' ? w.facts.instance(owner) : w.facts.member(owner, name.right.text);
  }
  if (ts.isPropertyAccessExpression(name))
    return w.facts.member(entityName(w, name.expression, place, root), name.name.text);
  if (!ts.isIdentifier(name)) return 0;
  if (root) return w.facts.member(root, name.text);
  return name.text === 'this' ? w.facts.expression(['this', place.scope]) : w.facts.name(name.text, place.scope);
}

export const typesOf = (w: Walker, nodes: readonly ts.TypeNode[] | undefined, place: Place): ExprId[] | undefined =>
  nodes?.map((node) => typeOf(w, node, place));

function isReactComponent(w: Walker, type: ts.EntityName | ts.Expression, place: Place): boolean {
  const [first, last] = ts.isQualifiedName(type) ? [type.left, type.right] : [type, type];
  if (!ts.isIdentifier(first) || !ts.isIdentifier(last) || !/^(FC|FunctionComponent)$/.test(last.text)) return false;
  const found = w.find(first.text, place);
  // React's types are global too.
  if (!found) return first.text === 'React';
  const imported = w.facts.expressions[w.declaration(found).value ?? 0];
  const module = imported[KIND] === 'member' ? w.facts.expressions[objectIn(imported)] : imported;
  const [kind, specifier] = module;
  return kind === 'module' && specifier === 'react';
}

/** An enum's member is no node, so a type that may be one uses what stands before its dot. */
function useEnum(w: Walker, owner: ts.EntityName, place: Place): void {
  const found = ts.isIdentifier(owner) ? w.find(owner.text, place) : undefined;
  if (found && w.facts.expressions[w.declaration(found).value ?? 0][KIND] !== 'module')
    w.site('use', entityName(w, owner, place), place, owner);
}

export function namedType(
  w: Walker,
  name: ts.EntityName | ts.Expression,
  args: readonly ts.TypeNode[] | undefined,
  place: Place,
  root?: ExprId,
): ExprId {
  // Type parameters are most of the names in generic code, and lead to no node.
  const found =
    !args && !root && name.kind === Kind.Identifier ? w.find((name as ts.Identifier).text, place) : undefined;
  if (found && w.declaration(found).kind === 'typeParameter') return w.facts.instance(w.declared(found));
  const typeArgs = typesOf(w, args, place);
  const operator = typeArgs && ts.isIdentifier(name) && !root ? name.text : undefined;
  if (operator === 'ReturnType' || operator === 'InstanceType') return w.facts.call(typeArgs![0], ANY_ARGUMENTS);
  if (operator === 'Awaited') return w.awaited(typeArgs![0]);
  if (operator === 'Pick' && args![1]) noteKeyTypes(w, typeArgs![0], args![1], place);
  const type = entityName(w, name, place, root);
  w.site('use', w.facts.instance(type), place, name);
  if (!args && !root && ts.isQualifiedName(name)) useEnum(w, name.left, place);
  if (typeArgs && isReactComponent(w, name, place)) return w.facts.builtin('$Component', typeArgs);
  return w.facts.instance(type, typeArgs);
}

/** Declares them inside `owner`, which must be the scope of `place`. */
export function declareTypeParameters(
  w: Walker,
  nodes: readonly ts.TypeParameterDeclaration[] | undefined,
  owner: DeclId,
  place: Place,
): void {
  if (!nodes?.length) return;
  const ids = nodes.map(({ name }) => w.declare({ kind: 'typeParameter', name: name.text, parent: owner }));
  w.declaration(owner).typeParameters = ids.map((id) => w.declared(id));
  nodes.forEach((node, i) => {
    if (node.constraint) w.declaration(ids[i]).type = typeOf(w, node.constraint, place);
    if (node.default) w.declaration(ids[i]).value = typeOf(w, node.default, place);
  });
}

/** A literal type's members are symbols only when the type has a name. */
export function objectType(w: Walker, node: ts.TypeLiteralNode, place: Place, isNamed = false): ExprId {
  const object = w.declare({ kind: 'object', name: '', parent: place.scope });
  declareTypeMembers(w, node.members, object, place, isNamed);
  return w.declared(object);
}

function mappedType(w: Walker, node: ts.MappedTypeNode, place: Place): ExprId {
  const inner = w.enterBlock(place);
  declareTypeParameters(w, [node.typeParameter], inner.scope, inner);
  typeOf(w, node.nameType, inner);
  const object = w.declare({ kind: 'object', name: '', parent: inner.scope, flags: Flag.Open });
  w.declare({ kind: 'variable', name: '[key]', parent: object, type: typeOf(w, node.type, inner) });
  return w.declared(object);
}

const NOTHING = new Set([Kind.NullKeyword, Kind.UndefinedKeyword, Kind.VoidKeyword, Kind.NeverKeyword]);

function unionType(w: Walker, { types }: ts.UnionTypeNode, place: Place): ExprId {
  const options = typesOf(w, types, place)!;
  const isUnknown = (type: ts.TypeNode, at: number): boolean =>
    !options[at] && !NOTHING.has((ts.isLiteralTypeNode(type) ? type.literal : type).kind);
  return types.some(isUnknown) ? w.orUnknown(w.facts.union(options)) : w.facts.union(options);
}

function indexedType(w: Walker, { objectType: object, indexType }: ts.IndexedAccessTypeNode, place: Place): ExprId {
  const owner = typeOf(w, object, place);
  typeOf(w, indexType, place);
  noteKeyTypes(w, owner, indexType, place);
  const key =
    ts.isLiteralTypeNode(indexType) && ts.isStringLiteral(indexType.literal) ? indexType.literal.text : '[index]';
  return owner && w.facts.member(owner, key);
}

function importType(w: Walker, node: ts.ImportTypeNode, place: Place): ExprId {
  if (!ts.isLiteralTypeNode(node.argument) || !ts.isStringLiteral(node.argument.literal)) return 0;
  const module = moduleNamed(w, node.argument.literal, place);
  if (!node.qualifier) return module;
  return node.isTypeOf
    ? entityName(w, node.qualifier, place, module)
    : namedType(w, node.qualifier, node.typeArguments, place, module);
}

/** An expression that yields a value of this type. */
export function typeOf(w: Walker, node: ts.Node | undefined, place: Place): ExprId {
  if (!node) return 0;
  const { facts } = w;
  switch (node.kind) {
    case Kind.TypeReference:
      return namedType(w, (node as ts.TypeReferenceNode).typeName, (node as ts.TypeReferenceNode).typeArguments, place);
    case Kind.ArrayType:
      return facts.builtin('Array', [typeOf(w, (node as ts.ArrayTypeNode).elementType, place)]);
    case Kind.TupleType:
      return facts.expression(['tuple', typesOf(w, (node as ts.TupleTypeNode).elements, place)!]);
    case Kind.UnionType:
      return unionType(w, node as ts.UnionTypeNode, place);
    case Kind.IntersectionType:
      return facts.expression(['intersection', typesOf(w, (node as ts.IntersectionTypeNode).types, place)!]);
    case Kind.ParenthesizedType:
    case Kind.OptionalType:
    case Kind.NamedTupleMember:
    case Kind.JSDocNullableType:
    case Kind.JSDocNonNullableType:
    case Kind.JSDocOptionalType:
      return typeOf(w, (node as ts.ParenthesizedTypeNode).type, place);
    case Kind.RestType:
      return w.elementOf(typeOf(w, (node as ts.RestTypeNode).type, place));
    case Kind.TypeOperator: {
      const operand = typeOf(w, (node as ts.TypeOperatorNode).type, place);
      return (node as ts.TypeOperatorNode).operator === Kind.ReadonlyKeyword ? operand : 0;
    }
    case Kind.FunctionType:
      return w.declared(
        declareFunction(w, node as ts.FunctionTypeNode, place, { name: '', parent: place.scope, flags: Flag.Arrow }),
      );
    case Kind.ConstructorType: {
      const object = w.declare({ kind: 'object', name: '', parent: place.scope, flags: Flag.Open });
      declareFunction(w, node as ts.ConstructorTypeNode, place, { name: 'new()', parent: object });
      return w.declared(object);
    }
    case Kind.TypeLiteral:
      return objectType(w, node as ts.TypeLiteralNode, place);
    case Kind.MappedType:
      return mappedType(w, node as ts.MappedTypeNode, place);
    case Kind.IndexedAccessType:
      return indexedType(w, node as ts.IndexedAccessTypeNode, place);
    case Kind.ThisType:
      return facts.expression(['this', place.scope]);
    case Kind.TypeQuery: {
      const { exprName } = node as ts.TypeQueryNode;
      for (let name = exprName; ts.isQualifiedName(name); name = name.left)
        w.site('use', entityName(w, name.left, place), place, name.left);
      const value = entityName(w, exprName, place);
      w.site('use', value, place, node);
      return value;
    }
    case Kind.TypePredicate:
      return facts.builtin('TypeGuard', [typeOf(w, (node as ts.TypePredicateNode).type, place)]);
    case Kind.ImportType:
      return importType(w, node as ts.ImportTypeNode, place);
    case Kind.LiteralType:
      return typeOf(w, (node as ts.LiteralTypeNode).literal, place);
    case Kind.ConditionalType: {
      const inner = w.enterBlock(place);
      ts.forEachChild(node, (child) => void typeOf(w, child, inner));
      return 0;
    }
    case Kind.InferType:
      w.declare({
        kind: 'typeParameter',
        name: (node as ts.InferTypeNode).typeParameter.name.text,
        parent: place.block,
      });
      typeOf(w, (node as ts.InferTypeNode).typeParameter.constraint, place);
      return 0;
    default: {
      if (ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node)) w.literal(node);
      ts.forEachChild(node, (child) => void typeOf(w, child, place));
      const builtin = KEYWORD_TYPES[node.kind];
      return builtin ? facts.builtin(builtin) : 0;
    }
  }
}

/** The declared type of a variable, parameter or field, or a function's result; in JavaScript, that of its JSDoc. */
export function annotationOf(w: Walker, node: ts.Node & { type?: ts.TypeNode }, place: Place): ExprId {
  if (node.type || !w.isJavaScript || !node.parent) return typeOf(w, node.type, place);
  const wasQuiet = w.isQuiet;
  w.isQuiet = true;
  const type = typeOf(w, ts.isFunctionLike(node) ? ts.getJSDocReturnType(node) : ts.getJSDocType(node), place);
  w.isQuiet = wasQuiet;
  return type;
}
