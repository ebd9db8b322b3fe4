import { Flag, type Declaration, type DeclId, type ExprId } from '@crg/core';
import ts from 'typescript';
import { assignExport } from './commonjs.js';
import { nameOrValue, valueOf } from './expressions.js';
import { declareMemberFunction } from './functions.js';
import { declareProperties } from './members.js';
import { assignGlobal } from './page-scripts.js';
import { entityName } from './types.js';
import { dottedName, isFunctionLiteral, Kind, withoutParentheses, type Place, type Walker } from './walker.js';

const INHERITING = new Set(['inherits', 'util.inherits', 'Object.setPrototypeOf']);
const withoutPrototype = (node: ts.Expression): ts.Expression =>
  ts.isPropertyAccessExpression(node) && node.name.text === 'prototype' ? node.expression : node;

/** The class, function or object in this file that a name stands for. */
function ownerNamed(w: Walker, node: ts.Expression, place: Place): DeclId | undefined {
  const id = ts.isIdentifier(node) ? w.find(node.text, place) : undefined;
  return id && (w.literalOf(w.declaration(id).kind === 'variable' ? w.declaration(id).value : 0) ?? id);
}

/** `inherits(A, B)`, `Object.setPrototypeOf(A.prototype, B.prototype)`, `A.prototype = Object.create(B.prototype)`. */
function inherit(w: Walker, derived: ts.Expression, base: ts.Expression, place: Place): void {
  const id = ownerNamed(w, withoutPrototype(derived), place);
  if (id && w.declaration(id).kind === 'class')
    w.declaration(id).bases ??= [w.facts.instance(entityName(w, withoutPrototype(base), place))];
}

export function noteInheritance(
  w: Walker,
  callee: ts.Expression,
  [derived, base]: readonly ts.Expression[],
  place: Place,
): void {
  if (INHERITING.has(dottedName(callee) ?? '')) inherit(w, derived, base, place);
}

/** Where the members of `Owner.prototype` are declared. */
function prototypeOf(w: Walker, owner: ts.Identifier, place: Place): DeclId {
  const id = ownerNamed(w, owner, place);
  if (id && w.declaration(id).kind === 'class') return id;
  return w.declare({
    kind: 'extension',
    name: owner.text,
    parent: place.scope,
    type: w.facts.instance(w.facts.name(owner.text, place.scope)),
  });
}

/** Where a function that is assigned to `owner.name` is declared, if the owner is this file's. */
function homeForMember(
  w: Walker,
  owner: ts.Identifier,
  place: Place,
): Pick<Declaration, 'parent' | 'flags'> | undefined {
  const variable = w.find(owner.text, place);
  if (!variable || w.declaration(variable).parent !== place.block) return undefined;
  const id = ownerNamed(w, owner, place)!;
  const declaration = w.declaration(id);
  if (declaration.kind === 'class') return { parent: id, flags: Flag.Static };
  if (declaration.kind === 'object') return { parent: id };
  const { name, parent, flags } = w.declaration(variable);
  if (declaration.kind === 'function') return { parent: w.declare({ kind: 'namespace', name, parent, flags }) };
  if (declaration.kind !== 'variable' || !w.isJavaScript) return undefined;
  const object = w.declare({ kind: 'object', name: '', parent, flags: Flag.Open, bases: [declaration.value ?? 0] });
  declaration.value = w.declared(object);
  return { parent: object };
}

/** The value at the end of `a = b = value`, and the targets on the way to it. */
export function chainOf(node: ts.Expression): { right: ts.Expression; others: ts.Expression[] } {
  const others: ts.Expression[] = [];
  let right = withoutParentheses(node);
  for (
    ;
    ts.isBinaryExpression(right) && right.operatorToken.kind === Kind.EqualsToken;
    right = withoutParentheses(right.right)
  )
    others.push(right.left);
  return { right, others };
}

/** An assignment that defines something: an export, a global, or a method of a prototype or of a named object. */
export function assignDefinition(w: Walker, node: ts.BinaryExpression, statement: ts.Node, place: Place): boolean {
  const { left } = node;
  const { right, others } = chainOf(node.right);
  if (assignExport(w, node, statement, place) || assignGlobal(w, node, statement, place)) return true;
  if (!ts.isPropertyAccessExpression(left)) return false;
  const name = left.name.text;
  const owner = withoutPrototype(left.expression);
  if (!ts.isIdentifier(owner)) return false;
  // Only a method may have other names, and they must be members of the same thing.
  const isAlike = (other: ts.Expression): other is ts.PropertyAccessExpression =>
    ts.isPropertyAccessExpression(other) && dottedName(other.expression) === dottedName(left.expression);
  if (others.length > 0 && (!isFunctionLiteral(right) || !others.every(isAlike))) return false;
  if (name === 'prototype' && ts.isObjectLiteralExpression(right)) {
    declareProperties(w, right, prototypeOf(w, owner, place), place, w.ownerName(owner.text, place));
    return true;
  }
  if (name === 'prototype' && (ts.isCallExpression(right) || ts.isNewExpression(right))) {
    const base = ts.isNewExpression(right)
      ? right.expression
      : dottedName(right.expression) === 'Object.create'
        ? right.arguments.at(0)
        : undefined;
    if (base) inherit(w, left, base, place);
  }
  const isOnPrototype = owner !== left.expression;
  // In TypeScript an assignment inside a function only fills a member that some type declares.
  if (!isFunctionLiteral(right) || (!w.isTopLevel(place) && !w.isJavaScript)) return false;
  const home = isOnPrototype ? { parent: prototypeOf(w, owner, place) } : homeForMember(w, owner, place);
  if (!home) return false;
  const symbol = w.symbol('Function', name, statement, place, { owner: w.ownerName(owner.text, place) });
  const method = declareMemberFunction(w, right, place, { name, symbol, ...home });
  for (const other of others.filter(isAlike))
    w.declare({ kind: 'variable', name: other.name.text, value: w.declared(method), symbol, ...home });
  return true;
}

/** `Tabs.Item = Item` gives one of the file's functions a member. */
function noteAttached(w: Walker, left: ts.Expression, right: ts.Expression, value: ExprId, place: Place): void {
  if (!ts.isPropertyAccessExpression(left) || !ts.isIdentifier(left.expression) || !w.isTopLevel(place)) return;
  const mayHoldCode = dottedName(right) !== undefined || ts.isObjectLiteralExpression(right);
  const owner = mayHoldCode && left.name.text !== 'prototype' && ownerNamed(w, left.expression, place);
  const home = owner && w.declaration(owner).kind === 'function' && homeForMember(w, left.expression, place);
  if (home) w.declare({ kind: 'variable', name: left.name.text, value, ...home });
}

function noteAssigned(w: Walker, left: ts.Expression, value: ExprId, place: Place): void {
  if (ts.isIdentifier(left)) {
    const id = w.find(left.text, place);
    const variable = id ? w.declaration(id) : undefined;
    if (variable?.kind !== 'variable' || variable.type) return;
    // A variable that starts with a value has that value's type. One that starts empty has the types of all it is
    // given.
    if (!variable.value || (variable.flags ?? 0) & Flag.Conditional) {
      variable.flags = (variable.flags ?? 0) | Flag.Conditional;
      variable.value = w.facts.union([variable.value ?? 0, value]);
    }
  } else if (ts.isPropertyAccessExpression(left) && left.expression.kind === Kind.ThisKeyword && place.fieldOwner) {
    const fields = w.membersOf(place.fieldOwner).filter(({ name }) => name === left.name.text);
    const isUntyped = fields.every(
      (field) => field.kind === 'variable' && !field.type && (w.isJavaScript || !field.value),
    );
    if (isUntyped && (w.isJavaScript || fields.length > 0))
      w.declare({ kind: 'variable', name: left.name.text, parent: place.fieldOwner, value });
  }
}

/** The variable, or the field of `this`, that an assignment is to. */
function declarationOf(w: Walker, left: ts.Expression, place: Place): DeclId | undefined {
  const isField = ts.isPropertyAccessExpression(left) && left.expression.kind === Kind.ThisKeyword;
  const id = ts.isIdentifier(left)
    ? w.find(left.text, place)
    : isField
      ? w.memberNamed(place.fieldOwner, left.name.text)
      : 0;
  return id && w.declaration(id).kind === 'variable' ? id : undefined;
}

export function assignmentValue(w: Walker, { left, right, operatorToken }: ts.BinaryExpression, place: Place): ExprId {
  const value = valueOf(w, right, place);
  const target = nameOrValue(w, left, place);
  const isPlain = operatorToken.kind === Kind.EqualsToken;
  // `({ a } = b)` reads a member of `b`.
  for (const { name } of value && ts.isObjectLiteralExpression(left) ? left.properties : [])
    if (name && ts.isIdentifier(name)) w.site('read', w.facts.member(value, name.text), place, name);
  if (dottedName(left) === 'module.exports' && value) w.declaration(0).value ||= value;
  else if (ts.isIdentifier(left) || ts.isPropertyAccessExpression(left)) w.site('use', target, place, left);
  if (w.isJavaScript && ts.isPropertyAccessExpression(left) && left.expression.kind !== Kind.ThisKeyword)
    w.site('set', target, place, left);
  if (
    !isPlain &&
    operatorToken.kind !== Kind.QuestionQuestionEqualsToken &&
    operatorToken.kind !== Kind.BarBarEqualsToken
  )
    return target;
  if (!w.isJavaScript && target) w.expect(value, () => target);
  if (value) noteAssigned(w, left, value, place);
  if (value) noteAttached(w, left, right, value, place);
  const assigned = declarationOf(w, left, place);
  if (assigned) w.holds(assigned, right, place);
  return isPlain ? value : w.facts.first([target, value]);
}
