import {
  declarationIn,
  expectedResultIn,
  extensionIn,
  horizonIn,
  KIND,
  memberNameIn,
  nameIn,
  objectIn,
  operandIn,
  ownMemberIn,
  partsIn,
  positionIn,
  scopeIn,
  specifierIn,
  typeArgumentsIn,
  typeIn,
  type ExprId,
} from '@crg/core';
import type { Context } from '../context.js';
import { NONE, type Module } from '../module.js';
import { expectedArgument, resultOfCall } from './calls.js';
import { builtinInstance, instanceOf, receiverAround, superAround, valueOf, valueOfEntity } from './declarations.js';
import { denoteExtended } from './extensions.js';
import { memberOf } from './members.js';
import { moduleValue } from './modules.js';
import { lookUpInjected, lookUpName } from './scopes.js';
import {
  blurred,
  external,
  choiceOf,
  classOf,
  isFound,
  mapOptions,
  unionOf,
  type Denotation,
  type Maybe,
  type Meaning,
} from './values.js';

/** What is memoised about an expression. */
export const Aspect = { Value: 0, Type: 1, Callee: 2, Evaluated: 3, Targets: 4 } as const;

type Compute<T> = (cx: Context, module: Module, id: ExprId) => T;

export function memoExpression<T>(
  cx: Context,
  module: Module,
  id: ExprId,
  slot: number,
  compute: Compute<T>,
): T | undefined {
  return cx.recorder.memo(
    (module.expressionMemos[slot] ??= new Array(module.facts.expressions.length)),
    id,
    compute,
    cx,
    module,
  );
}

const lookUpValue: Compute<Denotation> = (cx, module, id) => lookUp(cx, module, id, 'value');
const lookUpType: Compute<Denotation> = (cx, module, id) => lookUp(cx, module, id, 'type');
const lookUpCallee: Compute<Denotation> = (cx, module, id) => lookUp(cx, module, id, 'callee');

/** What an expression names. Where it names no declaration, its value. */
export function denote(cx: Context, module: Module, id: ExprId, wanted: Meaning): Denotation {
  switch (module.facts.expressions[id][KIND]) {
    case 'name':
    case 'member':
    case 'extended':
    case 'union':
    case 'first':
      if (wanted === 'type' && module.semantics.separateTypes)
        return memoExpression(cx, module, id, Aspect.Type, lookUpType);
      if (wanted === 'callee' && module.semantics.separateMethods)
        return memoExpression(cx, module, id, Aspect.Callee, lookUpCallee);
      return memoExpression(cx, module, id, Aspect.Value, lookUpValue);
    case 'module':
    case 'injected':
      return memoExpression(cx, module, id, Aspect.Value, lookUpValue);
    default:
      return evaluate(cx, module, id);
  }
}

function lookUp(cx: Context, module: Module, id: ExprId, meaning: Meaning): Denotation {
  const expression = module.facts.expressions[id];
  switch (expression[KIND]) {
    case 'name':
      return lookUpName(cx, module, scopeIn(expression), nameIn(expression), horizonIn(expression), meaning);
    case 'member':
      return memberOf(
        cx,
        denote(cx, module, objectIn(expression), meaning === 'type' ? 'type' : 'value'),
        memberNameIn(expression),
        meaning,
        module,
      );
    case 'extended':
      return denoteExtended(
        cx,
        module,
        ownMemberIn(expression),
        extensionIn(expression),
        meaning === 'callee' ? meaning : 'value',
      );
    case 'module':
      return moduleValue(cx, module, specifierIn(expression));
    case 'injected':
      return lookUpInjected(cx, module.entity(scopeIn(expression)), nameIn(expression));
    case 'union':
      return choiceOf(partsIn(expression).map((option) => denote(cx, module, option, meaning)));
    case 'first': {
      let denotation: Denotation;
      for (const option of partsIn(expression)) if (isFound((denotation = denote(cx, module, option, meaning)))) break;
      return denotation;
    }
    default:
      return undefined;
  }
}

/** The value of an expression. */
export function evaluate(cx: Context, module: Module, id: ExprId | undefined): Maybe {
  return id ? memoExpression(cx, module, id, Aspect.Evaluated, compute) : undefined;
}

export function evaluateAll(cx: Context, module: Module, ids: readonly ExprId[] = NONE): Maybe[] {
  return ids.length > 0 ? ids.map((id) => evaluate(cx, module, id)) : NONE;
}

function compute(cx: Context, module: Module, id: ExprId): Maybe {
  const expression = module.facts.expressions[id];
  switch (expression[KIND]) {
    case 'unknown':
      return undefined;
    case 'name':
    case 'member':
    case 'extended':
    case 'module':
    case 'injected':
      return valueOf(cx, denote(cx, module, id, 'value'));
    case 'call':
    case 'new':
      return resultOfCall(cx, module, id);
    case 'expected':
      return expectedArgument(cx, module, operandIn(expression), positionIn(expression), expectedResultIn(expression));
    case 'this':
      return receiverAround(cx, module.entity(declarationIn(expression)));
    case 'super':
      return superAround(cx, module.entity(declarationIn(expression)));
    case 'declared':
      return valueOfEntity(cx, cx.touch(module.entity(declarationIn(expression))));
    case 'package':
      return { kind: 'module', target: { package: nameIn(expression) }, language: module.language };
    case 'instance': {
      const type = denote(cx, module, typeIn(expression), 'type');
      if (type?.kind === 'missing' && module.semantics.nominalTypes) return outsideInstance(module, typeIn(expression));
      return instanceOf(cx, type, evaluateAll(cx, module, typeArgumentsIn(expression)));
    }
    case 'builtin':
      return builtinInstance(
        cx,
        module.language,
        nameIn(expression),
        evaluateAll(cx, module, typeArgumentsIn(expression)),
      );
    case 'classOf':
      return classOf(evaluate(cx, module, operandIn(expression)));
    case 'union':
      return unionOf(evaluateAll(cx, module, partsIn(expression)));
    case 'intersection': {
      const options = evaluateAll(cx, module, partsIn(expression)).flatMap((part) => part ?? NONE);
      const known: Maybe = options.length > 1 ? { kind: 'intersection', options } : options[0];
      return options.length < partsIn(expression).length ? blurred(known, 'options') : known;
    }
    case 'first': {
      let value: Maybe;
      for (const option of partsIn(expression)) if ((value = evaluate(cx, module, option))) break;
      return value;
    }
    case 'tuple':
      return { kind: 'tuple', items: evaluateAll(cx, module, partsIn(expression)), language: module.language };
    case 'item':
      return mapOptions(evaluate(cx, module, operandIn(expression)), (tuple) =>
        tuple.kind === 'tuple'
          ? tuple.items.at(positionIn(expression))
          : valueOf(cx, memberOf(cx, tuple, `[${positionIn(expression)}]`, 'value', module)),
      );
  }
}

/** A type that no file declares comes from outside. Knowing that much tells overloads apart. */
function outsideInstance(module: Module, type: ExprId): Maybe {
  const written = module.facts.expressions[type];
  const name =
    written[KIND] === 'name' ? nameIn(written) : written[KIND] === 'member' ? memberNameIn(written) : undefined;
  return name === undefined ? undefined : external(name, true);
}
