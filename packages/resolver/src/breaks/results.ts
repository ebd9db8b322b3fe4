import {
  argumentsIn,
  calleeIn,
  counted,
  Flag,
  keywordIn,
  KIND,
  memberNameIn,
  objectIn,
  ownMemberIn,
  partsIn,
  siteExpression,
  siteRole,
  valueIn,
  type ExprId,
  type Site,
} from '@crg/core';
import type { Context } from '../context.js';
import { entitiesIn } from '../edges/uses.js';
import { targetsOf } from '../evaluate/calls.js';
import { argumentType, resultOf } from '../evaluate/declarations.js';
import { denote, evaluate } from '../evaluate/expressions.js';
import { optionsOf, type Maybe } from '../evaluate/values.js';
import type { Entity, Module } from '../module.js';
import { decoratorAt, functionAt } from './decorators.js';
import { refuses } from './refusals.js';
import { isNo, spellType } from './sorts.js';
import { spell } from './spelling.js';
import { standardNameOf } from './standard-values.js';
import { isUnchecked, isWrapped, type Verdict } from './verdicts.js';

/** The value of a file's variable that is set once, and has no type of its own. */
export function heldBy(cx: Context, module: Module, name: ExprId): ExprId {
  const [variable, other] = entitiesIn(denote(cx, module, name, 'value'));
  const isPlain = variable?.kind === 'variable' && !variable.declaration.type && !variable.has(Flag.Conditional);
  const id = isPlain && !other && variable.module === module ? (variable.declaration.value ?? 0) : 0;
  const value = module.facts.expressions[id];
  // What is assigned comes before the annotation that the name had.
  const [assigned] = value[KIND] === 'first' && module.semantics.duckTyped ? partsIn(value) : [];
  return assigned && module.facts.expressions[assigned][KIND] === 'call' ? assigned : id;
}

export function getterAt(cx: Context, module: Module, id: ExprId): Entity | undefined {
  const named = functionAt(cx, module, id);
  return named?.has(Flag.Getter) ? named : undefined;
}

/** The value of an expression, which for a decorated function is what its decorator is declared to give. */
export function givenBy(cx: Context, module: Module, id: ExprId): Maybe {
  const decorator = decoratorAt(cx, module, id);
  return decorator ? resultOf(cx, decorator) : evaluate(cx, module, id);
}

/**
 * The repository's one function whose result an expression is: at once, through a variable that is set once, as a
 * getter, or as a decorator.
 */
export function producerOf(cx: Context, module: Module, id: ExprId): Entity | undefined {
  const kind = module.facts.expressions[id][KIND];
  if (kind === 'member') return getterAt(cx, module, id) ?? decoratorAt(cx, module, id);
  if (kind === 'name') {
    const value = heldBy(cx, module, id);
    return module.facts.expressions[value][KIND] === 'call'
      ? producerOf(cx, module, value)
      : decoratorAt(cx, module, id);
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

export function resultCountOf({ module, declaration }: Entity): number {
  const results = module.facts.expressions[declaration.type ?? 0];
  return results[KIND] === 'tuple' ? partsIn(results).length : 1;
}

/** Several results, of which a rest parameter gathers the last. */
function judgeResultsGathered(cx: Context, module: Module, producer: Entity, { parameters }: Entity): Verdict {
  const results = resultOf(cx, producer);
  const takenAt = (at: number): Maybe => argumentType(cx, parameters[Math.min(at, parameters.length - 1)], undefined);
  const items = results?.kind === 'tuple' ? results.items : [];
  const at = items.findIndex((item, place) => refuses(cx, module, item, takenAt(place)));
  const detail = at >= 0 && isNo(spellType(items[at]), spellType(takenAt(at)));
  return detail ? { target: producer, fault: { cause: 'result', detail } } : { target: producer };
}

/** Results that are passed to a standard function. One that took a single value takes no error after it. */
function judgeErrorPassed(module: Module, target: Entity, callee: ExprId): Verdict {
  const name = standardNameOf(module, callee);
  if (!name || module.semantics.gathersErrors?.test(name.replace(/\.\w+$/, '')) !== false) return {};
  const results = target.module.facts.expressions[target.declaration.type ?? 0];
  if (results[KIND] !== 'tuple') return { target };
  const endsInError = spell(target.module, partsIn(results).at(-1)) === 'error';
  return endsInError ? { target, fault: { cause: 'result', detail: `${name} takes no error` } } : {};
}

/** A call whose results are all the arguments of another, where a function may have several. */
export function judgeResultsPassed(cx: Context, module: Module, site: Site): Verdict {
  const call = module.facts.expressions[siteExpression(site)];
  if (!module.semantics.implicitInterfaces || siteRole(site) !== 'call' || call[KIND] !== 'call') return {};
  const [argument, other] = argumentsIn(call);
  if (!argument || other || keywordIn(argument) !== '*') return {};
  const [producer, callee] = [valueIn(argument), siteExpression(site)].map((id) => producerOf(cx, module, id));
  const [{ access = undefined } = {}] = targetsOf(cx, module, siteExpression(site));
  if (producer && !callee) return judgeErrorPassed(module, producer, calleeIn(call));
  if (!producer || !callee || access === 'class') return {};
  if (callee.parameters.some((one) => one.has(Flag.Rest))) return judgeResultsGathered(cx, module, producer, callee);
  const [given, taken] = [resultCountOf(producer), callee.parameters.length];
  if (given === taken) return { target: callee };
  return given > taken && taken > 0
    ? { target: producer, fault: { cause: 'result', detail: `it gives ${given}, not ${taken}` } }
    : {
        target: callee,
        fault: { cause: 'arguments', detail: `passes ${counted(given, 'result')}, and it takes ${taken}` },
      };
}

/** The lengths of the tuples that a function gives. None if it may give anything else. */
function lengthsOf(cx: Context, code: Entity): number[] {
  const options = code.has(Flag.Async) || isWrapped(code) ? [] : optionsOf(resultOf(cx, code));
  const lengths = options.flatMap((one) => (one.kind === 'tuple' && one.vague !== 'options' ? one.items.length : []));
  return lengths.length === options.length ? lengths : [];
}

/** The number of results that a call gives, where a function may have several. */
export function judgeResultCount(cx: Context, module: Module, site: Site): Verdict {
  const places = module.facts.expressions[siteExpression(site)];
  if (siteRole(site) !== 'unpack' || places[KIND] !== 'tuple') return {};
  const target = producerOf(cx, module, partsIn(places)[0]);
  if (!target) return {};
  const counts = isUnchecked(module) ? lengthsOf(cx, target) : [resultCountOf(target)];
  const taken = partsIn(places).length;
  if (counts.length === 0) return {};
  return counts.includes(taken)
    ? { target }
    : { target, fault: { cause: 'result', detail: `it gives ${counts[0]}, not ${taken}` } };
}
