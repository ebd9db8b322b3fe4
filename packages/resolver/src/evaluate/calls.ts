import {
  argumentsIn,
  calleeIn,
  callTypeArgumentsIn,
  Flag,
  flatMap,
  KIND,
  only,
  valueIn,
  type Argument,
  type Expression,
  type ExprId,
} from '@crg/core';
import { Slot, type Context } from '../context.js';
import { NONE, type Entity, type Module } from '../module.js';
import { functionBesideArguments } from './argument-lookup.js';
import { matchArguments } from './arguments.js';
import { apparentType, argumentType, bindTypeArguments, resultOf, typeParametersOf, valueOf } from './declarations.js';
import { Aspect, denote, evaluate, evaluateAll, memoExpression } from './expressions.js';
import { orImplicitExtension } from './extensions.js';
import { asSupertype, lineageOf, ownMemberNames, ownMembers, partsOf } from './hierarchy.js';
import { infer } from './inference.js';
import { memberOfType } from './members.js';
import { wholeExport } from './modules.js';
import { isFunction, referTo } from './namesakes.js';
import { bestOverloads, firstOfEachKind, parametersFor } from './overloads.js';
import { external, rebound, boundTo, isFound, mayBeGeneric, optionsOf, substitute, unionOf } from './values.js';
import type { Access, Bindings, Bound, Denotation, FunctionValue, Instance, Maybe, Value } from './values.js';

export type Call = Extract<Expression, readonly ['call' | 'new', ...unknown[]]>;

/** One thing that a call may run. */
export interface Target {
  /** The overloads that suit the call best. Empty for a class without a known constructor. */
  readonly best: readonly Bound[];
  /** Those, and the ones that suit as well and seem to take the same types as one of them. */
  readonly tied: readonly Bound[];
  /** All that the arguments may be checked against. */
  readonly overloads: readonly Bound[];
  readonly access?: Access;
  /** What the call makes, if it constructs. */
  readonly constructs?: Value;
}

function ownConstructors(cx: Context, type: Entity): readonly Entity[] {
  const compute = (): Entity[] => flatMap(partsOf(cx, type), (part) => cx.flagged(part, Flag.Constructor));
  return cx.memo(type, Slot.OwnConstructors, compute) ?? NONE;
}

/** The constructors that making an instance runs first: the class's own, or else the nearest inherited. */
export function constructorsOf(cx: Context, type: Entity): readonly Entity[] {
  const compute = (): readonly Entity[] => {
    for (const owner of type.module.semantics.ownConstructors ? [type] : lineageOf(cx, type)) {
      const constructors = ownConstructors(cx, owner);
      if (constructors.length > 0) return constructors;
    }
    return NONE;
  };
  return cx.memo(type, Slot.Constructors, compute) ?? NONE;
}

function boundConstructors(cx: Context, instance: Maybe): Bound[] {
  if (instance?.kind !== 'instance') return [];
  return constructorsOf(cx, instance.type).map((entity) => ({
    entity,
    bindings: (asSupertype(cx, instance, entity.parent!) ?? instance).bindings,
  }));
}

function methodOf(cx: Context, instance: Instance, name: string | undefined): FunctionValue | undefined {
  const method = name === undefined ? undefined : valueOf(cx, memberOfType(cx, instance, name, 'callee', 'instance'));
  return method?.kind === 'function' ? method : undefined;
}

function callableOf(cx: Context, instance: Instance, isNew: boolean): FunctionValue | undefined {
  return methodOf(cx, instance, isNew ? 'new()' : (instance.type.module.semantics.callMethod ?? '()'));
}

/** The one abstract method of an interface that a lambda can stand for. */
function soleMethodOf(cx: Context, instance: Instance): Bound | undefined {
  if (instance.type.kind !== 'interface' || !instance.type.module.semantics.functionalInterfaces) return undefined;
  for (const owner of lineageOf(cx, instance.type)) {
    const abstract = [...ownMemberNames(cx, owner)]
      .flatMap((name) => ownMembers(cx, owner, name))
      .filter((member) => member.has(Flag.Abstract));
    if (abstract.length > 0)
      return abstract.length === 1
        ? { entity: abstract[0], bindings: asSupertype(cx, instance, owner)?.bindings }
        : undefined;
  }
  return undefined;
}

/** The function that a value of this type is, or stands for. */
export function signatureOf(cx: Context, value: Maybe, orConstructor = false): Bound | undefined {
  const type = apparentType(cx, value);
  if (type?.kind === 'function') return type.overloads[0];
  if (type?.kind === 'instance') {
    return (
      (callableOf(cx, type, false) ?? (orConstructor ? callableOf(cx, type, true) : undefined))?.overloads[0] ??
      soleMethodOf(cx, type)
    );
  }
  for (const option of type && 'options' in type ? type.options : NONE) {
    const signature = option.kind === 'generic' ? undefined : signatureOf(cx, option, orConstructor);
    if (signature) return signature;
  }
  return undefined;
}

/** Where functions are named like a class, its constructors are among their overloads. */
function orRivalClass(cx: Context, module: Module, call: Call, named: Denotation): Denotation {
  if (named?.kind !== 'reference' || !named.rivalClass || !module.semantics.namesakesOverload) return named;
  const type = referTo(cx, [named.rivalClass], 'callee');
  const value = valueOf(cx, type);
  const constructors = value?.kind === 'class' ? boundConstructors(cx, value.instance) : NONE;
  const [{ entity }] = bestOverloads(cx, [...named.members, ...constructors], undefined, module, argumentsIn(call));
  const needsNone = constructors.length === 0 && argumentsIn(call).length === 0;
  return entity.has(Flag.Constructor) || (needsNone && matchArguments(entity.parameters, NONE).misfit) ? type : named;
}

export function calleeOf(cx: Context, module: Module, call: Call): Denotation {
  const callee = calleeIn(call);
  // Where types have a namespace of their own and constructors are no values, `new` names a type.
  const meaning = call[KIND] === 'new' && module.semantics.separateMethods ? 'type' : 'callee';
  const found = wholeExport(cx, denote(cx, module, callee, meaning), meaning);
  const named = orRivalClass(cx, module, call, orImplicitExtension(cx, module, call, found));
  const { separateMethods, callMethod } = module.semantics;
  if (isFound(named) || meaning === 'type') return named;
  if (!separateMethods || !callMethod) return functionBesideArguments(cx, module, call) ?? named;
  // Where no function has the name, a variable that can be called may.
  const variable = denote(cx, module, callee, 'value');
  if (!isFound(variable)) return named;
  const value = apparentType(cx, valueOf(cx, variable));
  return value?.kind === 'instance' ? memberOfType(cx, value, callMethod, 'callee', 'instance') : variable;
}

const soleTarget = (best: readonly Bound[], access?: Access): Target => ({ best, tied: best, overloads: best, access });

function targetsIn(cx: Context, module: Module, call: Call, callee: Maybe): Target[] {
  if (!callee) return NONE;
  const kind = call[KIND];
  const args = argumentsIn(call);
  const target = (all: readonly Bound[], access?: Access, constructs?: Value): Target[] => {
    const signatures = only(all, ({ entity }) => entity.has(Flag.Signature));
    const overloads = signatures.length > 0 && !module.semantics.namesakesOverload ? signatures : all;
    const areAlternatives = signatures.length === 0 && !module.semantics.namesakesOverload && !constructs;
    if (areAlternatives) return overloads.map((one) => soleTarget([one], access));
    const tied = overloads.length > 0 ? bestOverloads(cx, overloads, access, module, args) : NONE;
    return [{ best: firstOfEachKind(cx, tied), tied, overloads, access, constructs }];
  };
  const value = apparentType(cx, callee);
  switch (value?.kind) {
    case 'function':
      return target(value.overloads, value.access);
    case 'class':
      return target(boundConstructors(cx, value.instance), undefined, value.instance);
    case 'super': {
      const base = lineageOf(cx, value.self.type)[1];
      const instance = base && asSupertype(cx, value.self, base);
      return instance ? target(boundConstructors(cx, instance), 'exact', instance) : [];
    }
    case 'instance': {
      // `new` may be given its type as an instance, and `this(…)` chains constructors.
      const callable = callableOf(cx, value, kind === 'new');
      if (callable) return target(callable.overloads, 'instance');
      const isGiven = ['instance', 'builtin', 'this'].includes(module.facts.expressions[calleeIn(call)][KIND]);
      return isGiven && (kind === 'new' || module.semantics.nominalTypes)
        ? target(boundConstructors(cx, value), undefined, value)
        : [];
    }
    case 'union':
      return flatMap(value.options, (option) => targetsIn(cx, module, call, option));
    case 'intersection':
      return flatMap(value.options, (option) => targetsIn(cx, module, call, option)).slice(0, 1);
    default:
      return [];
  }
}

const computeTargets = (cx: Context, module: Module, id: ExprId): Target[] => {
  const call = module.facts.expressions[id] as Call;
  return targetsIn(cx, module, call, valueOf(cx, calleeOf(cx, module, call)));
};

export function targetsOf(cx: Context, module: Module, id: ExprId): readonly Target[] {
  const call = module.facts.expressions[id];
  if (call[KIND] !== 'call' && call[KIND] !== 'new') return NONE;
  return memoExpression(cx, module, id, Aspect.Targets, computeTargets) ?? NONE;
}

/**
 * The type parameters of a call, from its arguments. A lambda is read only if it comes before `until`, whose context is
 * wanted.
 */
function inferCall(
  cx: Context,
  module: Module,
  call: Call,
  { best, access, constructs }: Target,
  until = Infinity,
): Bindings {
  const args = argumentsIn(call);
  const typeArgs = callTypeArgumentsIn(call);
  const generic = constructs?.kind === 'instance' ? constructs.type : best[0]?.entity;
  let bindings = generic && typeArgs && bindTypeArguments(cx, generic, evaluateAll(cx, module, typeArgs), undefined);
  if (best.length === 0) return bindings;
  const { parameters } = matchArguments(parametersFor(best[0].entity, access), args);
  const isLambda = (argument: Argument): boolean => {
    const expression = module.facts.expressions[valueIn(argument)];
    return expression[KIND] === 'declared' || (expression[KIND] === 'call' && argumentsIn(expression).some(isLambda));
  };
  for (const lambdas of [false, true]) {
    args.forEach((argument, i) => {
      const parameter = parameters[i];
      if (!parameter || isLambda(argument) !== lambdas || (lambdas && i >= until)) return;
      const expected = argumentType(cx, parameter, best[0].bindings);
      if (mayBeGeneric(expected)) bindings = infer(cx, expected, evaluate(cx, module, valueIn(argument)), bindings);
    });
  }
  return bindings;
}

function resultOfTarget(cx: Context, module: Module, call: Call, target: Target): Maybe {
  const { constructs, best } = target;
  if (constructs) {
    if (
      constructs.kind !== 'instance' ||
      constructs.bindings ||
      constructs.isSelf ||
      !constructs.type.declaration.typeParameters
    )
      return constructs;
    return rebound(constructs, inferCall(cx, module, call, target));
  }
  const { entity, bindings } = best[0];
  const result = substitute(resultOf(cx, entity), bindings);
  return mayBeGeneric(result) ? substitute(result, inferCall(cx, module, call, target)) : result;
}

export function resultOfCall(cx: Context, module: Module, id: ExprId): Maybe {
  const call = module.facts.expressions[id] as Call;
  const targets = targetsOf(cx, module, id);
  if (targets.length > 0) return unionOf(targets.map((target) => resultOfTarget(cx, module, call, target)));
  const [callee] = call[KIND] === 'new' ? optionsOf(valueOf(cx, calleeOf(cx, module, call))) : NONE;
  return callee?.kind === 'external' ? external(callee.name, true, callee.vague) : undefined;
}

export function expectedArgument(
  cx: Context,
  module: Module,
  id: ExprId,
  position: number,
  expectedResult?: ExprId,
): Maybe {
  const call = module.facts.expressions[id] as Call;
  const target = targetsOf(cx, module, id).find(({ best }) => best.length > 0 && isFunction(best[0].entity));
  if (!target) return undefined;
  const { parameters } = matchArguments(parametersFor(target.best[0].entity, target.access), argumentsIn(call));
  const parameter = parameters[position];
  const expected =
    parameter && argumentType(cx, parameter, target.best[0].bindings, position - parameters.indexOf(parameter));
  if (!mayBeGeneric(expected)) return expected;
  const bindings = inferCall(cx, module, call, target, position);
  const result = expectedResult ? substitute(resultOf(cx, target.best[0].entity), target.best[0].bindings) : undefined;
  const isOpen =
    result && typeParametersOf(cx, target.best[0].entity).some((parameter) => !boundTo(bindings, parameter));
  return substitute(expected, isOpen ? infer(cx, result, evaluate(cx, module, expectedResult), bindings) : bindings);
}
