import { Flag } from '@crg/core';
import { optionsOf } from '../evaluate/values.js';
import type { Entity } from '../module.js';
import { typeNamedBy, type Handover, type Refusal } from './handovers.js';
import { isNo, spellType } from './sorts.js';
import type { Fault, Verdict } from './verdicts.js';

/**
 * Whose change made a value unfit, given what the site handed on at the base: the callee's, the function's that gives
 * the value, or one of the two types'. Undefined if only what is known of them may have changed.
 */
export function blameFor(fault: Fault, refusal: Refusal, earlier: readonly Handover[]): Verdict | undefined {
  const { callee, producer, lacking, isInferred } = refusal;
  const [actual, expected] = [spellType(refusal.actual), spellType(refusal.expected)];
  const here = earlier.filter(({ at }) => at === refusal.at);
  const before =
    here.find((one) => spellType(one.actual) === actual) ??
    here.find((one) => producer && one.producer?.name === producer.name) ??
    here.at(0);
  const [wasActual, wasExpected] = [spellType(before?.actual), spellType(before?.expected)];
  const isNewResult = !!producer && before?.producer?.name === producer.name && wasActual !== actual;
  // A rough type is trusted once it has been seen to suit.
  const wasJudged =
    !!wasActual && !!wasExpected && optionsOf(before?.expected).every(({ vague }) => vague !== 'options');
  if (isInferred && !wasJudged) return undefined;
  // A type that no file declares may be generated, or have just been deleted.
  const isStranger = optionsOf(refusal.actual).some(({ kind }) => kind === 'external');
  const isNewDemand = wasActual === actual && wasExpected !== expected;
  if (isStranger && !isNewResult && (!isNewDemand || optionsOf(refusal.expected).some(typeNamedBy))) return undefined;
  const blamed = (target: Entity | undefined, cause: Fault['cause'], detail: string): Verdict | undefined =>
    target && { target, fault: { ...fault, cause, detail } };
  if (isNewResult) {
    const isPromise = producer.has(Flag.Async) && !before.producer!.has(Flag.Async);
    return isPromise
      ? blamed(producer, 'async', 'hands on the promise')
      : blamed(producer, 'result', isNo(actual, expected));
  }
  if (wasActual !== actual || wasExpected !== expected) return callee && { target: callee, fault };
  const detail = `${actual} as ${expected}, ${lacking ? `whose ${lacking} it lacks` : 'which it no longer is'}`;
  const [given, taken] = [typeNamedBy(refusal.actual), typeNamedBy(refusal.expected)];
  return blamed(lacking ? (taken ?? given) : (given ?? taken), 'interface', detail);
}
