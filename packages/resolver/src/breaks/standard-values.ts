import { argumentsIn, calleeIn, counted, Flag, KIND, memberNameIn, objectIn, valueIn, type ExprId } from '@crg/core';
import type { Context } from '../context.js';
import type { Call } from '../evaluate/calls.js';
import type { Module } from '../module.js';
import { isSelfContained, isStandardType, sortOf } from './refusals.js';
import { heldBy } from './results.js';
import { spellType } from './sorts.js';
import { spell } from './spelling.js';
import type { Fault, Verdict } from './verdicts.js';

// No change alters the standard library. So where nothing converts, what took one of its values at the base tells
// what that value is, though no file describes it.

/** The full name of `pkg.Name`, if the package is a standard one. */
export function standardNameOf(module: Module, id: ExprId): string | undefined {
  const member = module.facts.expressions[id];
  if (!module.semantics.implicitInterfaces || member[KIND] !== 'member') return undefined;
  const first = spell(module, objectIn(member));
  const [path] = module.importsOf(first).map((one) => spell(module, one));
  const isShadowed = (): boolean =>
    module.facts.declarations.some(({ name, kind }) => name === first && kind !== 'import');
  const isStandard = !!path && module.language.isStandardModule?.(path) && !isShadowed();
  return isStandard ? `${path}.${memberNameIn(member)}` : undefined;
}

/** The full name of the standard function whose result an expression is, at once or through a variable. */
export function standardSourceOf(cx: Context, module: Module, id: ExprId): string | undefined {
  const { expressions } = module.facts;
  const call = expressions[expressions[id][KIND] === 'name' ? heldBy(cx, module, id) : id];
  const name = call[KIND] === 'call' ? standardNameOf(module, calleeIn(call)) : undefined;
  return name && `${name}()`;
}

/** The standard function whose results are all the arguments of a call. */
export function standardSupplierOf(module: Module, call: Call): string | undefined {
  const [argument, other] = argumentsIn(call);
  const inner = module.facts.expressions[other ? 0 : valueIn(argument)];
  return inner[KIND] === 'call' ? standardNameOf(module, calleeIn(inner)) : undefined;
}

export const handsOnStandard = ({ handovers }: Verdict): boolean => !!handovers?.some(({ standard }) => standard);

function misfitInCount(now: Verdict, before: Verdict): Fault | undefined {
  if (!now.supplier || now.supplier !== before.supplier) return undefined;
  const [given, taken] = [before, now].map(({ spreadsOver }) => spreadsOver!.parameters);
  return given.length !== taken.length && ![...given, ...taken].some((one) => one.has(Flag.Rest))
    ? { cause: 'arguments', detail: `passes ${counted(given.length, 'result')}, and it takes ${taken.length}` }
    : undefined;
}

/** Why the standard library's values, which suited a site at the base, no longer do. */
export function misfitOfStandard(base: Context, head: Context, now: Verdict, before: Verdict): Fault | undefined {
  for (const { standard, expected, value } of now.handovers ?? []) {
    const suited = standard && before.handovers?.find((one) => one.standard === standard)?.expected;
    const [was, is] = suited ? [sortOf(base, suited), sortOf(head, expected)] : [];
    const wasStandard = !!suited && isStandardType(before.target!.module, suited);
    // A constant may have no type, and then suits any number.
    if (is && (was ? was !== is : wasStandard && standard!.endsWith('()') && isSelfContained(is)))
      return { cause: 'arguments', detail: `passes ${standard} where it takes ${spellType(expected)}`, part: value };
  }
  return misfitInCount(now, before);
}
