import {
  calleeIn,
  Flag,
  KIND,
  memberNameIn,
  nameIn,
  objectIn,
  ownMemberIn,
  partsIn,
  siteExpression,
  siteRole,
  type ExprId,
  type Site,
} from '@crg/core';
import type { Context } from '../context.js';
import { entitiesIn } from '../edges/uses.js';
import { targetsOf } from '../evaluate/calls.js';
import { denote, evaluate } from '../evaluate/expressions.js';
import { isFound } from '../evaluate/values.js';
import type { Entity, Module } from '../module.js';
import { demandsAt } from './demands.js';
import { cannotBe, isPlainData, nameOfSort, PENDING_MEMBER, refusesPromise, sortOf } from './sorts.js';
import { spell } from './spelling.js';
import { isUnchecked, type Verdict } from './verdicts.js';

/** The repository's one function whose result an expression is, at once or through a variable that is set once. */
function producerOf(cx: Context, module: Module, id: ExprId): Entity | undefined {
  const expression = module.facts.expressions[id];
  if (expression[KIND] === 'name') {
    const [variable, other] = entitiesIn(denote(cx, module, id, 'value'));
    const isPlain = variable?.kind === 'variable' && !variable.declaration.type && !variable.has(Flag.Conditional);
    const value = isPlain && !other && variable.module === module ? (variable.declaration.value ?? 0) : 0;
    return module.facts.expressions[value][KIND] === 'call' ? producerOf(cx, module, value) : undefined;
  }
  const targets = targetsOf(cx, module, id);
  const [{ best = [], constructs = undefined } = {}] = targets;
  return targets.length === 1 && best.length === 1 && !constructs && best[0].entity.symbol ? best[0].entity : undefined;
}

/** The member that a site reads or calls. */
export function memberAt(module: Module, site: Site): { id: ExprId; object: ExprId; name: string } | undefined {
  const { expressions } = module.facts;
  const written = expressions[siteExpression(site)];
  const id = siteRole(site) === 'call' && written[KIND] === 'call' ? calleeIn(written) : siteExpression(site);
  const outer = expressions[id];
  const member = outer[KIND] === 'extended' ? expressions[ownMemberIn(outer)] : outer;
  return member[KIND] === 'member' ? { id, object: objectIn(member), name: memberNameIn(member) } : undefined;
}

/** Code that awaits a variable somewhere may test it first, or put the result in its place. */
function isEverAwaited(module: Module, id: ExprId): boolean {
  const variable = module.facts.expressions[id];
  const awaiting = ['then', ...(module.semantics.wrappers ?? [])];
  return (
    variable[KIND] === 'name' &&
    module.facts.expressions.some(
      (other) =>
        other[KIND] === 'member' &&
        awaiting.includes(memberNameIn(other)) &&
        spell(module, objectIn(other)) === nameIn(variable),
    )
  );
}

/** Whether a value that this function gave is certainly a promise. */
function isPending(module: Module, producer: Entity, value: ExprId): boolean {
  // An unknown decorator may run it to its end.
  const isWrapped = producer.has(Flag.AnyArguments) && !producer.module.root.has(Flag.AnyArguments);
  return producer.has(Flag.Async) && !isWrapped && !isEverAwaited(module, value);
}

/** A result that is needed at once, from a function that is async. */
export function judgeAwaiting(cx: Context, module: Module, site: Site): Verdict {
  const member = siteRole(site) === 'need' ? undefined : memberAt(module, site);
  if (siteRole(site) !== 'need' && (!member || PENDING_MEMBER.test(member.name))) return {};
  const value = member?.object ?? siteExpression(site);
  const target = producerOf(cx, module, value);
  if (!target?.has(Flag.Async)) {
    // A task or future has more members than any table lists, so only those of the result count.
    const own = target && member && module.semantics.nominalTypes && entitiesIn(denote(cx, module, member.id, 'value'));
    return own && own.every((entity) => entity.module.isLibrary) ? {} : { target };
  }
  if (!isPending(module, target, value)) return {};
  return {
    target,
    fault: { cause: 'async', detail: member ? `takes ${member.name} from it` : 'does not wait for it' },
  };
}

/** A member of what a function is declared to return, or certainly constructs. */
export function judgeResultMember(cx: Context, module: Module, site: Site): Verdict {
  const member = siteRole(site) === 'need' ? undefined : memberAt(module, site);
  const target = member && producerOf(cx, module, member.object);
  const result = target && evaluate(cx, module, member.object);
  if (!target || result?.kind !== 'instance' || !result.type.symbol) return {};
  const { type, value = 0 } = target.declaration;
  if (!type && !targetsOf(cx, target.module, value).some(({ constructs }) => constructs)) return {};
  const found = denote(cx, module, member.id, siteRole(site) === 'call' ? 'callee' : 'value');
  const receiver = result.type;
  if (found?.kind !== 'missing') return isFound(found) ? { target, receiver } : {};
  return { target, receiver, fault: { cause: 'result', detail: `${receiver.name} has no ${member.name}` } };
}

/** The number of results that a call gives, where a function may have several. */
export function judgeResultCount(cx: Context, module: Module, site: Site): Verdict {
  const places = module.facts.expressions[siteExpression(site)];
  if (siteRole(site) !== 'unpack' || places[KIND] !== 'tuple') return {};
  const target = producerOf(cx, module, partsIn(places)[0]);
  if (!target) return {};
  const results = target.module.facts.expressions[target.declaration.type ?? 0];
  const [given, taken] = [results[KIND] === 'tuple' ? partsIn(results).length : 1, partsIn(places).length];
  return given === taken
    ? { target }
    : { target, fault: { cause: 'result', detail: `it gives ${given}, not ${taken}` } };
}

/** A result that is called at once. */
export function judgeResultCall(cx: Context, module: Module, site: Site): Verdict {
  const call = module.facts.expressions[siteExpression(site)];
  const target =
    siteRole(site) === 'call' && call[KIND] === 'call' ? producerOf(cx, module, calleeIn(call)) : undefined;
  if (!target || call[KIND] !== 'call') return {};
  if (isPending(module, target, calleeIn(call)))
    return { target, fault: { cause: 'async', detail: 'calls its result' } };
  const result = isUnchecked(module) || !target.declaration.type ? undefined : evaluate(cx, module, calleeIn(call));
  const isData = result?.kind === 'instance' && isPlainData(result.type) && !module.semantics.separateMethods;
  return isData ? { target, fault: { cause: 'result', detail: `${result.type.name} cannot be called` } } : { target };
}

/** A result that is passed on, returned, stored or tested, where a compiler checks its type. */
export function judgeResultType(cx: Context, module: Module, site: Site): Verdict {
  if (isUnchecked(module) || module.semantics.convertsFreely) return {};
  let verdict: Verdict = {};
  for (const [whole, type, written] of demandsAt(cx, module, site)) {
    const expression = module.facts.expressions[whole];
    for (const value of expression[KIND] === 'union' ? partsIn(expression) : [whole]) {
      const target = producerOf(cx, module, value);
      if (!target || isUnchecked(target.module)) continue;
      verdict = { target: verdict.target ?? target };
      if (!module.semantics.nominalTypes && isPending(module, target, value) && refusesPromise(cx, type))
        return { target, fault: { cause: 'async', detail: 'hands on the promise', isLoose: true, part: value } };
      const { type: declared } = target.declaration;
      const actual = declared && written && sortOf(cx, target.module, declared, evaluate(cx, module, value));
      const expected = actual && sortOf(cx, module, written, type);
      if (!actual || !expected || !cannotBe(cx, actual, expected)) continue;
      const detail = `${nameOfSort(actual)} is no ${nameOfSort(expected)}`;
      return { target, fault: { cause: 'result', detail, isLoose: true } };
    }
  }
  return verdict;
}
