import {
  argumentsIn,
  calleeIn,
  Flag,
  KIND,
  memberNameIn,
  nameIn,
  objectIn,
  operandIn,
  partsIn,
  siteRole,
  typeArgumentsIn,
  type ExprId,
  type Site,
} from '@crg/core';
import type { Context } from '../context.js';
import { targetsOf } from '../evaluate/calls.js';
import { apparentType } from '../evaluate/declarations.js';
import { denote, evaluate } from '../evaluate/expressions.js';
import { isFound } from '../evaluate/values.js';
import type { Entity, Module } from '../module.js';
import { getterAt, heldBy, memberAt, producerOf } from './results.js';
import { hasStandardMember, spellType } from './sorts.js';
import { isUnchecked, isWrapped, type Fault, type Verdict } from './verdicts.js';

const MAX_STEPS = 12;

/** The function from whose result a value is taken. */
interface Origin {
  target: Entity;
  isAwaited: boolean;
  /** The value is only a part of the result: an element, a field, one of several. */
  isPart: boolean;
}

/** What an expression awaits. Parsers spell that as a choice between the wrapper's content and the value itself. */
function awaitedIn(module: Module, id: ExprId): ExprId | undefined {
  const { facts, semantics } = module;
  const choice = facts.expressions[id];
  if (choice[KIND] !== 'first') return undefined;
  const [first, other] = partsIn(choice);
  const content = facts.expressions[first];
  if (!other) return first;
  return content[KIND] === 'member' && semantics.wrappers?.includes(memberNameIn(content)) ? other : undefined;
}

/** What an expression takes a part of. */
function wholeOf(cx: Context, module: Module, id: ExprId): ExprId | undefined {
  const expression = module.facts.expressions[id];
  if (expression[KIND] === 'member') return objectIn(expression);
  if (expression[KIND] === 'item') return operandIn(expression);
  if (expression[KIND] === 'first') return partsIn(expression).find((part) => evaluate(cx, module, part));
  return expression[KIND] === 'call' && argumentsIn(expression).length === 0 ? calleeIn(expression) : undefined;
}

function originOf(cx: Context, module: Module, value: ExprId): Origin | undefined {
  let [id, isAwaited, isPart]: [ExprId | undefined, boolean, boolean] = [value, false, false];
  for (let steps = 0; id && steps < MAX_STEPS; steps++) {
    const kind: string = module.facts.expressions[id][KIND];
    const target = kind === 'call' ? producerOf(cx, module, id) : getterAt(cx, module, id);
    if (target) return { target, isAwaited, isPart };
    const awaited = awaitedIn(module, id);
    isAwaited ||= !!awaited;
    isPart ||= !awaited && kind !== 'name';
    id = awaited ?? (kind === 'name' ? heldBy(cx, module, id) : wholeOf(cx, module, id));
  }
  return undefined;
}

function isConstructed(cx: Context, module: Module, id: ExprId = 0): boolean {
  const value = module.facts.expressions[id];
  const isPromise = value[KIND] === 'builtin' && module.semantics.wrappers?.includes(nameIn(value));
  const content = isPromise ? (typeArgumentsIn(value)?.[0] ?? 0) : awaitedIn(module, id);
  if (content !== undefined) return isConstructed(cx, module, content);
  const isLiteral = value[KIND] === 'builtin' || value[KIND] === 'tuple';
  return isLiteral || targetsOf(cx, module, id).some(({ constructs }) => constructs);
}

const isGeneric = ({ declaration, parent }: Entity): boolean =>
  !!declaration.typeParameters || (!!parent && isGeneric(parent));

/** Whether the value's type is written in the function's result, or is what the function certainly constructs. */
function isSure(cx: Context, { target, isPart }: Origin): boolean {
  const { type, value } = target.declaration;
  return isPart ? !!type && !isGeneric(target) : !!type || isConstructed(cx, target.module, value);
}

/** A member that is taken from a function's result, or from a part of it. */
export function judgeResultMember(cx: Context, module: Module, site: Site): Verdict {
  // A keyword is noted as a field that a class's call may set.
  const isKeyword = siteRole(site) === 'fill' && isUnchecked(module);
  const member = siteRole(site) === 'need' || isKeyword ? undefined : memberAt(module, site);
  const origin = member && originOf(cx, module, member.object);
  if (!origin) return {};
  const { target, isAwaited, isPart } = origin;
  // A promise that is not awaited has a judge of its own.
  if (target.has(Flag.Async) && !isAwaited && !isPart) return {};
  const lacking = (type: string | undefined): Fault => ({
    cause: 'result',
    detail: `${type} has no ${member.name}`,
    isPart,
  });
  if (target.has(Flag.BareResult) && !isPart) {
    // A variable may be tested first.
    const isUnsure = isUnchecked(module) && module.facts.expressions[member.object][KIND] === 'name';
    return isWrapped(target) || member.name.startsWith('__') ? {} : { target, fault: { ...lacking('that'), isUnsure } };
  }
  const given = evaluate(cx, module, member.object);
  const result = given?.kind === 'tuple' ? apparentType(cx, given) : given;
  if (result?.kind !== 'instance' || !isSure(cx, origin)) return {};
  const receiver = result.type;
  const found = denote(cx, module, member.id, siteRole(site) === 'call' ? 'callee' : 'value');
  const isStandard = receiver.module.isLibrary && result.vague !== 'options' && !isWrapped(target);
  const isListed = isStandard ? hasStandardMember(module, receiver, member.name) : undefined;
  if (isFound(found) || isListed || module.semantics.commonMethods?.test(member.name)) return { target, receiver };
  if (isListed === undefined && (receiver.module.isLibrary || found?.kind !== 'missing')) return {};
  return { target, receiver, fault: lacking(receiver.symbol ? receiver.name : spellType(result)) };
}
