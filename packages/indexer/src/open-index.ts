import fs from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { isLibraryPath, type Store } from '@crg/core';
import { compare } from './comparison.js';
import { Contents } from './contents.js';
import { beginFreshRead } from './fresh-read.js';
import { Git } from './git/git.js';
import { readTree, type TreeEntry } from './git/objects.js';
import { testOverrideOf } from './graph/node-rows.js';
import { snapshotOf, Texts } from './head-view.js';
import type { IndexedWorld } from './indexed-world.js';
import { Languages } from './languages.js';
import { memoryOf } from './memory.js';
import { FileParser } from './parse/parse-task.js';
import { foresee } from './refresh.js';
import type {
  Comparison,
  FileChange,
  Index,
  IndexOptions,
  Keeping,
  RefreshOptions,
  Snapshot,
  Work,
} from './snapshot.js';
import { differences, suspectsSince, type Suspects } from './source/differences.js';
import { Disk } from './source/disk.js';
import { exclusionOf, treeSource, workingSource, type Source } from './source/source.js';
import { State } from './state.js';
import { StoreKeeper } from './store-keeper.js';
import type { Workspace } from './workspace.js';

type Base = [tree: Map<string, TreeEntry>, suspects: Suspects];
type Reading = RefreshOptions & { source: Source; baseOf(id: string): Promise<Base> };
type Changes = (base: string) => Promise<{ before: Source; changes: FileChange[] }>;
type Use<T> = (snapshot: Snapshot, work: Work) => Promise<T>;

/**
 * The store's value that is set while the last question was about a commit. The first such question only visits its
 * commit, so the working tree's next question finds the index as it left it. A second in a row moves the index.
 */
const AWAY = 'away';

function onceEach<T>(make: (id: string) => T): (id: string) => T {
  const made = new Map<string, T>();
  return (id) => made.get(id) ?? made.set(id, make(id)).get(id)!;
}

/** Waits until all have ended, so that no work outlives a read. Fails like the first in the list that failed. */
async function allFinished(tasks: readonly (Promise<unknown> | undefined)[]): Promise<void> {
  for (const outcome of await Promise.allSettled(tasks)) if (outcome.status === 'rejected') throw outcome.reason;
}

/** All that an answer follows from, but for the texts that are not indexed. */
async function occasionOf(
  { subject, base: chooseBase }: Keeping,
  { commit, rules, source }: Reading,
  { records }: IndexedWorld,
  changes: Changes,
): Promise<unknown> {
  const base = await chooseBase();
  const files = (): string[] => records.map(({ content, skipped = '' }) => content + skipped);
  return [commit ?? [files(), source.paths, (await changes(base)).changes], base, rules, await subject];
}

class RepositoryIndex implements Index {
  private readonly git: Git;
  private readonly languages: Languages;
  private readonly keeper: StoreKeeper;
  private readonly parser = new FileParser();
  private readonly comparers = new WeakMap<Snapshot, (base: string) => Promise<Comparison>>();
  private workspace?: Workspace;
  private state?: State;
  private lastTree?: { id: string; entries: Map<string, TreeEntry> };
  /** A store has one transaction at a time, so reads take turns. */
  private lastRead: Promise<unknown> = Promise.resolve();

  constructor(private readonly options: IndexOptions) {
    this.git = new Git(fs.realpathSync.native(options.root));
    this.languages = new Languages(options.languages, options.frameworks);
    this.keeper = new StoreKeeper(options, this.git.cwd);
  }

  async read<T>(options: RefreshOptions, use: Use<T>): Promise<T> {
    const reading = this.inTurn(() => this.readNow(options, use));
    await allFinished([reading, options.base]);
    return reading;
  }

  private async readNow<T>(options: RefreshOptions, use: Use<T>): Promise<T> {
    options.signal?.throwIfAborted();
    if (options.rebuild) this.keeper.discard();
    // git works while the store opens.
    const disk = new Disk(this.git.cwd);
    const source = this.sourceOf(options, disk);
    const baseOf = onceEach((id) => this.readBase(id, options));
    const base = options.base?.then(baseOf);
    const comparing =
      options.base && Promise.all([options.base, options.commit ?? this.git.prepare()]).then(() => nextTurn());
    const result = this.keeper.using(async (store) => {
      const workspace = this.workspaceOf(store);
      // Once the base is known git starts to compare with it, which the next step would hold up.
      await Promise.race([comparing, source]);
      if (!options.commit) this.stampKnownFiles(workspace, disk);
      return this.readFrom(workspace, { ...options, source: await source, baseOf }, use);
    });
    await allFinished([source, result, base, comparing]);
    return result;
  }

  compare(snapshot: Snapshot, base: string): Promise<Comparison> {
    const comparer = this.comparers.get(snapshot);
    if (!comparer) throw new Error('A snapshot can be compared only while it is being read.');
    return comparer(base);
  }

  async close(): Promise<void> {
    await this.lastRead;
    this.keeper.close();
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const reading = this.lastRead.then(work);
    this.lastRead = Promise.allSettled([reading]);
    return reading;
  }

  private workspaceOf(store: Store): Workspace {
    if (this.workspace?.store === store) return this.workspace;
    this.state = undefined;
    const { options, git, languages, parser } = this;
    return (this.workspace = { options, git, languages, parser, store, contents: new Contents(store) });
  }

  private async treeOf(id: string): Promise<Map<string, TreeEntry>> {
    const tree = this.lastTree?.id === id ? this.lastTree : { id, entries: await readTree(this.git, id) };
    return (this.lastTree = tree).entries;
  }

  private readBase(id: string, { commit }: RefreshOptions): Promise<Base> {
    return Promise.all([this.treeOf(id), commit ? new Map() : suspectsSince(this.git, id)]);
  }

  private async sourceOf({ commit, rules }: RefreshOptions, disk: Disk): Promise<Source> {
    const isExcluded = exclusionOf(rules.ignore);
    return commit
      ? treeSource(this.git, await this.treeOf(commit), isExcluded)
      : workingSource(this.git, disk, isExcluded);
  }

  /** Most of the files that git is listing are known already, and are looked at meanwhile. */
  private stampKnownFiles(workspace: Workspace, disk: Disk): void {
    workspace.store.beginRead();
    try {
      this.state = State.current(workspace, this.state);
      workspace.store.commit();
    } catch (error) {
      workspace.store.rollback();
      throw error;
    }
    for (const { path } of this.state.world.records) if (!isLibraryPath(path)) disk.stampOf(path);
  }

  /** What differs between each base and a head whose indexed files are those of `world`. */
  private changesIn(workspace: Workspace, { source, baseOf }: Reading, world: IndexedWorld): Changes {
    return onceEach(async (base) => {
      const [tree, suspects] = await baseOf(base);
      const before = treeSource(this.git, tree, source.isExcluded);
      return { before, changes: await differences(workspace, before, source, world.files, suspects) };
    });
  }

  /** The answer that was kept for a head at which the index is not. Call it in a read transaction. */
  private async recallAhead<T>(workspace: Workspace, options: Reading): Promise<T | undefined> {
    const { keeping, commit, source } = options;
    if (!keeping) return undefined;
    const state = (this.state = State.current(workspace, this.state));
    const world = commit ? state.world : await foresee(workspace, state, source);
    if (!world) return undefined;
    const occasion = await occasionOf(keeping, options, world, this.changesIn(workspace, options, world));
    return memoryOf(workspace.store, occasion, new Texts(world, source)).recall<T>();
  }

  private async readFrom<T>(workspace: Workspace, options: Reading, use: Use<T>): Promise<T> {
    const { store, contents } = workspace;
    const { source, rules, commit, keeping } = options;
    let snapshot: Snapshot | undefined;
    try {
      store.beginRead();
      const wasAway = Boolean(store.value(AWAY));
      const recalledAhead = await this.recallAhead<T>(workspace, options);
      store.commit();
      if (recalledAhead) return recalledAhead;
      const known = this.state;
      // The old state reads the store as it is being written, so it must not outlive a refresh that fails.
      this.state = undefined;
      const mayVisit = commit !== undefined && !wasAway;
      const { state, work, isVisit } = await beginFreshRead(workspace, source, { ...options, known, mayVisit });
      if (!isVisit) this.state = state;
      const kept = new Map(wasAway === (commit !== undefined) ? [] : [[AWAY, commit ?? '']]);
      const texts = new Texts(state.world, source);
      snapshot = snapshotOf(state, source, store, texts, kept);
      const changes = this.changesIn(workspace, options, state.world);
      const head = { state, source, overrideOf: testOverrideOf(rules), textOf: snapshot.textOf };
      this.comparers.set(
        snapshot,
        onceEach(async (base) => compare(workspace, head, await changes(base))),
      );
      const memory = keeping && memoryOf(store, await occasionOf(keeping, options, state.world, changes), texts);
      const recalled = memory?.recall<T>();
      const result = recalled ?? (await use(snapshot, work));
      if (memory && !recalled && keeping.isLasting()) for (const entry of memory.entriesFor(result)) kept.set(...entry);
      if (isVisit) store.rollback();
      else store.commit();
      if ((contents.holdsUnsaved || kept.size > 0) && store.tryBeginWrite()) {
        for (const [key, value] of kept) store.setValue(key, value);
        contents.saveHeld();
        contents.trimSpares();
        store.commit();
      }
      return result;
    } catch (error) {
      store.rollback();
      throw error;
    } finally {
      if (snapshot) this.comparers.delete(snapshot);
      if (contents.isOverBudget) contents.forgetDecoded();
    }
  }
}

/** Nothing is read or written until the first `read`. */
export const openIndex = (options: IndexOptions): Index => new RepositoryIndex(options);
