import { KIND, nameIn, partsIn, type ExprId } from '@crg/core';
import type ts from 'typescript';
import type { Place, Walker } from './walker.js';

/** Whether a value may be the result of a call: at once, awaited, as one branch, or through a variable. */
function isResult(w: Walker, id: ExprId, place: Place, mayBeHeld = true): boolean {
  const value = w.facts.expressions[id];
  if (value[KIND] === 'union' || value[KIND] === 'first')
    return partsIn(value).some((part) => isResult(w, part, place, mayBeHeld));
  const variable = mayBeHeld && value[KIND] === 'name' ? w.find(nameIn(value), place) : undefined;
  return variable ? isResult(w, w.declaration(variable).value ?? 0, place, false) : value[KIND] === 'call';
}

/** Notes the type that a result must have, on the line where `node` starts. */
export function noteFit(w: Walker, value: ExprId, type: ExprId | undefined, place: Place, node: ts.Node): void {
  if (type && !w.isJavaScript && !w.isQuiet && isResult(w, value, place))
    w.facts.site('fit', w.facts.expression(['tuple', [value, type]]), place.symbol, w.start(node));
}
