import { KIND, memberNameIn, nameIn, type DeclarationKind, type Expression } from '@crg/core';
import type { Entity, Module } from '../module.js';
import type { World } from '../world.js';
import { moduleIn } from './changed-lookups.js';
import { byCodeOrWiring, lookupKey } from './keys.js';

const PASSES_ON = new Set<DeclarationKind>(['file', 'namespace', 'import', 'alias']);

/** By look-up key, the nodes that a file declares there. Nothing for a key under which it passes something on. */
function definitionsIn(module: Module): Map<number, string | undefined> {
  const definitions = new Map<number, string | undefined>();
  const visit = (scope: Entity): void => {
    for (const entity of scope.children) {
      const { key, kind, symbol } = entity;
      if (key === undefined) continue;
      const isOwn = symbol && !PASSES_ON.has(kind) && (definitions.get(key) ?? !definitions.has(key));
      definitions.set(key, isOwn ? `${definitions.get(key) ?? ''} ${symbol.localName}` : undefined);
      if (entity.isKeyedScope) visit(entity);
    }
  };
  visit(module.root);
  return definitions;
}

/** The look-ups in these files that find the same nodes in both worlds, or that only read how those are written. */
export function redefinedLookups(before: World, after: World, paths: readonly string[]): Set<number> {
  const keys = new Set<number>();
  for (const path of paths) {
    const [was, is] = [moduleIn(before, path), moduleIn(after, path)];
    if (!was || !is) continue;
    const now = definitionsIn(is);
    for (const [key, nodes] of definitionsIn(was)) if (nodes && nodes === now.get(key)) keys.add(key);
    keys.add(lookupKey('content', path));
  }
  return new Set(byCodeOrWiring(keys));
}

/** Those of `files` that spell the name of a symbol which `paths` have lost. */
export function spellersOfLost(
  before: World,
  after: World,
  paths: readonly string[],
  files: readonly string[],
): string[] {
  const lost = new Set<string>();
  for (const path of paths) {
    const kept = new Set(after.factsOf(path)?.symbols.map(({ localName }) => localName));
    for (const { name, localName } of before.factsOf(path)?.symbols ?? []) if (!kept.has(localName)) lost.add(name);
  }
  const isLost = (expression: Expression): boolean =>
    expression[KIND] === 'member'
      ? lost.has(memberNameIn(expression))
      : expression[KIND] === 'name' && lost.has(nameIn(expression));
  return lost.size > 0 ? files.filter((path) => before.factsOf(path)?.expressions.some(isLost)) : [];
}
