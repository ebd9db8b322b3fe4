import { argumentsIn, Flag, flatMap, only } from '@crg/core';
import type { Context } from '../context.js';
import { matchArguments } from '../evaluate/arguments.js';
import type { Call, Target } from '../evaluate/calls.js';
import { extendsUnseenType } from '../evaluate/extensions.js';
import { hierarchyOf } from '../evaluate/hierarchy.js';
import { isFunction } from '../evaluate/namesakes.js';
import { parametersFor, takeSameTypes } from '../evaluate/overloads.js';
import { addedToPackage } from '../evaluate/package-extensions.js';
import type { Bound } from '../evaluate/values.js';
import { familyOf, providerKey } from '../lookups/keys.js';
import { NONE, type Entity } from '../module.js';

const MAX_DEFINITIONS = 16;

/** The declarations of a name in its own scope, and in all other parts of its package. */
function namesakesOf(cx: Context, entity: Entity): Entity[] {
  const { name, module, parent } = entity;
  const packageName = cx.parentOf(entity)!.declaration.package;
  if (packageName === undefined) return [...cx.named(parent!, name)];
  const parts = cx
    .providers(providerKey.member(familyOf(module.language), packageName, name))
    .flatMap(({ findable }) => findable)
    .filter((scope) => scope !== parent && scope.declaration.package === packageName);
  return [
    ...flatMap([parent!, ...parts], (scope) => cx.named(scope, name)),
    ...addedToPackage(cx, module.language, packageName, name),
  ];
}

/**
 * The declarations with a body, for one that is only a signature. Builds for different platforms may each have their
 * own.
 */
export function definitionsOf(cx: Context, chosen: Bound): readonly Entity[] {
  const { entity } = chosen;
  if (!entity.has(Flag.Signature) || !entity.parent) return [entity];
  const { semantics } = entity.module;
  const definitions = namesakesOf(cx, entity).filter(
    (other) =>
      isFunction(other) && !other.has(Flag.Signature) && (other.module === entity.module || !other.has(Flag.Hidden)),
  );
  const matching =
    semantics.namesakesOverload && definitions.length > 1
      ? definitions.filter((other) => takeSameTypes(cx, chosen, { ...chosen, entity: other }))
      : definitions;
  const own = matching.filter(({ module }) => module === entity.module);
  return own.length > 0 ? own : matching.length > 0 && matching.length <= MAX_DEFINITIONS ? matching : [entity];
}

/** The declarations that stand for what a call runs. None where the overloads cannot be told apart. */
export function calledBy(cx: Context, { best, overloads, constructs }: Target): readonly Entity[] {
  if (constructs) return constructs.kind === 'instance' ? [constructs.type] : NONE;
  if (best.length === 1 && !best[0].entity.has(Flag.Signature)) return [best[0].entity];
  const definitions = best.map((chosen) => {
    const owner = chosen.entity.parent;
    // The overloads of a method include those that it overrides.
    const isBody = (other: Bound): boolean =>
      !other.entity.has(Flag.Signature) &&
      (!owner?.isType || other.entity.parent?.name === owner.name) &&
      takeSameTypes(cx, chosen, other);
    const bodies = chosen.entity.has(Flag.Signature) ? overloads.filter(isBody) : NONE;
    return bodies.length > 0 ? bodies.map(({ entity }) => entity) : definitionsOf(cx, chosen);
  });
  return definitions.every(([{ symbol }]) => symbol === definitions[0][0].symbol) ? (definitions[0] ?? NONE) : NONE;
}

/** Arguments that fit none of a method's overloads go to one that a type from outside has. */
export function meansHiddenOverload(cx: Context, call: Call, { best, access, constructs }: Target): boolean {
  const owner = best[0]?.entity.parent;
  if (constructs || !owner || owner.module.isLibrary || !owner.module.semantics.namesakesOverload) return false;
  const misfits = ({ entity }: Bound): boolean =>
    (!entity.has(Flag.AnyArguments) || entity.parameters.length > 0) &&
    matchArguments(parametersFor(entity, access), argumentsIn(call)).misfit !== undefined;
  if (!best.every(misfits)) return false;
  return (owner.isType && hierarchyOf(cx, owner).hidesMembers) || extendsUnseenType(cx, best[0]);
}

/** The definitions beside those that were chosen which a call suits as well. What they override is not among them. */
export function rivalsOf(cx: Context, { best, tied }: Target, chosen: readonly Entity[]): Entity[] {
  if (tied.length < 2 && chosen.length > 0) return NONE;
  const isBeside = ({ entity }: Bound): boolean => best.some((one) => one.entity.parent?.name === entity.parent?.name);
  const definitions = flatMap(only(tied, isBeside), (one) => definitionsOf(cx, one));
  return [...new Set(definitions)].filter((one) => one.symbol && !chosen.includes(one));
}

const unnumbered = ({ symbol }: Entity): string | undefined => symbol?.localName.replace(/#\d+$/, '');

/** Whether two definitions are one function, of which the build takes one. */
export const areTwins = (a: Entity, b: Entity): boolean =>
  [a, b].every((one) => one.has(Flag.Conditional)) &&
  a.module === b.module &&
  unnumbered(a) === unnumbered(b) &&
  (a.parent === b.parent || [a, b].every(({ parent }) => !parent?.declaration.interfaces));
