import { KIND, partsIn, type ExprId } from '@crg/core';
import type { Context } from '../context.js';
import { denote } from '../evaluate/expressions.js';
import type { Denotation, Value } from '../evaluate/values.js';
import type { Entity, Module } from '../module.js';

const isSelf = (value: Value): boolean => value.kind === 'instance' && !!value.isSelf;

/** Whether a use is a bare name, and no literal's key. */
function isFoundByName(cx: Context, module: Module, id: ExprId, field: Entity): boolean {
  const expression = module.facts.expressions[id];
  if (expression[KIND] === 'first') return partsIn(expression).some((part) => isFoundByName(cx, module, part, field));
  const named = expression[KIND] === 'name' ? denote(cx, module, id, 'value') : undefined;
  return named?.kind === 'reference' && named.members[0].entity === field;
}

/**
 * The type that holds a constant or an enum's member which was imported by itself. Such a field is no node, so only an
 * edge to its type lets a change to it reach its users.
 */
export function holderOfImported(cx: Context, module: Module, id: ExprId, used: Denotation): Entity | undefined {
  if (used?.kind !== 'reference' || !used.receiver) return undefined;
  const field = used.members[0].entity;
  if (field.kind !== 'variable' || field.symbol) return undefined;
  // The class of a singleton has no name.
  const isShared = used.access === 'class' || (!field.parent!.name && !isSelf(used.receiver));
  return isShared && isFoundByName(cx, module, id, field) ? field.parent : undefined;
}
