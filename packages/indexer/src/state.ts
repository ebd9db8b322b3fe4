import { compareText, type Offer, type Project } from '@crg/core';
import { Linker } from '@crg/linker';
import { createResolver } from '@crg/resolver';
import { decoding } from './damage.js';
import type { FileRecord } from './file-record.js';
import { StoredGraph } from './graph/stored-graph.js';
import { IndexedWorld } from './indexed-world.js';
import { layoutOf } from './links/layout.js';
import type { LinkRecord } from './links/link-record.js';
import { offersOf } from './links/stored-wires.js';
import type { IndexRules } from './snapshot.js';
import type { Source } from './source/source.js';
import type { Workspace } from './workspace.js';

/** Keys of the store's values. */
export const GENERATION = 'generation';
export const TEST_RULES = 'test-rules';

/** After more files than this, little of what was read is left. */
const MAX_CARRIED_REWRITES = 200;

export const testRulesOf = ({ testGlobs, productionGlobs }: IndexRules): string =>
  JSON.stringify([testGlobs, productionGlobs]);

/** One generation of the store. It changes whenever the graph may have. */
export class State {
  readonly world: IndexedWorld;
  private lazyGraph?: StoredGraph;
  private lazyLinker?: Linker;
  private lazyProject?: Project;
  private lazyLookups?: Map<number, Int32Array>;

  constructor(
    private readonly workspace: Workspace,
    readonly generation: string | undefined,
    records: FileRecord[],
    /** In path order. */
    readonly links: readonly LinkRecord[],
    like?: IndexedWorld,
  ) {
    let paths: Map<number, string> | undefined;
    this.world = new IndexedWorld(
      records,
      workspace.contents,
      workspace.languages,
      (key) => {
        paths ??= new Map(records.map(({ id, path }) => [id, path]));
        return workspace.store.providers(key).flatMap((file) => paths!.get(file) ?? []);
      },
      like,
    );
  }

  /** The state that the open transaction sees: `known`, if that is still current. */
  static current(workspace: Workspace, known?: State): State {
    const generation = workspace.store.value(GENERATION);
    if (known && known.generation === generation) return known;
    const all = decoding('records', () => workspace.store.fileRecords() as (FileRecord | LinkRecord)[]);
    const links = all.filter((record) => 'isLinks' in record).sort((a, b) => compareText(a.path, b.path));
    return new State(
      workspace,
      generation,
      all.filter((record): record is FileRecord => !('isLinks' in record)),
      links,
    );
  }

  /**
   * Keeps what the state before has read, where it still holds. Call it once the files with these ids have been
   * written.
   */
  succeed(old: State, rewritten: readonly number[], lookups: ReadonlyMap<number, Int32Array>): this {
    if (this.generation === old.generation) this.lazyGraph = old.lazyGraph;
    else if (old.lazyGraph && rewritten.length <= MAX_CARRIED_REWRITES) this.graph.succeed(old.lazyGraph, rewritten);
    this.lazyLookups = old.lazyLookups;
    for (const file of rewritten) this.lazyLookups?.set(file, lookups.get(file) ?? new Int32Array());
    return this;
  }

  /** The look-ups of each resolved file, by its id. */
  get lookups(): ReadonlyMap<number, Int32Array> {
    if (this.lazyLookups) return this.lazyLookups;
    const byFile = new Map<number, Int32Array>();
    this.workspace.store.forEachFile('lookups', (file, lookups) => byFile.set(file, lookups));
    return (this.lazyLookups = byFile);
  }

  /** The highest id of a file. */
  get lastId(): number {
    return [...this.world.records, ...this.links].reduce((highest, { id }) => Math.max(highest, id), 0);
  }

  linkerFor(source: Source): Linker {
    const { records, files } = this.world;
    const offers = (): Offer[] => records.flatMap((record) => offersOf(this.workspace.store, record));
    return (this.lazyLinker ??= new Linker(offers(), layoutOf(source, files)));
  }

  get graph(): StoredGraph {
    const { workspace, world, links } = this;
    return (this.lazyGraph ??= new StoredGraph(workspace.store, world.records, links, (path) =>
      world.languageOf(path),
    ));
  }
  get project(): Project {
    return (this.lazyProject ??= createResolver(this.world).project);
  }
}
