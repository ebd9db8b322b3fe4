import { calleeIn, KIND, objectIn, ownMemberIn, partsIn, typeIn, type Expression, type ExprId } from '@crg/core';

/** What an expression is a member, a call or an instance of. */
function innerOf(expression: Expression): ExprId | undefined {
  switch (expression[KIND]) {
    case 'member':
      return objectIn(expression);
    case 'call':
    case 'new':
      return calleeIn(expression);
    case 'instance':
      return typeIn(expression);
    case 'extended':
      return ownMemberIn(expression);
    default:
      return expression[KIND] === 'first' ? partsIn(expression)[0] : undefined;
  }
}

/** The name or module with which an expression starts. */
export function rootOf(expressions: readonly Expression[], start: ExprId): ExprId {
  const link = firstLinkOf(expressions, start);
  return innerOf(expressions[link]) ?? link;
}

/** The link of a chain that is taken directly from its root: `a.b` in `a.b.c()`. */
export function firstLinkOf(expressions: readonly Expression[], start: ExprId): ExprId {
  let [link, id] = [start, start];
  for (let inner = innerOf(expressions[id]); inner !== undefined; inner = innerOf(expressions[id]))
    [link, id] = [id, inner];
  return link;
}

/** The part of an expression that is a module or package and its members: `java.util.List` in `java.util.List.of()`. */
export function fullNameIn(expressions: readonly Expression[], start: ExprId): ExprId | undefined {
  let longest: ExprId | undefined;
  for (let id = start; ;) {
    const expression = expressions[id];
    if (expression[KIND] === 'module' || expression[KIND] === 'package') return longest;
    // Of the places where a name may be found, the global one comes last.
    const inner = expression[KIND] === 'first' ? partsIn(expression).at(-1) : innerOf(expression);
    if (inner === undefined) return undefined;
    if (expression[KIND] !== 'first') longest = expression[KIND] === 'member' ? (longest ?? id) : undefined;
    id = inner;
  }
}
