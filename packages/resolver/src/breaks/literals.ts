import {
  argumentsIn,
  calleeIn,
  Flag,
  keywordIn,
  KIND,
  siteExpression,
  siteRole,
  typeArgumentsIn,
  type ExprId,
  type Site,
} from '@crg/core';
import type { Context } from '../context.js';
import { denoteUse, entitiesIn } from '../edges/uses.js';
import { evaluate } from '../evaluate/expressions.js';
import { lineageOf, ownMembers } from '../evaluate/hierarchy.js';
import { allMemberNames } from '../evaluate/methods.js';
import type { Entity, Module } from '../module.js';
import type { Verdict } from './verdicts.js';

/** The type that is named here, unless an operator such as `Partial` may have changed which members it requires. */
function plainlyNamed(cx: Context, module: Module, id: ExprId): Entity | undefined {
  const written = module.facts.expressions[id];
  const [named] =
    written[KIND] === 'instance' && !typeArgumentsIn(written) ? entitiesIn(denoteUse(cx, module, id)) : [];
  if (!named?.symbol) return undefined;
  const { type = 0, bases = [] } = named.declaration;
  if (named.kind === 'alias') return named.module.facts.expressions[type][KIND] === 'declared' ? named : undefined;
  const isPlain = (base: ExprId): boolean => {
    const expression = named.module.facts.expressions[base];
    return expression[KIND] === 'instance' && !typeArgumentsIn(expression);
  };
  return named.kind === 'interface' && bases.every(isPlain) ? named : undefined;
}

/** Whether an object literal has all that its declared type requires. */
export function judgeLiteral(cx: Context, module: Module, site: Site): Verdict {
  const literal = module.facts.expressions[siteExpression(site)];
  if (siteRole(site) !== 'fit' || literal[KIND] !== 'new') return {};
  const target = plainlyNamed(cx, module, calleeIn(literal));
  const expected = target && evaluate(cx, module, calleeIn(literal));
  if (expected?.kind !== 'instance') return {};
  const keys = new Set(argumentsIn(literal).map(keywordIn));
  const isRequired = (name: string): boolean => {
    const [nearest] = lineageOf(cx, expected.type).flatMap((owner) => ownMembers(cx, owner, name));
    return !!nearest && nearest.has(Flag.Abstract) && !nearest.has(Flag.Optional) && !nearest.module.isLibrary;
  };
  const lacking = [...allMemberNames(cx, expected.type)].find(
    (name) => !keys.has(name) && /^[\w$]+$/.test(name) && !(name in Object.prototype) && isRequired(name),
  );
  const detail = `an object as ${target!.name}, whose ${lacking} it lacks`;
  return lacking ? { target, fault: { cause: 'interface', detail } } : { target };
}
