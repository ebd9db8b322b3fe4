import type { FileFacts, Language } from '@crg/core';
import type { BrokenUse, Resolver, World } from './world.js';

export { FactsBuilder, type SymbolDraft } from './facts/facts-builder.js';
export type { Lexicon } from './facts/token-hashes.js';
export type { BrokenUse, Resolver, World } from './world.js';

const pending = (): never => {
  throw new Error('The resolver is not written yet.');
};
/** The keys under which other files find this one without naming its path. */
export const providedKeys: (language: Language, facts: FileFacts) => string[] = () => [];
export const createResolver: (world: World) => Resolver = pending;
/** The look-ups whose answers may differ, given every source and config path that was added, removed or edited. */
export const changedLookups: (before: World, after: World, paths: Iterable<string>) => Set<number> = pending;
/** The broken uses in these files of the head. `renames` maps a head path to its path at the base. */
export const findBreaks: (base: World, head: World, paths: Iterable<string>, renames?: ReadonlyMap<string, string>) => BrokenUse[] = pending;
