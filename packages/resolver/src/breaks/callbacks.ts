import { counted, Flag, type Site } from '@crg/core';
import type { Context } from '../context.js';
import { explicitParameters } from '../evaluate/declarations.js';
import { evaluate } from '../evaluate/expressions.js';
import { ownMembers } from '../evaluate/hierarchy.js';
import { allMemberNames, methodsNamed } from '../evaluate/methods.js';
import { optionsOf, type FunctionValue, type Instance, type Value } from '../evaluate/values.js';
import type { Entity, Module } from '../module.js';
import { hasOptionalTypes } from './annotations.js';
import { isReadyType } from './awaiting.js';
import { demandsAt } from './demands.js';
import { refuses } from './refusals.js';
import { spellType } from './sorts.js';
import { lackingMethods } from './subtypes.js';
import { isUnchecked, type Fault, type Verdict } from './verdicts.js';

/** What Java's `Object` has does not count against a functional interface. */
const UNIVERSAL = /^(equals|hashCode|toString)$/;

const isRest = (parameter: Entity): boolean => parameter.has(Flag.Rest);

const isFree = ({ parent }: Entity): boolean => ['file', 'function', 'block'].includes(parent!.kind);

function judgeAnonymousClass(cx: Context, { type }: Instance, expected: Value): Verdict {
  if (type.name || expected.kind !== 'instance' || !expected.type.symbol) return {};
  const lacking = lackingMethods(cx, type);
  if (!lacking?.length) return lacking ? { target: expected.type } : {};
  const detail = `an anonymous class as ${expected.type.name}, whose ${lacking[0].split('.').at(-1)} it lacks`;
  return { target: expected.type, fault: { cause: 'interface', detail } };
}

function judgeLambda(cx: Context, expected: Value): Verdict {
  if (expected.kind !== 'instance' || expected.type.kind !== 'interface' || !expected.type.symbol) return {};
  const needed = [...allMemberNames(cx, expected.type)].filter((name) => {
    const methods = methodsNamed(cx, expected, name);
    return !UNIVERSAL.test(name) && methods.length > 0 && methods.every(({ entity }) => entity.has(Flag.Abstract));
  });
  const detail = `a function as ${expected.type.name}, which needs ${needed.join(' and ')}`;
  return { target: expected.type, fault: needed.length > 1 ? { cause: 'interface', detail } : undefined };
}

/** The signature of a function or a function type, if it has just one. */
function soleSignatureOf(cx: Context, type: Value): Entity | undefined {
  if (type.kind === 'function') return type.overloads.length === 1 ? type.overloads[0].entity : undefined;
  const [call, other] = type.kind === 'instance' ? ownMembers(cx, type.type, '()') : [];
  return other ? undefined : call;
}

/** Why what a function is declared to give is not what a signature is. */
function resultFault(cx: Context, module: Module, target: Entity, signature: Entity): Fault | undefined {
  const [given, expected] = [target, signature].map((one) => evaluate(cx, one.module, one.declaration.type));
  const isOptional = hasOptionalTypes(module);
  if (isOptional && target.has(Flag.Async))
    return isReadyType(cx, expected) ? { cause: 'signature', detail: 'it is async', needsChecker: true } : undefined;
  const detail = `it gives ${spellType(given)} where ${spellType(expected)} is taken`;
  const isJudged = isOptional || !isUnchecked(module);
  return isJudged && refuses(cx, module, given, expected)
    ? { cause: 'signature', detail, needsChecker: isOptional }
    : undefined;
}

function judgeFunction(cx: Context, module: Module, given: FunctionValue, expected: Value): Verdict {
  const [target, signature] = [soleSignatureOf(cx, given), soleSignatureOf(cx, expected)];
  // A method that is taken from its type has its receiver for a parameter.
  if (!target?.symbol || !signature || (!isFree(target) && given.access !== 'instance')) return {};
  if ([target, signature].some((one) => one.has(Flag.AnyArguments)) || signature.module.isLibrary) return {};
  const [taken, passed] = [explicitParameters(target), explicitParameters(signature)];
  if (taken.some(isRest) || passed.some(isRest)) return {};
  const needed = taken.filter((parameter) => !parameter.has(Flag.Optional | Flag.KeywordRest)).length;
  const most = target.module.semantics.structuralTypes ? Infinity : taken.length;
  const fits = needed <= passed.length && passed.length <= most;
  const detail = `it takes ${counted(needed > passed.length ? needed : most, 'parameter')} where ${passed.length} will be passed`;
  return { target, fault: fits ? resultFault(cx, module, target, signature) : { cause: 'signature', detail } };
}

/** A function or an anonymous class that is handed on, where a type says what is asked for. */
export function judgeCallback(cx: Context, module: Module, site: Site): Verdict {
  const { lambdasNeedInterface, nominalTypes, convertsFreely } = module.semantics;
  if (module.root.has(Flag.AnyArguments) || convertsFreely || (nominalTypes && !lambdasNeedInterface)) return {};
  let verdict: Verdict = {};
  for (const { value, type } of demandsAt(cx, module, site)) {
    const given = type && evaluate(cx, module, value);
    const judge = (option: Value): Verdict => {
      if (option.vague === 'options' || given?.vague === 'options') return {};
      if (given?.kind === 'instance') return lambdasNeedInterface ? judgeAnonymousClass(cx, given, option) : {};
      if (given?.kind !== 'function') return {};
      return lambdasNeedInterface ? judgeLambda(cx, option) : judgeFunction(cx, module, given, option);
    };
    const verdicts = given ? optionsOf(type).map(judge) : [];
    if (verdicts.length > 0 && verdicts.every(({ fault }) => fault)) return verdicts[0];
    verdict = { target: verdict.target ?? verdicts.find(({ target }) => target)?.target };
  }
  return verdict;
}
