import {
  argumentsIn,
  calleeIn,
  counted,
  Flag,
  keywordIn,
  KIND,
  memberNameIn,
  nameIn,
  objectIn,
  ownMemberIn,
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
import { denote, evaluate } from '../evaluate/expressions.js';
import { parametersFor } from '../evaluate/overloads.js';
import { isFound } from '../evaluate/values.js';
import type { Entity, Module } from '../module.js';
import { isPlainData } from './sorts.js';
import { spell } from './spelling.js';
import { isUnchecked, type Verdict } from './verdicts.js';

/** What a promise or a coroutine has, and what a parser spells the language's protocols as. */
const PENDING_MEMBER = /^(then|catch|finally|close|send|throw|cr_\w+|__\w+__|\[.*\])$/;

/** The repository's one function whose result an expression is, at once or through a variable that is set once. */
export function producerOf(cx: Context, module: Module, id: ExprId): Entity | undefined {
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

/** An unknown decorator may run a coroutine to its end. */
const isWrapped = (code: Entity): boolean => code.has(Flag.AnyArguments) && !code.module.root.has(Flag.AnyArguments);

/** Whether a value that this function gave is certainly a promise. */
function isPending(module: Module, producer: Entity, value: ExprId): boolean {
  return producer.has(Flag.Async) && !isWrapped(producer) && !isEverAwaited(module, value);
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

/** The first member that a function takes from a parameter which it never awaits. */
function memberTakenFrom(cx: Context, parameter: Entity): string | undefined {
  const { module, parent } = parameter;
  for (const site of module.facts.sites) {
    const member = siteSource(site) === parent!.declaration.symbol ? memberAt(module, site) : undefined;
    if (!member || siteRole(site) === 'set' || PENDING_MEMBER.test(member.name)) continue;
    const [taken, other] = entitiesIn(denote(cx, module, member.object, 'value'));
    if (taken === parameter && !other) return isEverAwaited(module, member.object) ? undefined : member.name;
  }
  return undefined;
}

/** A result that is passed to a function which takes a member from it, where nothing checks types. */
export function judgeAwaitingPassed(cx: Context, module: Module, site: Site): Verdict {
  const call = module.facts.expressions[siteExpression(site)];
  if (!isUnchecked(module) || siteRole(site) !== 'call' || (call[KIND] !== 'call' && call[KIND] !== 'new')) return {};
  const args = argumentsIn(call);
  const [callee, other] = args.length > 0 ? targetsOf(cx, module, siteExpression(site)) : [];
  if (other || callee?.best.length !== 1 || !callee.best[0].entity.symbol) return {};
  const producers = args.map((argument) => producerOf(cx, module, valueIn(argument)));
  for (const [at, target] of producers.entries()) {
    if (!target || !isPending(module, target, valueIn(args[at]))) continue;
    const { entity } = callee.best[0];
    const parameter = matchArguments(parametersFor(entity, callee.access), args).parameters[at];
    const isPlain = parameter && !parameter.has(Flag.Rest | Flag.KeywordRest) && !isWrapped(entity);
    const member = isPlain && memberTakenFrom(cx, parameter);
    if (member)
      return {
        target,
        fault: {
          cause: 'async',
          detail: `passes it to ${entity.name}, which takes ${member} from it`,
          part: valueIn(args[at]),
        },
      };
  }
  return { target: producers.find(Boolean) };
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

export function resultCountOf({ module, declaration }: Entity): number {
  const results = module.facts.expressions[declaration.type ?? 0];
  return results[KIND] === 'tuple' ? partsIn(results).length : 1;
}

/** A call whose results are all the arguments of another, where a function may have several. */
export function judgeResultsPassed(cx: Context, module: Module, site: Site): Verdict {
  const call = module.facts.expressions[siteExpression(site)];
  if (!module.semantics.implicitInterfaces || siteRole(site) !== 'call' || call[KIND] !== 'call') return {};
  const [argument, other] = argumentsIn(call);
  if (!argument || other || keywordIn(argument) !== '*') return {};
  const [producer, callee] = [valueIn(argument), siteExpression(site)].map((id) => producerOf(cx, module, id));
  const [{ access = undefined } = {}] = targetsOf(cx, module, siteExpression(site));
  if (!producer || !callee || access === 'class' || callee.parameters.some((one) => one.has(Flag.Rest))) return {};
  const [given, taken] = [resultCountOf(producer), callee.parameters.length];
  if (given === taken) return { target: callee };
  return given > taken && taken > 0
    ? { target: producer, fault: { cause: 'result', detail: `it gives ${given}, not ${taken}` } }
    : {
        target: callee,
        fault: { cause: 'arguments', detail: `passes ${counted(given, 'result')}, and it takes ${taken}` },
      };
}

/** The number of results that a call gives, where a function may have several. */
export function judgeResultCount(cx: Context, module: Module, site: Site): Verdict {
  const places = module.facts.expressions[siteExpression(site)];
  if (siteRole(site) !== 'unpack' || places[KIND] !== 'tuple') return {};
  const target = producerOf(cx, module, partsIn(places)[0]);
  if (!target) return {};
  const [given, taken] = [resultCountOf(target), partsIn(places).length];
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
