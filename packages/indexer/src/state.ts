import type { Project } from '@crg/core';
import { createResolver } from '@crg/resolver';
import { decoding } from './damage.js';
import type { FileRecord } from './file-record.js';
import { StoredGraph } from './graph/stored-graph.js';
import { IndexedWorld } from './indexed-world.js';
import type { IndexRules } from './snapshot.js';
import type { Workspace } from './workspace.js';

/** Keys of the store's values. */
export const GENERATION = 'generation';
export const TEST_RULES = 'test-rules';

export const testRulesOf = ({ testGlobs, productionGlobs }: IndexRules): string => JSON.stringify([testGlobs, productionGlobs]);

/** One generation of the store. It changes whenever the graph may have. */
export class State {
  readonly world: IndexedWorld;
  private lazyGraph?: StoredGraph;
  private lazyProject?: Project;

  constructor(private readonly workspace: Workspace, readonly generation: string | undefined, records: FileRecord[], same?: State) {
    let paths: Map<number, string> | undefined;
    this.lazyGraph = same?.lazyGraph;
    this.world = new IndexedWorld(records, workspace.contents, workspace.languages, (key) => {
      paths ??= new Map(records.map(({ id, path }) => [id, path]));
      return workspace.store.providers(key).flatMap((file) => paths!.get(file) ?? []);
    });
  }

  /** The state that the open transaction sees: `known`, if that is still current. */
  static current(workspace: Workspace, known?: State): State {
    const generation = workspace.store.value(GENERATION);
    if (known && known.generation === generation) return known;
    return new State(workspace, generation, decoding('records', () => workspace.store.fileRecords() as FileRecord[]));
  }

  get graph(): StoredGraph { return this.lazyGraph ??= new StoredGraph(this.workspace.store, this.world.records); }
  get project(): Project { return this.lazyProject ??= createResolver(this.world).project; }
}
