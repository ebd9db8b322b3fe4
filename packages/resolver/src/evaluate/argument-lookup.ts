import { argumentsIn, calleeIn, KIND, nameIn, valueIn } from '@crg/core';
import type { Context } from '../context.js';
import type { Entity, Module } from '../module.js';
import type { Call } from './calls.js';
import { evaluate } from './expressions.js';
import { memberOfPackage } from './modules.js';
import { isFound, type Denotation } from './values.js';

const packageAround = (entity: Entity | undefined): string | undefined =>
  entity && (entity.declaration.package ?? packageAround(entity.parent));

/** C++ also looks for a function in the namespaces of its arguments' types. */
export function functionBesideArguments(cx: Context, module: Module, call: Call): Denotation {
  const callee = module.facts.expressions[calleeIn(call)];
  const { includeName, namesakesOverload } = module.semantics;
  if (!includeName || !namesakesOverload || callee[KIND] !== 'name') return undefined;
  for (const argument of argumentsIn(call)) {
    const given = evaluate(cx, module, valueIn(argument));
    const home = given?.kind === 'instance' && !given.type.module.isLibrary ? packageAround(given.type) : undefined;
    const found = home ? memberOfPackage(cx, module.language, home, nameIn(callee), 'callee', module) : undefined;
    if (isFound(found)) return found;
  }
  return undefined;
}
