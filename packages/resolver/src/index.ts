export { findBreaks } from './breaks/find-breaks.js';
export { FactsBuilder, type SymbolDraft } from './facts/facts-builder.js';
export type { Lexicon } from './facts/token-hashes.js';
export { changedLookups } from './lookups/changed-lookups.js';
export { providedKeys, providerLookups } from './lookups/keys.js';
export { createResolver } from './resolver.js';
export { nameAt, type BrokenUse, type Resolver, type World } from './world.js';
