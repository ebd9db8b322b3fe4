import {
  argumentsIn,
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
  specifierIn,
  typeIn,
  type ExprId,
  type Site,
} from '@crg/core';
import type { Context } from '../context.js';
import { calledBy, denoteUse, entitiesIn } from '../edges/uses.js';
import { matchArguments } from '../evaluate/arguments.js';
import { calleeOf, targetsOf, type Call, type Target } from '../evaluate/calls.js';
import { hierarchyOf } from '../evaluate/hierarchy.js';
import { fileOf } from '../evaluate/modules.js';
import { isVariable } from '../evaluate/namesakes.js';
import { parametersFor } from '../evaluate/overloads.js';
import type { Missing } from '../evaluate/values.js';
import type { Entity, Module } from '../module.js';

/** Whether one use works. With neither `target` nor `fault` it cannot be judged. */
export interface Verdict {
  /** The symbol or file that it uses. */
  target?: Entity;
  /** The field or enum member of `target` that it uses, which is no symbol itself. */
  field?: string;
  /** It leads into a module that is not in the repository. */
  isOutside?: boolean;
  fault?: { cause: Missing['cause'] | 'arguments' | 'private'; detail?: string };
}

/** An expression as written, less its arguments: what pairs a use at the head with the same one at the base. */
export function spell(module: Module, id: ExprId, depth = 0): string {
  const expression = module.facts.expressions[id];
  if (depth > 8) return '…';
  switch (expression[KIND]) {
    case 'name':
    case 'injected':
    case 'package':
      return nameIn(expression);
    case 'module':
      return specifierIn(expression);
    case 'member':
      return `${spell(module, objectIn(expression), depth + 1)}.${memberNameIn(expression)}`;
    case 'call':
    case 'new':
      return `${spell(module, calleeIn(expression), depth + 1)}()`;
    case 'instance':
      return spell(module, typeIn(expression), depth + 1);
    case 'extended':
      return spell(module, ownMemberIn(expression), depth + 1);
    case 'first':
      return spell(module, partsIn(expression)[0], depth + 1);
    default:
      return expression[KIND];
  }
}

function misfitOf(cx: Context, call: Call, { overloads, access, constructs }: Target): string | undefined {
  if (
    overloads.length === 0 ||
    overloads.some(({ entity }) => entity.has(Flag.AnyArguments) || entity.module.isLibrary)
  )
    return undefined;
  const owner = overloads[0].entity.parent!;
  if (owner.module.facts.errorLines.length > 0 && owner.module.semantics.namesakesOverload) return undefined;
  // An unknown base may hold the constructor or the overload that the call needs.
  const type =
    constructs?.kind === 'instance'
      ? constructs.type
      : owner.isType && owner.module.semantics.namesakesOverload
        ? owner
        : undefined;
  if (type && (!constructs || owner !== type) && hierarchyOf(cx, type).hidesMembers) return undefined;
  const misfits = overloads.map(
    ({ entity }) => matchArguments(parametersFor(entity, access), argumentsIn(call)).misfit,
  );
  if (!misfits.every(Boolean)) return undefined;
  return misfits.length > 1 ? 'passes arguments that fit none of its overloads' : misfits[0];
}

/** Whether nothing checks a receiver's type in this file. */
export const isUnchecked = ({ semantics, root }: Module): boolean =>
  !!semantics.duckTyped || root.has(Flag.AnyArguments);

const isDeclaredField = ({ kind, parent, module }: Entity): boolean =>
  kind === 'variable' && !!parent?.isType && !!parent.symbol && !isUnchecked(module);

export function judgeSite(cx: Context, module: Module, site: Site): Verdict {
  const role = siteRole(site);
  const id = siteExpression(site);
  const expression = module.facts.expressions[id];
  const call = role === 'call' && (expression[KIND] === 'call' || expression[KIND] === 'new') ? expression : undefined;
  const used = call ? calleeOf(cx, module, call) : denoteUse(cx, module, id);
  if (used?.kind === 'missing') return { fault: { cause: used.cause } };
  if (used?.kind === 'external') return { isOutside: true };
  const named = entitiesIn(used);
  const targets = call ? targetsOf(cx, module, id) : [];
  const called = targets.flatMap((one) => [...calledBy(cx, one), ...one.best.map(({ entity }) => entity)]);
  const target =
    [...called, ...named].find(({ symbol }) => symbol) ?? (role === 'import' ? fileOf(cx, used)?.root : undefined);
  // A prototype whose definition is gone still compiles, and no longer links.
  const isUndefined =
    called.length > 0 && called.every((entity) => entity.has(Flag.Signature) && !entity.module.isLibrary);
  if (!target && isUndefined && module.root.declaration.package !== undefined) return { fault: { cause: 'name' } };
  if (!target && named.length === 1 && isDeclaredField(named[0]) && !isUnchecked(module))
    return { target: named[0].parent, field: named[0].name };
  if (!target || target.module.isLibrary) return {};
  if (
    named.length > 0 &&
    named.every((entity) => entity.has(Flag.Private) && entity.module !== module && entity.parent?.kind !== 'extension')
  ) {
    const isSplit = module.findable.some(({ name }) => name === named[0].parent!.name);
    if (!isSplit) return { target, fault: { cause: 'private' } };
  }
  // How a function that was stored somewhere is bound is not known.
  const isStored =
    named.some((entity) => isVariable(entity) && entity.symbol !== target.symbol) &&
    targets.some(({ constructs }) => !constructs);
  const misfits =
    call && !isStored && !module.root.has(Flag.AnyArguments) ? targets.map((one) => misfitOf(cx, call, one)) : [];
  return misfits.length > 0 && misfits.every(Boolean)
    ? { target, fault: { cause: 'arguments', detail: misfits[0] } }
    : { target };
}
