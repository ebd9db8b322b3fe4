import { Flag } from '@crg/core';
import ts from 'typescript';
import { define } from './bindings.js';
import { nameOrValue, valueOf } from './expressions.js';
import { declareFunction } from './functions.js';
import { isRequired, ownModule } from './imports.js';
import {
  dottedName,
  isFunctionLiteral,
  Kind,
  propertyName,
  withoutParentheses,
  type Place,
  type Walker,
} from './walker.js';

export const isExportsObject = (node: ts.Node): boolean =>
  ['exports', 'module.exports'].includes(dottedName(node) ?? '');

function exportValue(w: Walker, name: string, node: ts.Expression, span: ts.Node, place: Place): void {
  const head = { name, parent: 0, flags: Flag.ExportOnly };
  if (!dottedName(node) && !isRequired(node)) return void define(w, node, place, { ...head, span, isSymbol: true });
  if (w.isTopLevel(place)) w.ignore(span);
  const value = nameOrValue(w, node, place);
  w.site('import', value, place, node);
  w.declare({ kind: 'import', ...head, value });
}

function exportProperties(
  w: Walker,
  { properties }: ts.ObjectLiteralExpression,
  statement: ts.Node,
  place: Place,
): void {
  let from = w.start(statement);
  for (const property of properties) {
    w.facts.ignore(from, w.start(property));
    from = property.end;
    const name = property.name && propertyName(property.name);
    if (ts.isSpreadAssignment(property))
      (w.declaration(0).reexports ??= []).unshift(valueOf(w, property.expression, place));
    else if (ts.isFunctionLike(property)) {
      const flags = Flag.ExportOnly | (property.kind === Kind.GetAccessor ? Flag.Getter : 0);
      declareFunction(w, property, place, {
        name: name ?? '',
        parent: 0,
        flags,
        symbol: name ? w.symbol('Function', name, property, place) : undefined,
      });
    } else
      exportValue(
        w,
        name ?? 'default',
        ts.isPropertyAssignment(property) ? withoutParentheses(property.initializer) : property.name,
        property,
        place,
      );
  }
  w.facts.ignore(from, statement.end);
}

/** `module.exports = value`, and TypeScript's `export = value`. */
export function exportWhole(w: Walker, expression: ts.Expression, statement: ts.Node, place: Place): void {
  const node = withoutParentheses(expression);
  if (ts.isObjectLiteralExpression(node)) return exportProperties(w, node, statement, place);
  const file = w.declaration(0);
  if (isFunctionLiteral(node) || ts.isClassExpression(node)) {
    file.value = w.declared(
      define(w, node, place, {
        name: node.name?.text ?? 'default',
        parent: 0,
        flags: Flag.ExportOnly | Flag.Hidden,
        span: statement,
        isSymbol: true,
      }),
    );
  } else if (dottedName(node) ?? isRequired(node)) {
    w.ignore(statement);
    file.value = nameOrValue(w, node, place);
  } else {
    file.value = valueOf(w, node, place);
    w.holds(0, node, place);
  }
}

/** Whether the assignment was to an export, and is now declared. */
export function assignExport(w: Walker, node: ts.BinaryExpression, statement: ts.Node, place: Place): boolean {
  const { left } = node;
  let right = withoutParentheses(node.right);
  if (place.symbol !== 0) return false;
  if (isExportsObject(left)) {
    while (ts.isBinaryExpression(right) && right.operatorToken.kind === Kind.EqualsToken && isExportsObject(right.left))
      right = right.right;
    exportWhole(w, right, statement, place);
    return true;
  }
  if (!ts.isPropertyAccessExpression(left) || !isExportsObject(left.expression)) return false;
  // Compilers open a file with `exports.a = exports.b = void 0`.
  let last = right;
  while (ts.isBinaryExpression(last) && last.operatorToken.kind === Kind.EqualsToken) last = last.right;
  if (ts.isVoidExpression(last)) w.ignore(statement);
  else exportValue(w, left.name.text, right, statement, place);
  return true;
}

/** An ES module sees all that a CommonJS one exports as its default. */
export function declareInteropDefault(w: Walker): void {
  const hasDefault = w.facts.declarations.some(
    ({ name, parent, flags = 0 }) => name === 'default' && parent === 0 && !(flags & Flag.Hidden),
  );
  if (!hasDefault)
    w.declare({ kind: 'import', name: 'default', parent: 0, flags: Flag.ExportOnly, value: ownModule(w) });
}
