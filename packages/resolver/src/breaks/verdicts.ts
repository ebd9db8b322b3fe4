import {
  argumentsIn,
  calleeIn,
  Flag,
  KIND,
  nameIn,
  scopeIn,
  siteExpression,
  siteRole,
  typeIn,
  type ExprId,
  type Site,
} from '@crg/core';
import type { Context } from '../context.js';
import { calledBy } from '../edges/definitions.js';
import { denoteUse, entitiesIn } from '../edges/uses.js';
import { matchArguments } from '../evaluate/arguments.js';
import { calleeOf, targetsOf } from '../evaluate/calls.js';
import { receiverAround } from '../evaluate/declarations.js';
import { evaluate } from '../evaluate/expressions.js';
import { hierarchyOf } from '../evaluate/hierarchy.js';
import { fileOf } from '../evaluate/modules.js';
import { isFunction, isVariable, preferring } from '../evaluate/namesakes.js';
import { parametersFor } from '../evaluate/overloads.js';
import { optionsOf, type Denotation, type Maybe, type Missing, type Value } from '../evaluate/values.js';
import type { Entity, Module } from '../module.js';
import { judgeArguments } from './call-arguments.js';
import type { Narrowable } from './checkers.js';
import type { Handover, Refusal } from './handovers.js';
import { holderOf, holdsMembers } from './lost-members.js';
import { memberAt } from './results.js';
import { lacksMember } from './shapes.js';
import { isCovered, isOutOfSight } from './visibility.js';

export interface Fault {
  cause: Missing['cause'] | 'arguments' | 'private' | 'async' | 'result' | 'interface' | 'signature';
  detail?: string;
  /** The name of the member that is not found. */
  member?: string;
  /** Something that no declaration shows may make up for it. */
  isUnsure?: boolean;
  /** A supertype from outside may have an overload that fits. */
  mayBeInherited?: boolean;
  /** It rests on an inferred type, which is trusted only in code that the change left alone. */
  isLoose?: boolean;
  /** The code may run all the same, so it counts only where the project checks its annotations. */
  needsChecker?: boolean;
  /** It is no fault if a test has told more of this value. */
  unlessNarrowed?: Narrowable;
  /** It is about a part of a result, so the function is to blame only if its signature changed. */
  isPart?: boolean;
  /** The part of the site that is at fault, which may stand on another line. */
  part?: ExprId;
  refusal?: Refusal;
}

/** Whether one use works. With neither `target` nor `fault` it cannot be judged. */
export interface Verdict {
  /** The symbol or file that it uses. */
  target?: Entity;
  /** The field or enum member of `target` that it uses, which is no symbol itself. */
  field?: Entity;
  /** The field that holds `target`, and through which it is called. */
  holder?: Verdict;
  /** The type whose member it takes. */
  receiver?: Entity;
  /** It leads into a module that is not in the repository. */
  isOutside?: boolean;
  /** The function over whose parameters it spreads arguments. */
  spreadsOver?: Entity;
  /** Its other arguments fill all that is required, and a rest parameter takes what it spreads. */
  isSurplus?: boolean;
  /** The standard function whose results it spreads. */
  supplier?: string;
  handovers?: readonly Handover[];
  fault?: Fault;
}

/** Looks at one thing that can be wrong with a site. */
export type Judge = (cx: Context, module: Module, site: Site) => Verdict;

/** Whether nothing checks a receiver's type in this file. */
export const isUnchecked = ({ semantics, root }: Module): boolean =>
  !!semantics.duckTyped || root.has(Flag.AnyArguments);

/** An unknown decorator may give another result, or run a coroutine to its end. */
export const isWrapped = (code: Entity): boolean =>
  code.has(Flag.AnyArguments) && !code.module.root.has(Flag.AnyArguments);

/** Ruby's `@name` is there as soon as it is read. */
const isField = ({ kind, parent, name }: Entity): boolean =>
  (kind === 'variable' || kind === 'function') && holdsMembers(parent) && !name.startsWith('@');

/** The symbol, or the field of one, that these declarations stand for. */
export function verdictOn(named: readonly Entity[]): Verdict {
  const target = named.find(({ symbol }) => symbol);
  if (target || named.length === 0 || !named.every(isField)) return { target };
  const holder = holderOf(named[0]);
  return holder.parent && holder.symbol ? { target: holder, field: named[0] } : {};
}

/** The name of the member that a site takes, and what it takes it from. */
function accessAt(cx: Context, module: Module, site: Site): [name?: string, object?: Maybe] {
  const member = memberAt(module, site);
  if (member) return [member.name, evaluate(cx, module, member.object)];
  const written = module.facts.expressions[siteExpression(site)];
  const called =
    written[KIND] === 'call' || written[KIND] === 'new' ? module.facts.expressions[calleeIn(written)] : written;
  const bare = called[KIND] === 'instance' ? module.facts.expressions[typeIn(called)] : called;
  if (bare[KIND] !== 'name' || !module.semantics.implicitThis) return [];
  return [nameIn(bare), receiverAround(cx, module.entity(scopeIn(bare)))];
}

/** A name that was not found. Without a `cause`, it may yet be there. */
function judgeAbsence(cx: Context, module: Module, site: Site, cause?: Missing['cause']): Verdict {
  const [member, object] = accessAt(cx, module, site);
  // A literal may have more than the bound of a type parameter.
  if (siteRole(site) === 'fill' && object?.kind === 'generic') return {};
  const isSuper = object?.kind === 'super' && !isUnchecked(module);
  const instance = isSuper ? object.self : object?.kind === 'class' ? object.instance : object;
  const receiver = instance?.kind === 'instance' ? instance.type : undefined;
  if (cause) return { receiver, fault: { cause, member } };
  const lacks = (option: Value): boolean =>
    option.kind === 'instance' &&
    option.vague !== 'options' &&
    !(member! in Object.prototype) &&
    lacksMember(cx, option, member!);
  if (
    module.semantics.structuralTypes &&
    member &&
    object &&
    optionsOf(object).every(lacks) &&
    siteRole(site) !== 'fill'
  )
    return { receiver, fault: { cause: 'member', member } };
  const isAnonymous = !!receiver && !receiver.name && !!module.semantics.nominalTypes;
  const isRead = receiver ? !!receiver.symbol || isAnonymous : fileOf(cx, object)?.facts.errorLines.length === 0;
  return isRead ? { receiver, fault: { cause: 'member', member, isUnsure: true } } : {};
}

/** Keywords set fields only where no constructor is written that takes them. */
const runsConstructor = (cx: Context, module: Module, site: Site): boolean =>
  targetsOf(cx, module, memberAt(module, site)?.object ?? 0).some(
    ({ best, constructs }) => !constructs || best.some(({ entity }) => entity.symbol),
  );

export const isOnlyType = ({ kind, module }: Entity): boolean =>
  (kind === 'interface' || kind === 'alias') && !module.isLibrary;

/** Where a method is no value unless it is passed, reading its name needs a field. */
const isMethodForField = (module: Module, site: Site, named: readonly Entity[]): boolean =>
  !!module.semantics.lambdasNeedInterface &&
  siteRole(site) === 'use' &&
  named.length > 0 &&
  named.every((one) => isFunction(one) && !!one.symbol && one.module.language === module.language) &&
  named.every((one) => one.module.facts.errorLines.length === 0 && module.importsOf(one.name).length === 0);

/** Whether a class has a member only from a type that it says it implements, where that lends it none. */
function isOnlyPromised(cx: Context, module: Module, used: Denotation): boolean {
  if (!module.semantics.structuralTypes || used?.kind !== 'reference' || used.access !== 'instance') return false;
  const [{ receiver }, { parent, name }] = [used, used.members[0].entity];
  const isClass = receiver?.kind === 'instance' && receiver.type.kind === 'class';
  return isClass && parent !== receiver.type && !parent!.module.isLibrary && lacksMember(cx, receiver, name);
}

/** Whether what a site names is there, is visible, and takes its number of arguments. */
export function judgeUse(cx: Context, module: Module, site: Site): Verdict {
  const role = siteRole(site);
  if (role === 'fill' && isUnchecked(module) && runsConstructor(cx, module, site)) return {};
  if (role === 'need' || role === 'unpack' || role === 'fit') return {};
  const id = siteExpression(site);
  const expression = module.facts.expressions[id];
  const call = role === 'call' && (expression[KIND] === 'call' || expression[KIND] === 'new') ? expression : undefined;
  const used = call ? calleeOf(cx, module, call) : denoteUse(cx, module, id);
  if (!used || used.kind === 'missing') return judgeAbsence(cx, module, site, used?.cause);
  if (used.kind === 'external') return { isOutside: true };
  const named = entitiesIn(used);
  // Of a type and a value with one name, only the type is left.
  if (call && module.semantics.structuralTypes && named.length > 0 && named.every(isOnlyType))
    return { fault: { cause: 'name' } };
  if (isOnlyPromised(cx, module, used)) return judgeAbsence(cx, module, site, 'member');
  if (isMethodForField(module, site, named))
    return judgeAbsence(cx, module, site, hierarchyOf(cx, named[0].parent!).hidesMembers ? undefined : 'member');
  const targets = call ? targetsOf(cx, module, id) : [];
  const called = targets.flatMap((one) => [...calledBy(cx, one), ...one.best.map(({ entity }) => entity)]);
  const target =
    [...called, ...named].find(({ symbol }) => symbol) ?? (role === 'import' ? fileOf(cx, used)?.root : undefined);
  // A prototype whose definition is gone still compiles, and no longer links. A partial method needs none.
  const isUndefined =
    called.length > 0 &&
    called.every(
      (entity) => entity.has(Flag.Signature) && !entity.module.isLibrary && entity.parent?.kind !== 'extension',
    );
  if (!target && isUndefined && module.root.declaration.package !== undefined) return { fault: { cause: 'name' } };
  const fits = (one: Entity): boolean =>
    !call || !matchArguments(parametersFor(one, targets[0]?.access), argumentsIn(call)).misfit;
  const constructors =
    call?.[KIND] === 'new' ? targets.flatMap(({ overloads }) => overloads.map(({ entity }) => entity)) : [];
  const isShut = (all: readonly Entity[]): boolean => {
    const candidates = module.semantics.namesakesOverload && all.every(isFunction) ? preferring(all, fits) : all;
    return isOutOfSight(
      cx,
      module,
      site,
      candidates.filter((one) => !isCovered(cx, module, one, candidates)),
    );
  };
  const fault: Fault | undefined = isShut(named) || isShut(constructors) ? { cause: 'private' } : undefined;
  if (!target) {
    const verdict = verdictOn(named);
    return verdict.target ? { ...verdict, fault } : verdict;
  }
  if (fault) return { target, fault };
  // How a function that was stored somewhere is bound is not known.
  const isStored =
    named.some((entity) => isVariable(entity) && entity.symbol !== target.symbol) &&
    targets.some(({ constructs }) => !constructs);
  // A class that is held under an annotation may be any subclass, with a constructor of its own.
  const isAnyHeir =
    targets.some(({ constructs }) => constructs) &&
    named.some((one) => !one.isType && one.kind !== 'alias' && one.declaration.type) &&
    isUnchecked(module);
  const isCounted = call && !isStored && !isAnyHeir && !module.root.has(Flag.AnyArguments);
  const holder = named.some(({ symbol }) => symbol) ? undefined : verdictOn(named);
  return target.module.isLibrary ? {} : { target, holder, ...(isCounted && judgeArguments(cx, module, call, targets)) };
}
