import { calleeIn, declarationIn, Flag, KIND, objectIn, partsIn, typeArgumentsIn, type ExprId } from '@crg/core';
import type { Context } from '../context.js';
import { entitiesIn } from '../edges/uses.js';
import { targetsOf } from '../evaluate/calls.js';
import { resultOf } from '../evaluate/declarations.js';
import { denote, evaluate } from '../evaluate/expressions.js';
import { mayBeGeneric, optionsOf } from '../evaluate/values.js';
import type { Entity, Module } from '../module.js';
import { spellType } from './sorts.js';

const MAX_STEPS = 8;

/**
 * Whether a value's type is written down for it, or for what it was taken from. Otherwise it rests on type arguments or
 * a context, which are inferred roughly. `withArguments` asks the same of the type's own arguments.
 */
export function isDeclared(cx: Context, module: Module, id: ExprId, withArguments: boolean, steps = 0): boolean {
  const expression = module.facts.expressions[id];
  const follows = (part: ExprId = 0, home = module): boolean =>
    steps < MAX_STEPS && isDeclared(cx, home, part, withArguments, steps + 1);
  const isTyped = ({ module: home, declaration: { type, value }, kind }: Entity): boolean => {
    if (!type) return kind !== 'parameter' && follows(value, home);
    const written = evaluate(cx, home, type);
    return withArguments ? !mayBeGeneric(written) : optionsOf(written).every((option) => option.kind !== 'generic');
  };
  const areTyped = (entities: readonly Entity[]): boolean =>
    entities.length > 0 &&
    entities.every((one) => one.isType || (one.kind === 'function' && !one.has(Flag.Getter)) || isTyped(one));
  switch (expression[KIND]) {
    case 'member': {
      const isOfInstance = evaluate(cx, module, objectIn(expression))?.kind === 'instance';
      return isOfInstance && follows(objectIn(expression)) && areTyped(entitiesIn(denote(cx, module, id, 'value')));
    }
    case 'name':
      return areTyped(entitiesIn(denote(cx, module, id, 'value')));
    case 'declared':
      return areTyped([module.entity(declarationIn(expression))]);
    case 'call':
    case 'new': {
      const [target, other] = targetsOf(cx, module, id);
      const callee = module.facts.expressions[calleeIn(expression)];
      // Of a union's types, the library may describe the method for only one.
      const isOfUnion = callee[KIND] === 'member' && evaluate(cx, module, objectIn(callee))?.kind === 'union';
      if (!target || other || isOfUnion) return false;
      if (target.constructs) return !withArguments;
      const signatures = target.overloads.map(({ entity }) => entity);
      const results = signatures.map((entity) => spellType(resultOf(cx, entity))?.replace(/<.*>/, ''));
      return new Set(results).size === 1 && signatures.every(isTyped);
    }
    case 'union':
      return partsIn(expression).every((part) => follows(part));
    case 'first':
      return follows(partsIn(expression).find((part) => evaluate(cx, module, part)));
    case 'builtin':
      return !withArguments || (typeArgumentsIn(expression) ?? []).every((part) => follows(part));
    case 'this':
      // A literal's method may be called on anything.
      return optionsOf(evaluate(cx, module, id)).every(
        (self) => self.kind !== 'instance' || self.type.kind !== 'object',
      );
    default:
      return expression[KIND] === 'instance';
  }
}
