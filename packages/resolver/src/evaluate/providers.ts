import { compareText, flatMap } from '@crg/core';
import type { Context } from '../context.js';
import { providerKey } from '../lookups/keys.js';
import { NONE, type Entity, type Module } from '../module.js';

const DEPUTY_KINDS = ['class', 'interface'] as const;

/** The order in which the first of a type's declarations is chosen. */
export const inFileOrder = (entities: readonly Entity[]): Entity[] =>
  entities.toSorted((a, b) => compareText(a.module.path, b.module.path) || a.id - b.id);

/** What `find` gives in the files that provide a key. Of a type's deputies, only the first of each kind can count. */
export function providedWithDeputies(cx: Context, key: string, find: (module: Module) => readonly Entity[]): Entity[] {
  const firstOf = (kind: Entity['kind']): readonly Entity[] => {
    for (const path of cx.providerPaths(providerKey.deputy(key, kind))) {
      const module = cx.module(path);
      const found = module ? find(module) : NONE;
      if (found.some((one) => one.kind === kind)) return found;
    }
    return NONE;
  };
  return inFileOrder([...new Set([...flatMap(cx.providers(key), find), ...flatMap(DEPUTY_KINDS, firstOf)])]);
}
