import type { Store } from '@crg/core';
import type { IndexedWorld } from './indexed-world.js';
import { needsOf } from './links/stored-wires.js';
import { straysFor } from './links/strays.js';
import { digestOf, type LooseTexts } from './memory.js';
import { filesThatLookedUp } from './resolve/resolution.js';
import type { Snapshot } from './snapshot.js';
import type { Source } from './source/source.js';
import type { State } from './state.js';

/** Gives a head's texts, and notes those which neither a record nor a commit vouches for. */
export class Texts implements LooseTexts {
  readonly read = new Map<string, string>();

  constructor(
    private readonly world: IndexedWorld,
    private readonly source: Source,
  ) {}

  textOf(path: string): string | undefined {
    const text = this.source.textOf(path);
    if (this.source.disk && !this.world.files.get(path)?.content) this.read.set(path, digestOf([text]));
    return text;
  }

  digestAt(path: string): string {
    const text = this.textOf(path);
    return this.read.get(path) ?? digestOf([text]);
  }
}

export const snapshotOf = (
  state: State,
  source: Source,
  store: Store,
  texts: Texts,
  kept: Map<string, string>,
): Snapshot => ({
  get graph() {
    return state.graph;
  },
  get project() {
    return state.project;
  },
  store,
  world: state.world,
  skipped: state.world.records
    .filter((record) => record.skipped ?? record.unresolved)
    .map(({ path, skipped, unresolved }) => ({ path, reason: skipped ?? unresolved! })),
  get linker() {
    return state.linkerFor(source);
  },
  faults: state.world.records.flatMap(({ path, wires }) => (wires?.fault ? [{ path, reason: wires.fault }] : [])),
  needsOf: (path) => (state.world.files.has(path) ? needsOf(store, state.world.files.get(path)!) : []),
  filesThatLookedUp: (keys) => filesThatLookedUp(state, keys),
  paths: source.paths,
  straysFor: (path) => straysFor(store, state.world, () => state.linkerFor(source), path),
  textOf: (path) => texts.textOf(path),
  keep: (key, value) => void kept.set(key, value),
});
