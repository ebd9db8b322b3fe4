import {
  argumentsIn,
  calleeIn,
  extensionIn,
  Flag,
  KIND,
  nameIn,
  objectIn,
  ownMemberIn,
  partsIn,
  scopeIn,
  type ExpressionOf,
  type ExprId,
} from '@crg/core';
import type { Context } from '../context.js';
import { NONE, type Entity, type Module } from '../module.js';
import type { Call } from './calls.js';
import { apparentType, argumentType, selfOf } from './declarations.js';
import { Aspect, denote, evaluate, memoExpression } from './expressions.js';
import { asSupertype, hierarchyOf } from './hierarchy.js';
import { infer } from './inference.js';
import { memberOfType } from './members.js';
import { impliedMembers, memberOfFile, memberOfPackage, memberOfWildcards } from './modules.js';
import { isFunction, referTo } from './namesakes.js';
import { bestOverloads, Fit, fitOf } from './overloads.js';
import { alternativesOf, boundTo, isFound, type Bound, type Denotation, type Maybe } from './values.js';

/** Every function of this name that a scope sees, nearest first. Unlike other names, these never hide each other. */
export function functionsInScope(cx: Context, start: Entity, name: string): Bound[] {
  const { language } = start.module;
  const found: Denotation[] = [];
  for (let scope: Entity | undefined = cx.touch(start); scope; scope = cx.parentOf(scope)) {
    const { package: packageName, wildcards = NONE } = scope.declaration;
    const self = scope.isType || scope.kind === 'extension' ? selfOf(cx, scope) : undefined;
    if (self) found.push(memberOfType(cx, self, name, 'callee', 'implicit'));
    else for (const entity of cx.named(scope, name)) found.push(referTo(cx, [entity], 'callee'));
    if (packageName !== undefined) found.push(memberOfPackage(cx, language, packageName, name, 'callee'));
    for (const source of wildcards) found.push(memberOfWildcards(cx, scope, [source], name, 'callee', new Set()));
    found.push(...impliedMembers(cx, scope, name, 'callee'));
  }
  const prelude = cx.prelude(language);
  if (prelude) found.push(memberOfFile(cx, prelude.root, name, 'callee', new Set()));
  const seen = new Set<Entity>();
  return found
    .flatMap(alternativesOf)
    .flatMap((option) => (option?.kind === 'reference' ? option.members : NONE))
    .filter(({ entity }) => isFunction(entity) && !seen.has(entity) && seen.add(entity));
}

function functionsNamedBy(cx: Context, module: Module, id: ExprId): readonly Bound[] {
  const name = module.facts.expressions[id];
  if (name[KIND] !== 'name') return NONE;
  const find = (): Bound[] => functionsInScope(cx, module.entity(scopeIn(name)), nameIn(name));
  return memoExpression(cx, module, id, Aspect.Targets, find) ?? NONE;
}

const receiverOf = ({ parameters }: Entity): Entity | undefined => parameters.find((one) => one.has(Flag.Receiver));

/** Whether a function extends a type that may have a member of the same name out of sight, which comes before it. */
export function extendsUnseenType(cx: Context, { entity, bindings }: Bound): boolean {
  const parameter = entity.module.semantics.nominalTypes ? receiverOf(entity) : undefined;
  const type = parameter && apparentType(cx, argumentType(cx, parameter, bindings));
  if (type?.kind !== 'instance') return type?.kind === 'external';
  return type.type.module.isLibrary || hierarchyOf(cx, type.type).hidesMembers;
}

/** How well a receiver suits an extension, its type arguments included. */
function fitOfReceiver(cx: Context, expected: Maybe, actual: Maybe): number {
  const fit = expected ? fitOf(cx, expected, actual) : Fit.No;
  const given = apparentType(cx, actual);
  if (expected?.kind !== 'instance' || given?.kind !== 'instance') return fit;
  const seen = asSupertype(cx, given, expected.type);
  let total = fit;
  for (let entry = expected.bindings; entry && seen; entry = entry.next) {
    const part = fitOf(cx, entry.value, boundTo(seen.bindings, entry.key));
    if (part === Fit.No) return Fit.No;
    total += part / 1000;
  }
  return total;
}

/** A member, together with the extension functions in scope that take its object as their receiver. */
export function denoteExtended(
  cx: Context,
  module: Module,
  memberId: ExprId,
  nameId: ExprId,
  meaning: 'value' | 'callee',
): Denotation {
  const member = module.facts.expressions[memberId];
  const own = denote(cx, module, memberId, meaning);
  const isMethod = ({ entity }: Bound): boolean => isFunction(entity) && !entity.has(Flag.Getter);
  const methods =
    own?.kind === 'reference' && own.access === 'instance' && own.members.every(isMethod) ? own.members : undefined;
  if (member[KIND] !== 'member' || (isFound(own) && !methods)) return own;
  const object = evaluate(cx, module, objectIn(member));
  const receiver = object?.kind === 'class' ? object.instance : object;
  if (!receiver || receiver.kind === 'module') return own;
  const fitting = functionsNamedBy(cx, module, nameId).flatMap(({ entity, bindings }) => {
    const parameter = receiverOf(entity);
    const expected = parameter && argumentType(cx, parameter, bindings);
    const fit = fitOfReceiver(cx, expected, receiver);
    return fit >= Fit.Anything ? [{ fit, bound: { entity, bindings: infer(cx, expected, receiver, bindings) } }] : NONE;
  });
  if (fitting.length === 0) return own;
  const members = [...(methods ?? NONE), ...fitting.sort((a, b) => b.fit - a.fit).map(({ bound }) => bound)];
  return {
    kind: 'reference',
    members: members.every(isMethod) ? members : members.slice(0, 1),
    access: 'instance',
    receiver,
  };
}

/** The extension functions in scope that a member may be, where nothing is known to suit its object. */
export function possibleExtensions(cx: Context, module: Module, extended: ExpressionOf<'extended'>): Entity[] {
  const member = module.facts.expressions[ownMemberIn(extended)];
  const object =
    member[KIND] === 'member' ? cx.recorder.attempt(() => evaluate(cx, module, objectIn(member))) : undefined;
  return functionsNamedBy(cx, module, extensionIn(extended)).flatMap(({ entity, bindings }) => {
    const parameter = receiverOf(entity);
    return parameter && fitOf(cx, argumentType(cx, parameter, bindings), object) !== Fit.No ? [entity] : NONE;
  });
}

/** What a bare name calls: an implicit receiver's methods, unless one of its extension functions suits better. */
export function orImplicitExtension(cx: Context, module: Module, call: Call, named: Denotation): Denotation {
  const written = module.facts.expressions[calleeIn(call)];
  const isMethod = named?.kind === 'reference' && named.access === 'instance';
  if (!isMethod || !module.semantics.overloadsAcrossScopes || written[KIND] !== 'first') return named;
  const isOwn = ({ entity }: Bound): boolean => named.members.some((own) => own.entity === entity);
  for (const option of partsIn(written).slice(1)) {
    const all = denote(cx, module, option, 'callee');
    if (all?.kind !== 'reference' || !isOwn(all.members[0])) continue;
    return bestOverloads(cx, all.members, 'instance', module, argumentsIn(call)).some(isOwn) ? named : all;
  }
  return named;
}
