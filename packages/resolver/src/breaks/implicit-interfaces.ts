import { argumentsIn, Flag, KIND, partsIn, siteExpression, siteRole, valueIn, type ExprId, type Site } from '@crg/core';
import type { Context } from '../context.js';
import { matchArguments } from '../evaluate/arguments.js';
import { targetsOf } from '../evaluate/calls.js';
import { argumentType, explicitParameters } from '../evaluate/declarations.js';
import { evaluate } from '../evaluate/expressions.js';
import { lineageOf } from '../evaluate/hierarchy.js';
import { allMemberNames, methodsNamed } from '../evaluate/methods.js';
import { parametersFor } from '../evaluate/overloads.js';
import type { Instance, Maybe } from '../evaluate/values.js';
import type { Entity, Module } from '../module.js';
import { resultCountOf } from './results.js';
import type { Verdict } from './verdicts.js';

/** Go's types that have two names. */
const SYNONYM = /^(byte|rune|any)$/;

/** The first method of an interface that a type lacks, in a language where having them all is enough. */
function methodLacking(cx: Context, actual: Instance, expected: Instance): string | undefined {
  const typeNameOf = (parameter: Entity): string | undefined => {
    const type = argumentType(cx, parameter, undefined);
    return type?.kind === 'instance' && !SYNONYM.test(type.type.name) ? type.type.name : undefined;
  };
  const differ = (ours: readonly Entity[], theirs: readonly Entity[]): boolean =>
    ours.length !== theirs.length ||
    ours.some((one, i) => new Set([typeNameOf(one), typeNameOf(theirs[i])].filter(Boolean)).size > 1);
  // The library gives results loosely, and the parameters only of its interfaces.
  const agree = (given: Entity, required: Entity): boolean =>
    given.module.isLibrary ||
    (!differ(explicitParameters(given), explicitParameters(required)) &&
      (required.module.isLibrary || resultCountOf(given) === resultCountOf(required)));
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
