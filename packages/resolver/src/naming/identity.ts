import { isVariable } from '../evaluate/namesakes.js';
import type { Entity } from '../module.js';

/** Stands for the declarations of one name in one scope, overloads included, in any parse of their file. */
export type Identity = string;

/** Some languages let a method and a field share a name. */
export const sortOf = (entity: Entity): string =>
  !entity.module.semantics.separateMethods ? '' : isVariable(entity) ? 'variable' : entity.isType ? 'type' : 'code';

function scopeName(scope: Entity): string {
  const { parent, kind, name } = scope;
  if (!parent) return scope.module.path;
  const twins =
    name && kind !== 'function' ? [] : parent.children.filter((one) => one.kind === kind && one.name === name);
  return `${scopeName(parent)}\0${name || kind}${twins.indexOf(scope)}`;
}

export const identityOf = (entity: Entity): Identity => `${scopeName(entity.parent!)}\0${sortOf(entity)}`;

export const isMember = ({ parent }: Entity): boolean => !!parent && (parent.isType || parent.kind === 'extension');

/** For a local variable or a parameter, the innermost symbol around it. */
export function homeOfLocal({ parent }: Entity): Entity | undefined {
  if (parent?.kind !== 'function' && parent?.kind !== 'block') return undefined;
  let home = parent;
  while (home.parent && !home.symbol) home = home.parent;
  return home;
}

/** What is joined to `start` by groups that overlap. */
export function familyOf(start: Iterable<Identity>, groups: readonly (readonly Identity[])[]): Set<Identity> {
  const family = new Set(start);
  for (let size = -1; size < family.size;) {
    size = family.size;
    for (const group of groups) if (group.some((one) => family.has(one))) for (const one of group) family.add(one);
  }
  return family;
}
