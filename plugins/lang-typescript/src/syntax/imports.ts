import { Flag, KIND, memberNameIn, nameIn, objectIn, type ExprId } from '@crg/core';
import ts from 'typescript';
import { entityName } from './types.js';
import { hasModifier, Kind, type Place, type Walker } from './walker.js';

export function moduleNamed(w: Walker, specifier: ts.StringLiteralLike, place: Place): ExprId {
  const module = w.facts.expression(['module', specifier.text]);
  w.literal(specifier);
  w.site('import', module, place, specifier);
  return module;
}

/** The empty specifier is the file itself. */
export const ownModule = (w: Walker): ExprId => w.facts.expression(['module', '']);

/** `require('x')`, or a member of it. */
export function isRequired(node: ts.Expression): boolean {
  if (ts.isPropertyAccessExpression(node)) return isRequired(node.expression);
  return (
    ts.isCallExpression(node) &&
    (node.expression as ts.Identifier).text === 'require' &&
    node.arguments.length === 1 &&
    ts.isStringLiteralLike(node.arguments[0])
  );
}

/** The specifier and the names by which an expression comes from an import, less `default`. Empty if it does not. */
export function importPathOf(w: Walker, id: ExprId, place: Place): string[] {
  const expression = w.facts.expressions[id];
  if (expression[KIND] === 'module') return [expression[1]];
  if (expression[KIND] === 'member') {
    const path = importPathOf(w, objectIn(expression), place);
    return path.length === 0 || memberNameIn(expression) === 'default' ? path : [...path, memberNameIn(expression)];
  }
  const found = expression[KIND] === 'name' ? w.find(nameIn(expression), place) : undefined;
  const { kind, value = 0 } = found ? w.declaration(found) : {};
  // `import a = b` may lead to itself.
  return kind === 'import' && value < id ? importPathOf(w, value, place) : [];
}

function importMember(
  w: Walker,
  module: ExprId,
  exported: string,
  name: ts.ModuleExportName,
  place: Place,
  flags?: number,
): void {
  const value = w.facts.member(module, exported);
  w.site('import', value, place, name);
  w.declare({ kind: 'import', name: name.text, parent: place.block, flags, value });
}

export function declareImport(w: Walker, node: ts.ImportDeclaration, place: Place): void {
  w.ignore(node);
  if (!ts.isStringLiteralLike(node.moduleSpecifier)) return;
  const module = moduleNamed(w, node.moduleSpecifier, place);
  const { name, namedBindings } = node.importClause ?? {};
  if (name) importMember(w, module, 'default', name, place);
  if (!namedBindings) return;
  if (ts.isNamespaceImport(namedBindings))
    w.declare({ kind: 'import', name: namedBindings.name.text, parent: place.block, value: module });
  else
    for (const element of namedBindings.elements)
      importMember(w, module, (element.propertyName ?? element.name).text, element.name, place);
}

export function declareImportAlias(w: Walker, node: ts.ImportEqualsDeclaration, place: Place): void {
  w.ignore(node);
  const { moduleReference: reference } = node;
  let value = 0;
  if (!ts.isExternalModuleReference(reference)) value = entityName(w, reference, place);
  else if (ts.isStringLiteralLike(reference.expression)) value = moduleNamed(w, reference.expression, place);
  const head = { kind: 'import', name: node.name.text, parent: place.block, value } as const;
  w.declare(head);
  if (hasModifier(node, Kind.ExportKeyword)) w.declare({ ...head, flags: Flag.ExportOnly });
}

export function declareExports(w: Walker, node: ts.ExportDeclaration, place: Place): void {
  w.ignore(node);
  const { moduleSpecifier, exportClause } = node;
  const module =
    moduleSpecifier && ts.isStringLiteralLike(moduleSpecifier) ? moduleNamed(w, moduleSpecifier, place) : 0;
  const head = { kind: 'import', parent: place.block, flags: Flag.ExportOnly } as const;
  if (!exportClause) (w.declaration(place.block).reexports ??= []).push(module);
  else if (ts.isNamespaceExport(exportClause)) w.declare({ ...head, name: exportClause.name.text, value: module });
  else {
    for (const { name, propertyName = name } of exportClause.elements) {
      if (module) importMember(w, module, propertyName.text, name, place, Flag.ExportOnly);
      else w.declare({ ...head, name: name.text, value: w.facts.name(propertyName.text, place.scope) });
    }
  }
}
