import {
  argumentsIn,
  Flag,
  KIND,
  partsIn,
  siteExpression,
  siteRole,
  valueIn,
  type Argument,
  type ExprId,
  type Site,
} from '@crg/core';
import type { Context } from '../context.js';
import { matchArguments } from '../evaluate/arguments.js';
import { targetsOf } from '../evaluate/calls.js';
import { argumentType, explicitParameters } from '../evaluate/declarations.js';
import { evaluate } from '../evaluate/expressions.js';
import { hierarchyOf, lineageOf } from '../evaluate/hierarchy.js';
import { allMemberNames, methodsNamed } from '../evaluate/methods.js';
import { parametersFor } from '../evaluate/overloads.js';
import type { Access, Bound, Instance, Maybe } from '../evaluate/values.js';
import type { Entity, Module } from '../module.js';
import { cannotBe, isPlainData, nameOfSort, sortOf, type Sort } from './sorts.js';
import { isUnchecked, type Verdict } from './verdicts.js';

/** Go's types that have two names. */
const SYNONYM = /^(byte|rune|any)$/;

/** The first method of an interface that a type lacks, in a language where having them all is enough. */
function methodLacking(cx: Context, actual: Instance, expected: Instance): string | undefined {
  const resultsOf = ({ module, declaration }: Entity): number => {
    const results = module.facts.expressions[declaration.type ?? 0];
    return results[KIND] === 'tuple' ? partsIn(results).length : 1;
  };
  const typeNameOf = (parameter: Entity): string | undefined => {
    const type = argumentType(cx, parameter, undefined);
    return type?.kind === 'instance' && !SYNONYM.test(type.type.name) ? type.type.name : undefined;
  };
  const differ = (ours: readonly Entity[], theirs: readonly Entity[]): boolean =>
    ours.length !== theirs.length ||
    ours.some((one, i) => new Set([typeNameOf(one), typeNameOf(theirs[i])].filter(Boolean)).size > 1);
  // The library's interfaces are described loosely.
  const agree = (a: Entity, b: Entity): boolean =>
    a.module.isLibrary ||
    b.module.isLibrary ||
    (!differ(explicitParameters(a), explicitParameters(b)) && resultsOf(a) === resultsOf(b));
  return [...allMemberNames(cx, expected.type)].find((name) => {
    const [[required], [given]] = [methodsNamed(cx, expected, name), methodsNamed(cx, actual, name)];
    return required && !(given && agree(given.entity, required.entity));
  });
}

/** The library describes its interfaces whole, and of its other types only some methods. */
const embedsUnknown = (cx: Context, type: Entity): boolean =>
  lineageOf(cx, type).some((owner) =>
    owner.module.isLibrary
      ? owner.kind !== 'interface'
      : owner.has(Flag.Open) ||
        [
          ...(owner.declaration.bases ?? []),
          ...cx.flagged(owner, Flag.Embedded).map(({ declaration }) => declaration.type),
        ].some((id) => evaluate(cx, owner.module, id)?.kind !== 'instance'),
  );

function judgeFit(cx: Context, module: Module, expected: Maybe, value: ExprId): Verdict {
  if (expected?.kind !== 'instance' || expected.type.kind !== 'interface') return {};
  const actual = evaluate(cx, module, value);
  if (actual?.kind !== 'instance' || !actual.type.symbol || actual.type === expected.type) return {};
  const target = expected.type.symbol ? expected.type : actual.type;
  const lacking = methodLacking(cx, actual, expected);
  if (!lacking) return { target };
  const isUnread = lineageOf(cx, actual.type).some((type) => type.module.facts.errorLines.length > 0);
  const detail = `${actual.type.name} as ${expected.type.name}, whose ${lacking} it lacks`;
  // What is embedded from outside lends only exported methods.
  const isUnsure = isUnread || (/^\p{Lu}/u.test(lacking) && embedsUnknown(cx, actual.type));
  return { target, fault: { cause: 'interface', detail, isUnsure } };
}

/** A value that is used as an interface, in a language where no type says which it implements. */
export function judgeInterfaceUse(cx: Context, module: Module, site: Site): Verdict {
  if (!module.semantics.implicitInterfaces) return {};
  const expression = module.facts.expressions[siteExpression(site)];
  if (siteRole(site) === 'fit' && expression[KIND] === 'tuple') {
    const [value, type] = partsIn(expression);
    return judgeFit(cx, module, evaluate(cx, module, type), value);
  }
  if (siteRole(site) !== 'call' || expression[KIND] !== 'call' || argumentsIn(expression).length === 0) return {};
  const [{ best: [callee] = [], access = undefined, constructs = undefined } = {}] = targetsOf(
    cx,
    module,
    siteExpression(site),
  );
  const args = argumentsIn(expression);
  if (constructs && module.semantics.callConverts) return judgeFit(cx, module, constructs, valueIn(args[0]));
  if (!callee) return {};
  const verdicts = matchArguments(parametersFor(callee.entity, access), args).parameters.map((parameter, i) =>
    parameter ? judgeFit(cx, module, argumentType(cx, parameter, callee.bindings), valueIn(args[i])) : {},
  );
  return verdicts.find(({ fault }) => fault) ?? verdicts.find(({ target }) => target) ?? {};
}

const isLambda = (module: Module, argument: Argument): boolean =>
  module.facts.expressions[valueIn(argument)][KIND] === 'declared';
const refusesFunction = (type: Sort): boolean => typeof type !== 'string' && isPlainData(type);

/** The first argument that a parameter of this overload certainly refuses, as their two types. */
function mismatchOf(
  cx: Context,
  module: Module,
  args: readonly Argument[],
  { entity, bindings }: Bound,
  access: Access | undefined,
): [actual: Sort, expected: Sort] | undefined {
  const { parameters } = matchArguments(parametersFor(entity, access), args);
  for (const [i, parameter] of parameters.entries()) {
    const actual = evaluate(cx, module, valueIn(args[i]));
    if (!parameter || parameter.has(Flag.KeywordRest) || (actual?.kind !== 'instance' && actual?.kind !== 'function'))
      continue;
    const given = actual.kind === 'instance' ? actual.type : undefined;
    // An array may stand for all of the rest, and a tuple gives each of them a type of its own.
    if (parameter.has(Flag.Rest) && !(module.semantics.neverConverts && given && isPlainData(given))) continue;
    const expected = sortOf(cx, parameter.module, parameter.declaration.type, argumentType(cx, parameter, bindings));
    if (!expected) continue;
    if (given ? cannotBe(cx, given, expected) : isLambda(module, args[i]) && refusesFunction(expected))
      return [given ?? 'a function', expected];
  }
  return undefined;
}

/** The types of a call's arguments, where a compiler checks them. */
export function judgeArgumentTypes(cx: Context, module: Module, site: Site): Verdict {
  const call = module.facts.expressions[siteExpression(site)];
  if (siteRole(site) !== 'call' || (call[KIND] !== 'call' && call[KIND] !== 'new')) return {};
  if (isUnchecked(module) || module.semantics.convertsFreely) return {};
  const [first, other] = targetsOf(cx, module, siteExpression(site));
  const args = argumentsIn(call);
  if (!first || other || args.length === 0 || first.overloads.some(({ entity }) => entity.has(Flag.AnyArguments)))
    return {};
  const { overloads, access, constructs } = first;
  const fitting = overloads.filter(({ entity }) => !matchArguments(parametersFor(entity, access), args).misfit);
  const target = constructs?.kind === 'instance' ? constructs.type : fitting[0]?.entity;
  if (fitting.length === 0 || !target.symbol || isUnchecked(target.module)) return {};
  const mismatches = fitting.map((overload) => mismatchOf(cx, module, args, overload, access));
  if (!mismatches.every((one) => one !== undefined)) return { target };
  const [actual, expected] = mismatches[0];
  const { parent, module: home } = target;
  const mayHaveOverloads =
    home.semantics.namesakesOverload &&
    (home.facts.errorLines.length > 0 || (!constructs && parent!.isType && hierarchyOf(cx, parent!).hidesMembers));
  const detail = `passes ${nameOfSort(actual)} where it takes ${nameOfSort(expected)}`;
  // The types of operators and casts are inferred loosely, which matters where the caller was mended.
  const isLoose = typeof actual === 'string' || actual.module.isLibrary || !module.semantics.nominalTypes;
  return { target, fault: { cause: 'arguments', detail, isUnsure: mayHaveOverloads, isLoose } };
}
