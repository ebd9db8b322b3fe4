import {
  argumentsIn,
  calleeIn,
  extensionIn,
  Flag,
  keywordIn,
  KIND,
  nameIn,
  partsIn,
  scopeIn,
  valueIn,
  type Argument,
  type ExpressionOf,
  type ExprId,
} from '@crg/core';
import type { Context } from '../context.js';
import { denoteUse, entitiesIn } from '../edges/uses.js';
import { matchArguments } from '../evaluate/arguments.js';
import type { Call, Target } from '../evaluate/calls.js';
import { evaluate } from '../evaluate/expressions.js';
import { extendsUnseenType, functionsInScope } from '../evaluate/extensions.js';
import { hierarchyOf, lineageOf } from '../evaluate/hierarchy.js';
import { parametersFor } from '../evaluate/overloads.js';
import { boundTo, type Bindings, type Bound } from '../evaluate/values.js';
import type { Entity, Module } from '../module.js';
import { mayInherit } from './shapes.js';
import { standardSupplierOf } from './standard-values.js';
import type { Fault, Verdict } from './verdicts.js';

/** A parameter may be left out if an outer type parameter makes it `void`, which is held as not known. */
function mayBeVoid(cx: Context, { module, declaration, parent }: Entity, bindings: Bindings): boolean {
  const type = module.semantics.structuralTypes ? evaluate(cx, module, declaration.type) : undefined;
  if (type?.kind !== 'generic' || type.parameter.parent === parent) return false;
  return (boundTo(bindings, type.parameter)?.kind ?? 'generic') === 'generic';
}

function misfitOf(cx: Context, call: Call, { overloads, access, constructs }: Target): Fault | undefined {
  if (
    overloads.length === 0 ||
    overloads.some(({ entity }) => entity.has(Flag.AnyArguments) || entity.module.isLibrary)
  )
    return undefined;
  const owner = overloads[0].entity.parent!;
  if (owner.module.facts.errorLines.length > 0 && owner.module.semantics.namesakesOverload) return undefined;
  const misfits = overloads.map(
    ({ entity }) => matchArguments(parametersFor(entity, access), argumentsIn(call)).misfit,
  );
  if (!misfits.every(Boolean)) return undefined;
  // An unknown base may hold the constructor or the overload that the call needs.
  const type =
    constructs?.kind === 'instance'
      ? constructs.type
      : owner.isType && owner.module.semantics.namesakesOverload
        ? owner
        : undefined;
  const mayBeInherited =
    !!type &&
    (constructs
      ? owner !== type && hierarchyOf(cx, type).hidesMembers
      : mayInherit(cx, type, overloads[0].entity.name));
  const lacksVoid = ({ entity, bindings }: Bound): boolean => {
    const unfilled = parametersFor(entity, access)
      .slice(argumentsIn(call).length)
      .filter((one) => !one.has(Flag.Optional | Flag.Rest));
    return unfilled.length > 0 && unfilled.every((parameter) => mayBeVoid(cx, parameter, bindings));
  };
  if (overloads.some(lacksVoid)) return undefined;
  const detail = misfits.length > 1 ? 'passes arguments that fit none of its overloads' : misfits[0];
  // A call that was just written may mean a member of the type that an extension is for.
  return { cause: 'arguments', detail, mayBeInherited, isLoose: extendsUnseenType(cx, overloads[0]) };
}

/** The names by which a callee is looked up in the scopes around it, and whether each is an extension's. */
function scopedNamesIn(module: Module, id: ExprId, isExtension = false): [ExpressionOf<'name'>, boolean][] {
  const callee = module.facts.expressions[id];
  if (callee[KIND] === 'extended') return scopedNamesIn(module, extensionIn(callee), true);
  if (callee[KIND] === 'first') return partsIn(callee).flatMap((part) => scopedNamesIn(module, part));
  return callee[KIND] === 'name' ? [[callee, isExtension]] : [];
}

/** Whether a call may go on to a namesake further out, or to one that is imported from outside. */
function hasOuterOverload(cx: Context, module: Module, call: Call): boolean {
  const names = module.semantics.overloadsAcrossScopes ? scopedNamesIn(module, calleeIn(call)) : [];
  return names.some(([name, isExtension]) => {
    const takes = ({ entity }: Bound): boolean =>
      (!isExtension || entity.parameters.some((parameter) => parameter.has(Flag.Receiver))) &&
      !matchArguments(parametersFor(entity, 'instance'), argumentsIn(call)).misfit;
    const isOutside = (id: ExprId): boolean => entitiesIn(denoteUse(cx, module, id)).length === 0;
    // An import of a bare name is also declared as an extension's, and leads nowhere as that.
    const mayBeImported = !isExtension || names.length === 1;
    return (
      functionsInScope(cx, module.entity(scopeIn(name)), nameIn(name)).some(takes) ||
      (mayBeImported && module.importsOf(nameIn(name)).some(isOutside))
    );
  });
}

/** Whether a call runs the constructor that C++ gives each class to copy it. Undefined if its argument is not known. */
function isCopy(cx: Context, module: Module, call: Call, { constructs }: Target): boolean | undefined {
  const [only, other] = argumentsIn(call);
  if (!module.semantics.convertsFreely || constructs?.kind !== 'instance' || only === undefined || other !== undefined)
    return false;
  const given = evaluate(cx, module, valueIn(only));
  return given && given.kind === 'instance' && lineageOf(cx, given.type).includes(constructs.type);
}

function areDefinitionsOfOne(targets: readonly Target[]): boolean {
  const [first, ...others] = targets.flatMap(({ overloads }) => overloads.map(({ entity }) => entity));
  return others.every(({ parent, name }) => parent === first.parent && name === first.name);
}

/** Whether a call has the number and the names of arguments that one of its targets takes. */
export function judgeArguments(cx: Context, module: Module, call: Call, targets: readonly Target[]): Verdict {
  const misfits = targets.map((one) => misfitOf(cx, call, one));
  if (misfits.length > 0 && misfits.every(Boolean)) {
    const copies = isCopy(cx, module, call, targets[0]);
    const fault = misfits.find((one) => one!.mayBeInherited) ?? misfits[0]!;
    return copies || hasOuterOverload(cx, module, call) ? {} : { fault: { ...fault, isUnsure: copies === undefined } };
  }
  // Each of a function's conditional definitions may be the one in force, unless the caller was edited to ask first.
  const misfit = misfits.find(Boolean);
  if (misfit && areDefinitionsOfOne(targets)) return { fault: { ...misfit, isLoose: true } };
  const isSpread = argumentsIn(call).some((one) => keywordIn(one)?.startsWith('*') && valueIn(one));
  const spreadsOver = isSpread ? targets[0]?.best[0]?.entity : undefined;
  if (!spreadsOver) return {};
  const parameters = parametersFor(spreadsOver, targets[0].access);
  const written = argumentsIn(call).filter((one) => !keywordIn(one)?.startsWith('*'));
  const isTaken = (one: Argument): boolean =>
    written.includes(one) ||
    parameters.some((other) => other.has(keywordIn(one) === '*' ? Flag.Rest : Flag.KeywordRest));
  const isSurplus = !matchArguments(parameters, written).misfit && argumentsIn(call).every(isTaken);
  return { spreadsOver, isSurplus, supplier: standardSupplierOf(module, call) };
}
