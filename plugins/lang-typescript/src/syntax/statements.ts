import { Flag, type Declaration } from '@crg/core';
import ts from 'typescript';
import { assignDefinition } from './assignments.js';
import { declarePattern, declareVariables, define } from './bindings.js';
import { noteFit } from './checks.js';
import { exportWhole } from './commonjs.js';
import { nameOrValue, valueOf } from './expressions.js';
import { declareNamedFunction, overloadSymbol } from './functions.js';
import { declareExports, declareImport, declareImportAlias } from './imports.js';
import { declareType } from './members.js';
import { alwaysLeaves, conditionOf, narrow } from './narrowing.js';
import { declareTypeParameters, objectType, typeOf } from './types.js';
import { dottedName, hasModifier, Kind, withoutParentheses, type Place, type Walker } from './walker.js';

const BLOCK_SCOPED = new Set([
  Kind.VariableStatement,
  Kind.FunctionDeclaration,
  Kind.ClassDeclaration,
  Kind.InterfaceDeclaration,
  Kind.TypeAliasDeclaration,
  Kind.EnumDeclaration,
]);

function visibility(w: Walker, node: ts.Node, place: Place): number | undefined {
  const isExported =
    place.isAmbient ?? (hasModifier(node, Kind.ExportKeyword) && !hasModifier(node, Kind.DefaultKeyword));
  return isExported || !w.isTopLevel(place) ? undefined : Flag.Hidden;
}

/** The head of a declaration statement. `export default` also declares that name for it. */
function headOf(w: Walker, node: ts.DeclarationStatement, place: Place): Omit<Declaration, 'kind'> {
  const name = node.name?.text ?? 'default';
  const isDefault = hasModifier(node, Kind.DefaultKeyword);
  if (isDefault && node.name)
    w.declare({
      kind: 'import',
      name: 'default',
      parent: place.block,
      flags: Flag.ExportOnly,
      value: w.facts.name(name, place.scope),
    });
  return { name, parent: place.block, flags: isDefault && !node.name ? undefined : visibility(w, node, place) };
}

function declareAlias(w: Walker, node: ts.TypeAliasDeclaration, outer: Place): void {
  const symbol = w.symbol('Type', node.name.text, node, outer);
  const id = w.declare({ kind: 'alias', ...headOf(w, node, outer), symbol });
  const place = { ...outer, scope: id, block: id, symbol };
  declareTypeParameters(w, node.typeParameters, id, place);
  w.declaration(id).type = ts.isTypeLiteralNode(node.type)
    ? objectType(w, node.type, place, true)
    : typeOf(w, node.type, place);
}

function declareEnum(w: Walker, node: ts.EnumDeclaration, place: Place): void {
  const symbol = w.symbol('Type', node.name.text, node, place);
  const parent = w.declare({ kind: 'class', ...headOf(w, node, place), symbol });
  const inner = w.enterBlock({ ...place, symbol });
  for (const { name, initializer } of node.members) {
    if (ts.isStringLiteral(name)) w.literal(name);
    const text = ts.isComputedPropertyName(name) ? '' : name.text;
    const member = w.declare({ kind: 'variable', name: text, parent, flags: Flag.Static });
    w.declare({ kind: 'variable', name: text, parent: inner.scope });
    valueOf(w, initializer, inner);
    w.holds(member, initializer, inner);
  }
}

function declareNamespace(w: Walker, node: ts.ModuleDeclaration, outer: Place, flags: number | undefined): void {
  if (ts.isStringLiteral(node.name)) w.literal(node.name);
  const isAugmentation = ts.isStringLiteral(node.name) || node.flags & ts.NodeFlags.GlobalAugmentation;
  const id = w.declare({ kind: 'namespace', name: isAugmentation ? '' : node.name.text, parent: outer.block, flags });
  const place = {
    ...outer,
    scope: id,
    block: id,
    hoisted: id,
    isAmbient: outer.isAmbient ?? (hasModifier(node, Kind.DeclareKeyword) || undefined),
  };
  if (node.body && ts.isModuleDeclaration(node.body)) declareNamespace(w, node.body, place, undefined);
  else if (node.body && ts.isModuleBlock(node.body)) walkStatements(w, node.body.statements, place);
}

function declareDefaultExport(w: Walker, node: ts.ExportAssignment, place: Place): void {
  if (node.isExportEquals) return exportWhole(w, node.expression, node, place);
  const head = { name: 'default', parent: place.block, flags: Flag.ExportOnly };
  if (!dottedName(node.expression))
    return void define(w, node.expression, place, { ...head, span: node, isSymbol: true });
  w.ignore(node);
  const value = nameOrValue(w, node.expression, place);
  w.site('read', value, place, node.expression);
  w.declare({ kind: 'import', ...head, value });
}

function walkLoop(w: Walker, node: ts.ForOfStatement | ts.ForInStatement, outer: Place): void {
  const iterated = valueOf(w, node.expression, outer);
  const place = w.enterBlock(outer);
  const isAsync = ts.isForOfStatement(node) && node.awaitModifier;
  const element = ts.isForInStatement(node)
    ? w.facts.builtin('String')
    : isAsync
      ? w.awaited(w.elementOf(iterated, '[Symbol.asyncIterator]'))
      : w.elementOf(iterated);
  const name = ts.isVariableDeclarationList(node.initializer) ? node.initializer.declarations.at(0)?.name : undefined;
  const own = name && ts.isIdentifier(name) ? name.text : '';
  const item = name && w.declare({ kind: 'variable', name: own, parent: place.block, value: element || undefined });
  if (!item) valueOf(w, node.initializer, outer);
  else if (!own) declarePattern(w, name, w.declared(item), place, { parent: place.block });
  walkStatement(w, node.statement, place);
  if (item && ts.isForOfStatement(node)) w.written(outer).iterates(item, node.expression, node.statement.pos + w.shift);
}

function walkIf(w: Walker, node: ts.IfStatement, place: Place): Place {
  const { ifTrue, ifFalse } = conditionOf(w, node.expression, place, true);
  walkStatement(w, node.thenStatement, narrow(w, place, ifTrue));
  if (node.elseStatement) walkStatement(w, node.elseStatement, narrow(w, place, ifFalse));
  if (w.isTopLevel(place)) return place;
  return narrow(w, place, alwaysLeaves(node.thenStatement) ? ifFalse : alwaysLeaves(node.elseStatement) ? ifTrue : []);
}

/** Gives the place of the statement after it. */
function walkStatement(w: Walker, node: ts.Node, place: Place): Place {
  const walkChildren = (inner: Place): void =>
    ts.forEachChild(
      node,
      (child) => void (ts.isExpression(child) ? valueOf(w, child, inner) : walkStatement(w, child, inner)),
    );
  w.terminator(node);
  if (ts.isExpressionStatement(node)) {
    const { expression } = node;
    const isAssignment = ts.isBinaryExpression(expression) && expression.operatorToken.kind === Kind.EqualsToken;
    if (!isAssignment || !assignDefinition(w, expression, node, place)) valueOf(w, expression, place);
  } else if (ts.isVariableStatement(node))
    declareVariables(w, node.declarationList, node, place, visibility(w, node, place));
  else if (ts.isReturnStatement(node)) {
    w.returned = node.expression && withoutParentheses(node.expression);
    const value = valueOf(w, node.expression, place);
    place.exits?.returned.push(value);
    noteFit(w, value, place.exits?.type, place, node);
    if (place.exits) w.holds(place.exits.of, node.expression, place);
    // A line break after `return` ends the statement.
    if (!node.expression) w.facts.mark(w.start(node) + 'return'.length);
  } else if (ts.isIfStatement(node)) return walkIf(w, node, place);
  else if (ts.isBlock(node)) {
    const needsScope = w.isTopLevel(place) || node.statements.some(({ kind }) => BLOCK_SCOPED.has(kind));
    walkStatements(w, node.statements, needsScope ? w.enterBlock(place) : place);
  } else if (ts.isImportDeclaration(node)) declareImport(w, node, place);
  else if (ts.isExportDeclaration(node)) declareExports(w, node, place);
  else if (ts.isImportEqualsDeclaration(node)) declareImportAlias(w, node, place);
  else if (ts.isExportAssignment(node)) declareDefaultExport(w, node, place);
  else if (ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node)) {
    const head = headOf(w, node, place);
    declareType(w, node, place, {
      ...head,
      symbol: w.symbol(ts.isClassDeclaration(node) ? 'Class' : 'Type', head.name, node, place),
    });
  } else if (ts.isTypeAliasDeclaration(node)) declareAlias(w, node, place);
  else if (ts.isEnumDeclaration(node)) declareEnum(w, node, place);
  else if (ts.isModuleDeclaration(node)) declareNamespace(w, node, place, visibility(w, node, place));
  else if (ts.isForOfStatement(node) || ts.isForInStatement(node)) walkLoop(w, node, place);
  else if (ts.isVariableDeclarationList(node)) declareVariables(w, node, node, place);
  else if (ts.isVariableDeclaration(node))
    declarePattern(w, node.name, typeOf(w, node.type, place), place, { parent: place.block });
  else if (ts.isFunctionDeclaration(node)) walkStatements(w, [node], place);
  else if (ts.isCaseOrDefaultClause(node)) {
    if (ts.isCaseClause(node)) valueOf(w, node.expression, place);
    walkStatements(w, node.statements, place);
  } else if (ts.isLabeledStatement(node)) walkStatement(w, node.statement, place);
  else if (ts.isForStatement(node) || ts.isCatchClause(node) || ts.isCaseBlock(node)) walkChildren(w.enterBlock(place));
  else if (!ts.isBreakOrContinueStatement(node)) walkChildren(place);
  return place;
}

export function walkStatements(w: Walker, statements: readonly ts.Statement[], start: Place): void {
  let place = start;
  let previous: Declaration | undefined;
  for (const node of statements) {
    if (ts.isFunctionDeclaration(node)) {
      const head = headOf(w, node, place);
      const flags = (head.flags ?? 0) | (node.body ? 0 : Flag.Signature);
      previous = w.declaration(
        declareNamedFunction(w, node, place, {
          ...head,
          flags,
          symbol: overloadSymbol(w, head.name, node, place, previous),
        }),
      );
    } else {
      previous = undefined;
      place = walkStatement(w, node, place);
    }
  }
}
