import {
  argumentsIn,
  calleeIn,
  Flag,
  KIND,
  memberNameIn,
  nameIn,
  objectIn,
  partsIn,
  siteExpression,
  siteRole,
  siteSource,
  valueIn,
  type ExprId,
  type Site,
} from '@crg/core';
import type { Context } from '../context.js';
import { entitiesIn } from '../edges/uses.js';
import { matchArguments } from '../evaluate/arguments.js';
import { targetsOf } from '../evaluate/calls.js';
import { argumentType } from '../evaluate/declarations.js';
import { denote, evaluate } from '../evaluate/expressions.js';
import { lineageOf } from '../evaluate/hierarchy.js';
import { parametersFor } from '../evaluate/overloads.js';
import { optionsOf, type Maybe, type Value } from '../evaluate/values.js';
import type { Entity, Module } from '../module.js';
import { isNominal } from './annotations.js';
import { keepsSignature } from './decorators.js';
import { givenBy, memberAt, producerOf } from './results.js';
import { isPlainData, spellType } from './sorts.js';
import { spell } from './spelling.js';
import { isUnchecked, isWrapped, type Verdict } from './verdicts.js';

/** What a promise or a coroutine has, and what a parser spells the language's protocols as. */
const PENDING_MEMBER = /^(then|catch|finally|close|send|throw|cr_\w+|__\w+__|\[.*\])$/;

/** Code that awaits a variable somewhere may test it first, or put the result in its place. */
function isEverAwaited(module: Module, variable: string): boolean {
  const awaiting = ['then', ...(module.semantics.wrappers ?? [])];
  return module.facts.expressions.some(
    (other) =>
      other[KIND] === 'member' && awaiting.includes(memberNameIn(other)) && spell(module, objectIn(other)) === variable,
  );
}

/** Whether a value that this function gave is certainly a promise. */
function isPending(cx: Context, module: Module, producer: Entity, value: ExprId): boolean {
  const held = module.facts.expressions[value];
  return (
    producer.has(Flag.Async) &&
    keepsSignature(cx, producer) &&
    !(held[KIND] === 'name' && isEverAwaited(module, nameIn(held)))
  );
}

/** A result that is needed at once, from a function that is async. */
export function judgeAwaiting(cx: Context, module: Module, site: Site): Verdict {
  const member = siteRole(site) === 'need' ? undefined : memberAt(module, site);
  if (siteRole(site) !== 'need' && (!member || PENDING_MEMBER.test(member.name))) return {};
  const needed = module.facts.expressions[siteExpression(site)];
  const [whole, type] = member ? [member.object] : needed[KIND] === 'tuple' ? partsIn(needed) : [siteExpression(site)];
  // What each branch leaves in a variable must suit an annotation.
  const choice = module.facts.expressions[whole];
  const branches = type && choice[KIND] === 'union' ? partsIn(choice) : [whole];
  const producers = branches.map((branch) => producerOf(cx, module, branch));
  const at = Math.max(
    producers.findIndex((one) => one?.has(Flag.Async)),
    0,
  );
  const [value, target] = [branches[at], producers[at] ?? producers.find(Boolean)];
  if (!target?.has(Flag.Async)) {
    // A task or future has more members than any table lists, so only those of the result count.
    const own = target && member && module.semantics.nominalTypes && entitiesIn(denote(cx, module, member.id, 'value'));
    return own && own.every((entity) => entity.module.isLibrary) ? {} : { target };
  }
  if (!isPending(cx, module, target, value) || (type && !isReadyType(cx, evaluate(cx, module, type)))) return {};
  return {
    target,
    fault: { cause: 'async', detail: member ? `takes ${member.name} from it` : 'does not wait for it' },
  };
}

/** The first member that a function takes from a parameter. */
function memberTakenFrom(cx: Context, parameter: Entity): string | undefined {
  const { module, parent } = parameter;
  for (const site of module.facts.sites) {
    const member = siteSource(site) === parent!.declaration.symbol ? memberAt(module, site) : undefined;
    if (!member || siteRole(site) === 'set' || PENDING_MEMBER.test(member.name)) continue;
    const [taken, other] = entitiesIn(denote(cx, module, member.object, 'value'));
    if (taken === parameter && !other) return member.name;
  }
  return undefined;
}

/** Whether no coroutine is of this type: a function, a collection, plain data or the repository's class. */
function isReady(cx: Context, value: Value): boolean {
  if (value.vague) return false;
  if (value.kind !== 'instance') return value.kind === 'function' || value.kind === 'tuple';
  const { type } = value;
  const isCollection = type.module.isLibrary && lineageOf(cx, type).some(({ name }) => name === 'Collection');
  return isCollection || isNominal(cx, type);
}

export const isReadyType = (cx: Context, type: Maybe): boolean =>
  !!type && optionsOf(type).every((option) => isReady(cx, option));

/** Why a parameter needs its value ready: a member is taken from it, or it is annotated so. */
function needOf(cx: Context, parameter: Entity): string | undefined {
  const member = memberTakenFrom(cx, parameter);
  if (member) return `${member} from it`;
  const type = parameter.module.semantics.duckTyped ? argumentType(cx, parameter, undefined) : undefined;
  return isReadyType(cx, type) ? spellType(type) : undefined;
}

/** A result that is passed to a function which needs it ready and never awaits it, where nothing checks types. */
export function judgeAwaitingPassed(cx: Context, module: Module, site: Site): Verdict {
  const call = module.facts.expressions[siteExpression(site)];
  if (!isUnchecked(module) || siteRole(site) !== 'call' || (call[KIND] !== 'call' && call[KIND] !== 'new')) return {};
  const args = argumentsIn(call);
  const [callee, other] = args.length > 0 ? targetsOf(cx, module, siteExpression(site)) : [];
  if (other || callee?.best.length !== 1 || !callee.best[0].entity.symbol) return {};
  const producers = args.map((argument) => producerOf(cx, module, valueIn(argument)));
  for (const [at, target] of producers.entries()) {
    if (!target || !isPending(cx, module, target, valueIn(args[at]))) continue;
    const { entity } = callee.best[0];
    const parameter = matchArguments(parametersFor(entity, callee.access), args).parameters[at];
    const isPlain = parameter && !parameter.has(Flag.Rest | Flag.KeywordRest) && !isWrapped(entity);
    const need = isPlain && !isEverAwaited(entity.module, parameter.name) && needOf(cx, parameter);
    const detail = `passes it to ${entity.name}, which takes ${need}`;
    if (need) return { target, fault: { cause: 'async', detail, part: valueIn(args[at]) } };
  }
  return { target: producers.find(Boolean) };
}

/** A result that is called at once. */
export function judgeResultCall(cx: Context, module: Module, site: Site): Verdict {
  const call = module.facts.expressions[siteExpression(site)];
  const target =
    siteRole(site) === 'call' && call[KIND] === 'call' ? producerOf(cx, module, calleeIn(call)) : undefined;
  if (!target || call[KIND] !== 'call') return {};
  if (isPending(cx, module, target, calleeIn(call)))
    return { target, fault: { cause: 'async', detail: 'calls its result' } };
  const result =
    !keepsSignature(cx, target) || !target.declaration.type ? undefined : givenBy(cx, module, calleeIn(call));
  const isData =
    result?.kind === 'instance' && !result.vague && isPlainData(result.type) && !module.semantics.separateMethods;
  return isData ? { target, fault: { cause: 'result', detail: `${result.type.name} cannot be called` } } : { target };
}
