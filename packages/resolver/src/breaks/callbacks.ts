import { counted, Flag, type Site } from '@crg/core';
import type { Context } from '../context.js';
import { explicitParameters } from '../evaluate/declarations.js';
import { evaluate } from '../evaluate/expressions.js';
import { ownMembers } from '../evaluate/hierarchy.js';
import { allMemberNames, methodsNamed } from '../evaluate/methods.js';
import { optionsOf, type FunctionValue, type Instance, type Maybe, type Value } from '../evaluate/values.js';
import type { Entity, Module } from '../module.js';
import { hasOptionalTypes, isTyped } from './annotations.js';
import { isReadyType } from './awaiting.js';
import { demandsAt } from './demands.js';
import { refuses } from './refusals.js';
import { spellType } from './sorts.js';
import { lackingMethods } from './subtypes.js';
import type { Verdict } from './verdicts.js';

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

/** Why the types that a function declares are not those of a signature. */
function misfitInTypes(cx: Context, module: Module, target: Entity, signature: Entity): string | undefined {
  const typeOf = (one: Entity | undefined): Maybe => one && evaluate(cx, one.module, one.declaration.type);
  const passed = explicitParameters(signature).map(typeOf);
  // A checker may let a parameter be narrower than what is passed.
  const [taken, at] =
    explicitParameters(target)
      .map((parameter, place) => [typeOf(parameter), place] as const)
      .find(([type, place]) => refuses(cx, module, passed[place], type) && refuses(cx, module, type, passed[place])) ??
    [];
  if (taken) return `it takes ${spellType(taken)} where ${spellType(passed[at!])} will be passed`;
  const [given, expected] = [target, signature].map(typeOf);
  if (hasOptionalTypes(module) && target.has(Flag.Async)) return isReadyType(cx, expected) ? 'it is async' : undefined;
  return refuses(cx, module, given, expected)
    ? `it gives ${spellType(given)} where ${spellType(expected)} is taken`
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
  if (!fits) return { target, fault: { cause: 'signature', detail } };
  const needsChecker = hasOptionalTypes(module);
  const misfit = isTyped(module) ? misfitInTypes(cx, module, target, signature) : undefined;
  return { target, fault: misfit ? { cause: 'signature', detail: misfit, needsChecker } : undefined };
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
