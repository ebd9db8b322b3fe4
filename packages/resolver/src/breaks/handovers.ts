import { Flag, KIND, partsIn, siteExpression, type ExprId, type Site } from '@crg/core';
import type { Context } from '../context.js';
import { entitiesIn } from '../edges/uses.js';
import { targetsOf } from '../evaluate/calls.js';
import { denote, evaluate } from '../evaluate/expressions.js';
import { lineageOf } from '../evaluate/hierarchy.js';
import { optionsOf, type Maybe } from '../evaluate/values.js';
import type { Entity, Module } from '../module.js';
import { hasOptionalTypes, isTyped } from './annotations.js';
import { isDeclared } from './declared.js';
import { keepsSignature } from './decorators.js';
import { waysAt, type Demand, type Way } from './demands.js';
import { holderOf } from './lost-members.js';
import { refuses } from './refusals.js';
import { givenBy, producerOf } from './results.js';
import { mayInherit, memberLacking, neededMembers } from './shapes.js';
import { isPlainData, orByName, spellType } from './sorts.js';
import { standardNameOf, standardSourceOf } from './standard-values.js';
import type { Fault, Verdict } from './verdicts.js';
import { isCovered, isTrespass } from './visibility.js';

/** A value that is handed on: what it is, and what is taken there. Which of the two changed tells whom to blame. */
export interface Handover {
  /** Its place among the site's values. */
  at: number;
  value: ExprId;
  actual: Maybe;
  expected: Maybe;
  /** The function whose result it is. */
  producer?: Entity;
  /** Its name in the standard library, where its type is not known. */
  standard?: string;
}

/** A handover that cannot work. */
export interface Refusal extends Handover {
  /** The function or class that is called. */
  callee?: Entity;
  /** The member that it lacks. */
  lacking?: string;
  /** Its type is not declared, and may be wrong. */
  isInferred: boolean;
}

/** Each branch of a conditional must suit, unless one is of an unknown type, which may make the whole pass. */
function branchesOf(cx: Context, module: Module, id: ExprId): readonly ExprId[] {
  const expression = module.facts.expressions[id];
  if (expression[KIND] !== 'union') return [id];
  return partsIn(expression).every((part) => evaluate(cx, module, part)) ? partsIn(expression) : [id];
}

/** Where annotations are optional, a call of an async function has the type that awaiting it gives. */
const declaresResult = (cx: Context, code: Entity): boolean =>
  hasOptionalTypes(code.module)
    ? !!code.declaration.type && !code.has(Flag.Async) && keepsSignature(cx, code)
    : isTyped(code.module);

function handoversOf(cx: Context, module: Module, { value: whole, type }: Demand, at: number): Handover[] {
  return branchesOf(cx, module, whole).map((value) => {
    const producer = producerOf(cx, module, value);
    const known = producer && !declaresResult(cx, producer) ? undefined : givenBy(cx, module, value);
    const actual = producer ? orByName(producer.module, producer.declaration.type, known) : known;
    const standard =
      !known || known.kind === 'external'
        ? (standardNameOf(module, value) ?? standardSourceOf(cx, module, value))
        : undefined;
    return { at, value, actual, expected: type, producer, standard };
  });
}

/** Whether a supertype from outside may hold another overload. */
const mayInheritOverloads = (cx: Context, overload: Entity): boolean =>
  !overload.has(Flag.Constructor) && overload.parent!.isType && mayInherit(cx, overload.parent!, overload.name);

function faultOf(cx: Context, module: Module, handover: Handover, ways: readonly Way[], callee?: Entity): Fault {
  const { actual, expected, value } = handover;
  const { structuralTypes, nominalTypes } = module.semantics;
  const [given, taken] = [optionsOf(actual), optionsOf(expected)];
  const lacking =
    structuralTypes && given.length + taken.length === 2 ? memberLacking(cx, module, given[0], taken[0]) : undefined;
  // A test that no declaration shows may have narrowed it.
  const mayBeNarrowed =
    !!structuralTypes &&
    taken.some((one) => !refuses(cx, module, one, actual) && isOwnType(one) && given.every(isOwnType));
  // Then it is their type arguments that differ.
  const isKin = given.some(
    (one) =>
      one.kind === 'instance' &&
      taken.some((other) => other.kind === 'instance' && lineageOf(cx, one.type).includes(other.type)),
  );
  const { overload } = ways[0];
  const hasOverloads = !!overload && !!overload.module.semantics.namesakesOverload;
  const needsChecker = hasOptionalTypes(module);
  const isInferred = (!!structuralTypes || needsChecker) && !isDeclared(cx, module, value, false);
  const subject = unboundedAt(cx, module, handover);
  return {
    cause: 'arguments',
    detail: `passes ${spellType(actual)} where it takes ${spellType(expected)}`,
    refusal: { ...handover, callee, lacking, isInferred },
    isUnsure:
      mayBeNarrowed ||
      (needsChecker && isInferred) ||
      (isKin && !isDeclared(cx, module, value, true)) ||
      (hasOverloads && overload.module.facts.errorLines.length > 0),
    mayBeInherited: hasOverloads && mayInheritOverloads(cx, overload),
    // The types of operators and casts are inferred loosely, which matters where the caller was mended.
    isLoose: !nominalTypes || !callee || !given.every(isOwnType),
    needsChecker,
    unlessNarrowed: subject === undefined ? undefined : { subject },
    part: overload && ways.length === 1 ? value : undefined,
  };
}

/** The name of a parameter or variable that is declared as a type parameter without a bound, and so may be anything. */
function unboundedAt(cx: Context, module: Module, { value, actual }: Handover): string | undefined {
  if (!module.semantics.structuralTypes || actual?.kind !== 'generic' || actual.parameter.declaration.type)
    return undefined;
  const [named] =
    module.facts.expressions[value][KIND] === 'name' ? entitiesIn(denote(cx, module, value, 'value')) : [];
  return named?.declaration.type && named.parent === actual.parameter.parent ? named.name : undefined;
}

const isParticular = (cx: Context, type: Maybe): boolean =>
  !!type &&
  optionsOf(type).every(
    (one) => one.kind === 'instance' && !one.vague && (isPlainData(one.type) || neededMembers(cx, one).length > 0),
  );

const isOwnType = (value: Maybe): boolean => value?.kind === 'instance' && !value.type.module.isLibrary;

/** The repository's type that a value has, if it has just one. */
export const typeNamedBy = (value: Maybe): Entity | undefined =>
  value?.kind === 'instance' && !value.type.module.isLibrary && holderOf(value.type).parent
    ? holderOf(value.type)
    : undefined;

/** The ways that a file may take: all but those of private overloads, if any are left. */
function openWays(cx: Context, module: Module, all: readonly Way[]): readonly Way[] {
  const overloads = all.flatMap(({ overload }) => overload ?? []);
  const open = all.filter(
    ({ overload }) => !overload || !(isTrespass(module, [overload]) || isCovered(cx, module, overload, overloads)),
  );
  return open.length > 0 ? open : all;
}

/** The values that are passed, returned, stored or tested, where their types are checked. */
export function judgeHandovers(cx: Context, module: Module, site: Site): Verdict {
  if (!isTyped(module) || module.semantics.convertsFreely) return {};
  const all = waysAt(cx, module, site);
  // Only the repository's overloads are all known, and the library's parameters are typed loosely.
  if (
    all.length === 0 ||
    all.some(({ overload }) => overload && (overload.module.isLibrary || !isTyped(overload.module)))
  )
    return {};
  const [{ constructs = undefined, best = [] } = {}] = targetsOf(cx, module, siteExpression(site));
  const callee =
    constructs?.kind === 'instance'
      ? typeNamedBy(constructs)
      : [best[0]?.entity, all[0].overload].find((one) => one?.symbol);
  const ways = openWays(cx, module, all);
  const handed = (way: Way): Handover[] => way.demands.flatMap((demand, at) => handoversOf(cx, module, demand, at));
  const refusalIn = (way: Way, given = handed(way)): Handover | undefined =>
    given.find((handover) => {
      const { actual, expected, producer } = handover;
      if (unboundedAt(cx, module, handover)) return isParticular(cx, expected);
      // Another language's types may convert, or have other names here.
      const foreign = [way.overload, producer].find((one) => one && one.module.language !== module.language)?.module;
      return refuses(cx, module.semantics.neverConverts ? (foreign ?? module) : module, actual, expected);
    });
  const chosen = ways.find(({ overload }) => overload === best[0]?.entity) ?? ways[0];
  const handovers = handed(chosen);
  const target = callee ?? handovers.map(({ producer, expected }) => producer ?? typeNamedBy(expected)).find(Boolean);
  if (!target) return {};
  const refused = refusalIn(chosen, handovers);
  if (!refused || !ways.every((way) => way === chosen || refusalIn(way))) return { target, handovers };
  const meant = all.find((way) => !ways.includes(way) && !refusalIn(way));
  return meant
    ? { target: meant.overload, fault: { cause: 'private' } }
    : { target, fault: faultOf(cx, module, refused, ways, callee) };
}
