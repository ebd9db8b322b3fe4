import { calleeIn, KIND, objectIn, ownMemberIn, partsIn, type Expression, type ExprId } from '@crg/core';
import type { Context } from '../context.js';
import { evaluate } from '../evaluate/expressions.js';
import type { Module } from '../module.js';

/** The link before one in a chain such as `a.b().c()`. 0 at its start. */
function linkBefore(link: Expression): ExprId {
  if (link[KIND] === 'call') return calleeIn(link);
  if (link[KIND] === 'member') return objectIn(link);
  return link[KIND] === 'extended' ? ownMemberIn(link) : link[KIND] === 'first' ? partsIn(link)[0] : 0;
}

/**
 * Gives a test of whether an expression that nests too deep hangs on a value of unknown type, as a long chain on a
 * builder from outside does. The limit then hides nothing.
 */
export function hangingOnUnknown(cx: Context, module: Module): (id: ExprId) => boolean {
  const verdicts = new Map<ExprId, boolean>();
  const isUnknown = (id: ExprId): boolean => !evaluate(cx, module, id);
  return (start) => {
    let verdict: boolean | undefined;
    for (let id = start; verdict === undefined && (id = linkBefore(module.facts.expressions[id]));)
      verdict = verdicts.get(id) ?? cx.recorder.attempt(isUnknown, id);
    verdicts.set(start, !!verdict);
    return !!verdict;
  };
}
