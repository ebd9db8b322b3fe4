import type { FileFacts } from '@crg/core';
import { spell } from '../breaks/spelling.js';
import { Module } from '../module.js';
import type { World } from '../world.js';

/** A line for each declaration outside a function's body, with all of it that decides what outside code can use. */
function outlineOf(world: World, path: string): Set<string> {
  const facts: FileFacts | undefined = world.sources.has(path) ? world.factsOf(path) : undefined;
  const outline = new Set<string>();
  if (!facts) return outline;
  const module = new Module(path, world.languageOf(path)!, facts);
  const owners: (string | undefined)[] = [];
  facts.declarations.forEach((one, id) => {
    const owner = id ? owners[one.parent] : '';
    if (owner === undefined) return;
    const { kind, name, flags, symbol, value, wildcardNames = [], reexports = [], wildcards = [] } = one;
    if (kind !== 'function' && kind !== 'block') owners[id] = `${owner}.${name}`;
    const hash = symbol ? facts.symbols[symbol][kind === 'function' ? 'signatureHash' : 'tokenHash'] : '';
    outline.add(
      `${owner}.${name} ${kind} ${flags} ${one.package} ${hash} ${kind === 'function' ? '' : spell(module, value)}`,
    );
    for (const passedOn of [...wildcardNames, ...[...reexports, ...wildcards].map((source) => spell(module, source))])
      outline.add(`${owner}.${name} passes on ${passedOn}`);
  });
  return outline;
}

/** Whether a source file only gained declarations and had bodies edited, which costs no comparison of APIs. */
export function onlyGained(base: World, head: World, path: string): boolean {
  const [before, after] = [base, head].map((world) => outlineOf(world, path));
  const constructors = (world: World): number =>
    world.factsOf(path)?.symbols.filter(({ traits }) => traits?.includes('constructor')).length ?? 0;
  return [...before].every((line) => after.has(line)) && constructors(base) === constructors(head);
}
