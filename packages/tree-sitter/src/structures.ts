import { Flag, type Argument, type Declaration, type ExprId } from '@crg/core';
import type { Extractor, NewDeclaration, NewSymbol } from './extractor.js';
import type { Scope } from './scopes.js';
import type { SyntaxNode } from './syntax-node.js';

/** Adds members to a type that is declared elsewhere. `fill` sets the extension's `type`. */
export function extend(x: Extractor, typeName: string, fill: (extension: Declaration) => void): void {
  x.define({ kind: 'extension', name: typeName }, undefined, fill);
}

/** A value of `type` whose type arguments are the current declaration's type parameters. */
export const genericInstance = (x: Extractor, type: ExprId): ExprId =>
  x.facts.instance(
    type,
    x.scope.declaration.typeParameters?.map((parameter) => x.facts.instance(parameter)),
  );

/** One part of a type that several places may declare. Its members go to whichever part stands for them all. */
export function definePart(
  x: Extractor,
  part: NewDeclaration,
  symbol: NewSymbol | undefined,
  typeParameters: readonly string[],
  fill: (extension: Declaration) => void,
): void {
  const standIn = x.define({ ...part, flags: (part.flags ?? 0) | Flag.ExportOnly }, symbol, () =>
    x.typeParameters(typeParameters),
  );
  const type = x.name(part.name);
  x.define(
    { kind: 'extension', name: part.name, symbol: x.facts.declarations[standIn].symbol },
    undefined,
    (extension) => {
      fill(extension);
      extension.type = genericInstance(x, type);
    },
  );
}

/** Declares a scope whose members other files find in a package. It is entered with `x.within`. */
export function openPackage(x: Extractor, name: string): Scope {
  let scope = x.scope;
  x.define({ kind: 'namespace', name: '', package: name }, undefined, () => (scope = x.scope));
  return scope;
}

/**
 * Leaves out of the hashes what stands before a body's first item and after its last: the frame of a namespace or
 * module.
 */
export function ignoreFrame(x: Extractor, start: number, body: SyntaxNode): void {
  x.facts.ignore(start, body.start + 1);
  x.facts.ignore(body.end - 1, body.end);
}

/** The bound of a type parameter that must be all of these. */
export const allOf = (x: Extractor, bounds: readonly ExprId[]): ExprId => {
  const known = bounds.filter(Boolean);
  return known.length > 1 ? x.facts.expression(['intersection', known]) : (known[0] ?? 0);
};

/**
 * An instance of an anonymous class. Its methods belong to the symbol around it, as a lambda does, unless it has a
 * symbol itself.
 */
export function anonymousInstance(
  x: Extractor,
  bases: ExprId[],
  body: SyntaxNode | undefined,
  symbol?: NewSymbol,
): ExprId {
  return x.facts.instance(x.declared(x.define({ kind: 'class', name: '', bases }, symbol, () => x.visit(body))));
}

/** Whether a function declared here gets a node. */
export const isNamedScope = (x: Extractor): boolean =>
  x.scope.owner.declaration.kind !== 'class' || x.scope.owner.declaration.symbol !== undefined;

/** Parameter types as they tell overloads apart: without type arguments or layout. */
export const overloadKey = (types: readonly (string | undefined)[]): string =>
  types.map((type) => type?.replace(/<.*>|\s/gs, '')).join(',');

/** Library source text, once for each of several names. */
export const forNames = (names: string, text: (name: string) => string): string =>
  names.trim().split(/\s+/).map(text).join('\n');

/** The name under which an extension function is declared. A bare call never finds it, since it needs a receiver. */
export const extensionName = (name: string): string => `.${name}`;

/** A member of an object, or an extension function of that name which takes the object. */
export const memberOrExtension = (x: Extractor, object: ExprId, name: string): ExprId =>
  object
    ? x.facts.expression(['extended', x.member(object, name), x.name(extensionName(name))])
    : x.member(object, name);

/** `this(...)` or `super(...)` in a constructor. */
export function chainConstructor(x: Extractor, isOwn: boolean, args: readonly Argument[], at: SyntaxNode): void {
  const owner = x.scope.enclosingType?.declaration;
  x.construct(isOwn ? x.facts.instance(x.name(owner?.name ?? '')) : (owner?.bases?.[0] ?? 0), args, at);
}

/** Keeps the call whose result a method gives to one of its class's fields: a client that a constructor makes. */
export function assignField(x: Extractor, target: SyntaxNode, call: SyntaxNode): void {
  const name = target.text.replace(/^this\./, '');
  const field = name === target.text && x.scope.localNamed(name) ? undefined : x.scope.enclosingType?.names.get(name);
  if (field?.kind === 'variable') x.written.holds(x.facts.declarations.lastIndexOf(field), call, true);
}
