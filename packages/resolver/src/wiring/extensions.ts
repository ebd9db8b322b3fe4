import { calleeIn, extensionIn, KIND, type WrittenCall } from '@crg/core';
import type { Module } from '../module.js';
import type { Frame, Interpreter } from './interpreter.js';
import type { Thing } from './thing.js';

/** The repository's extension function that a call on an outside value means, where no framework knows the member. */
export function extensionCalled(
  run: Interpreter,
  module: Module,
  { expression }: WrittenCall,
  member: Thing,
  frame: Frame,
): { callee: Thing; leading: readonly Thing[] } | undefined {
  const { expressions } = module.facts;
  const call = expressions[expression ?? 0];
  const written = call[KIND] === 'call' ? expressions[calleeIn(call)] : undefined;
  const receiver = member.facets.step?.receiver;
  if (written?.[KIND] !== 'extended' || !receiver || run.book.find('calls', member.origins).length > 0)
    return undefined;
  const { shape } = run.expression(module, extensionIn(written), frame, 'callee');
  if (shape.kind !== 'function') return undefined;
  const { module: home, declaration, id } = shape.entity;
  // A static method that is also declared as an extension takes the receiver as its first argument.
  const body = declaration.symbol
    ? home.facts.declarations.findIndex(({ symbol }) => symbol === declaration.symbol)
    : id;
  return {
    callee: run.definitions.of(run.cx.touch(home.entity(body)), run.top),
    leading: body === id ? [] : [receiver],
  };
}
