import {
  calleeIn,
  KIND,
  memberNameIn,
  nameIn,
  objectIn,
  operandIn,
  ownMemberIn,
  partsIn,
  specifierIn,
  typeIn,
  type ExprId,
} from '@crg/core';
import type { Module } from '../module.js';

/** An expression as written, less its arguments: what pairs a use at the head with the same one at the base. */
export function spell(module: Module, id: ExprId = 0, depth = 0): string {
  const expression = module.facts.expressions[id];
  const inner = (part: ExprId): string => spell(module, part, depth + 1);
  if (depth > 8) return '…';
  switch (expression[KIND]) {
    case 'name':
    case 'injected':
    case 'package':
    case 'builtin':
      return nameIn(expression);
    case 'module':
      return specifierIn(expression);
    case 'member':
      return `${inner(objectIn(expression))}.${memberNameIn(expression)}`;
    case 'call':
    case 'new':
      return `${inner(calleeIn(expression))}()`;
    case 'instance':
      return inner(typeIn(expression));
    case 'extended':
      return inner(ownMemberIn(expression));
    case 'expected':
      return inner(operandIn(expression));
    case 'first':
    case 'tuple':
      return inner(partsIn(expression)[0]);
    default:
      return expression[KIND];
  }
}

/** The name with which an expression starts. */
export const firstNameOf = (module: Module, id: ExprId): string => spell(module, id).split(/[.(]/)[0];

/** The specifier of the module that an expression is, or is a member of. */
export function specifierOf(module: Module, id: ExprId): string | undefined {
  const expression = module.facts.expressions[id];
  if (expression[KIND] === 'member') return specifierOf(module, objectIn(expression));
  return expression[KIND] === 'module' ? specifierIn(expression) : undefined;
}
