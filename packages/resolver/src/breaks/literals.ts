import {
  argumentsIn,
  calleeIn,
  keywordIn,
  KIND,
  objectIn,
  operandIn,
  partsIn,
  siteExpression,
  siteRole,
  type ExprId,
  type Site,
} from '@crg/core';
import type { Context } from '../context.js';
import { targetsOf } from '../evaluate/calls.js';
import { evaluate } from '../evaluate/expressions.js';
import { optionsOf, type Value } from '../evaluate/values.js';
import type { Module } from '../module.js';
import { typeNamedBy } from './handovers.js';
import { neededMembers } from './shapes.js';
import { isPlainData, spellType } from './sorts.js';
import { isUnchecked, type Verdict } from './verdicts.js';

const isExact = (value: Value): boolean =>
  !value.vague && (value.kind !== 'intersection' || value.options.every(isExact));

/** Whether the type that is expected of a literal is known whole, as are those of the literals around it. */
function isKnownContext(cx: Context, module: Module, id: ExprId): boolean {
  const context = module.facts.expressions[id];
  const options = optionsOf(evaluate(cx, module, id));
  if (options.length === 0 || !options.every(isExact)) return false;
  switch (context[KIND]) {
    case 'member':
      return (
        optionsOf(evaluate(cx, module, objectIn(context))).length === 1 && isKnownContext(cx, module, objectIn(context))
      );
    case 'first':
      return isKnownContext(cx, module, partsIn(context).find((part) => evaluate(cx, module, part)) ?? 0);
    case 'expected': {
      const overloads = targetsOf(cx, module, operandIn(context)).flatMap((target) => target.overloads);
      return overloads.length === 1 && !isUnchecked(overloads[0].entity.module);
    }
    default:
      // A variable may be narrowed where it is assigned.
      return ['instance', 'builtin', 'declared', 'union', 'intersection', 'this'].includes(context[KIND]);
  }
}

/** Whether an object literal has all that its expected type requires. */
export function judgeLiteral(cx: Context, module: Module, site: Site): Verdict {
  const literal = module.facts.expressions[siteExpression(site)];
  if (siteRole(site) !== 'fit' || literal[KIND] !== 'new' || !isKnownContext(cx, module, calleeIn(literal))) return {};
  const keys = new Set(argumentsIn(literal).map(keywordIn));
  const judge = (expected: Value): Verdict => {
    const target = typeNamedBy(expected);
    const verdicts = expected.kind === 'intersection' ? expected.options.map(judge) : [];
    if (!target || expected.kind !== 'instance')
      return verdicts.find(({ fault }) => fault) ?? verdicts.find((one) => one.target) ?? {};
    const lacking = neededMembers(cx, expected).find((name) => !keys.has(name) && /^[a-z_$][\w$]*$/i.test(name));
    const isNamed = !!expected.type.name || expected.type.parent?.kind === 'alias';
    const name = isNamed ? expected.type.name || spellType(expected) : `a type written in ${target.symbol!.localName}`;
    const detail = `an object as ${name}, whose ${lacking} it lacks`;
    return lacking ? { target, fault: { cause: 'interface', detail } } : { target };
  };
  const verdicts = optionsOf(evaluate(cx, module, calleeIn(literal)))
    .filter((option) => option.kind !== 'instance' || !isPlainData(option.type))
    .map(judge);
  return verdicts.find(({ fault }) => !fault) ?? verdicts[0] ?? {};
}

/** Makes the look-ups by which a member that is added to an expected type finds this site. */
export function lookAtExpected(cx: Context, module: Module, site: Site): void {
  const pair = module.facts.expressions[siteExpression(site)];
  if (pair[KIND] !== 'tuple') return void judgeLiteral(cx, module, site);
  const [value, type] = partsIn(pair);
  if (!module.semantics.structuralTypes || module.facts.expressions[value][KIND] !== 'declared') return;
  for (const option of optionsOf(evaluate(cx, module, type))) if (option.kind === 'instance') neededMembers(cx, option);
}
