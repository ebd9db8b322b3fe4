import fs from 'node:fs';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { isLibraryPath, type Store } from '@crg/core';
import { compare, type Head } from './comparison.js';
import { Contents } from './contents.js';
import { Git } from './git/git.js';
import { readTree, type TreeEntry } from './git/objects.js';
import { testOverrideOf } from './graph/node-rows.js';
import { Languages } from './languages.js';
import { hasSameFiles } from './links/relink.js';
import { needsOf } from './links/stored-wires.js';
import { straysFor } from './links/strays.js';
import { FileParser } from './parse/parse-task.js';
import { refresh } from './refresh.js';
import type { Comparison, Index, IndexOptions, RefreshOptions, Snapshot, Work } from './snapshot.js';
import { suspectsSince, type Suspects } from './source/differences.js';
import { Disk } from './source/disk.js';
import { exclusionOf, treeSource, workingSource, type Source } from './source/source.js';
import { filesThatLookedUp } from './resolution.js';
import { State, TEST_RULES, testRulesOf } from './state.js';
import { StoreKeeper } from './store-keeper.js';
import { isUpToDate, survey } from './survey.js';
import type { Workspace } from './workspace.js';

type Base = [tree: Map<string, TreeEntry>, suspects: Suspects];
type Reading = RefreshOptions & { source: Source; baseOf(id: string): Promise<Base> };
type Use<T> = (snapshot: Snapshot, work: Work) => Promise<T>;

const LOCK_POLL_MS = 25;

/** Waits until all have ended, so that no work outlives a read. Fails like the first in the list that failed. */
async function allFinished(tasks: readonly (Promise<unknown> | undefined)[]): Promise<void> {
  for (const outcome of await Promise.allSettled(tasks)) if (outcome.status === 'rejected') throw outcome.reason;
}

class RepositoryIndex implements Index {
  private readonly git: Git;
  private readonly languages: Languages;
  private readonly keeper: StoreKeeper;
  private readonly parser = new FileParser();
  private readonly heads = new WeakMap<
    Snapshot,
    Head & Pick<Reading, 'baseOf'> & { comparisons: Map<string, Promise<Comparison>> }
  >();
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
    const reading = this.lastRead.then(() => this.readNow(options, use));
    this.lastRead = Promise.allSettled([reading]);
    await allFinished([reading, options.base]);
    return reading;
  }

  private async readNow<T>(options: RefreshOptions, use: Use<T>): Promise<T> {
    options.signal?.throwIfAborted();
    if (options.rebuild) this.keeper.discard();
    // git works while the store opens.
    const disk = new Disk(this.git.cwd);
    const source = this.sourceOf(options, disk);
    const bases = new Map<string, Promise<Base>>();
    const baseOf = (id: string): Promise<Base> => bases.get(id) ?? bases.set(id, this.readBase(id, options)).get(id)!;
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
    const head = this.heads.get(snapshot);
    if (!head) throw new Error('A snapshot can be compared only while it is being read.');
    if (!head.comparisons.has(base)) {
      const comparison = head
        .baseOf(base)
        .then(([tree, suspects]) =>
          compare(this.workspace!, head, treeSource(this.git, tree, head.source.isExcluded), suspects),
        );
      head.comparisons.set(base, comparison);
    }
    return head.comparisons.get(base)!;
  }

  async close(): Promise<void> {
    await this.lastRead;
    this.keeper.close();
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

  private async readFrom<T>(workspace: Workspace, options: Reading, use: Use<T>): Promise<T> {
    const { store, contents } = workspace;
    let snapshot: Snapshot | undefined;
    try {
      const { source, baseOf, rules } = options;
      const work = await this.beginFreshRead(workspace, options);
      const kept = new Map<string, string>();
      snapshot = snapshotOf(this.state!, source, store, kept);
      this.heads.set(snapshot, {
        state: this.state!,
        source,
        baseOf,
        overrideOf: testOverrideOf(rules),
        comparisons: new Map(),
      });
      const result = await use(snapshot, work);
      store.commit();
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
      if (snapshot) this.heads.delete(snapshot);
      if (contents.isOverBudget) contents.forgetDecoded();
    }
  }

  /** Leaves a read transaction open on a state that equals the source. */
  private async beginFreshRead(workspace: Workspace, options: Reading): Promise<Work> {
    const { store, languages } = workspace;
    const total: Work = { parsed: 0, resolved: 0 };
    const { source } = options;
    for (;;) {
      store.beginRead();
      const seen = (this.state = State.current(workspace, this.state));
      const found = survey(source, seen.world.files, languages);
      const hasSameRules = store.value(TEST_RULES) === testRulesOf(options.rules);
      if (isUpToDate(found) && hasSameRules && hasSameFiles(store, seen, source)) return total;
      store.commit();

      // Whoever holds the lock may be doing the same work. A killed process loses it, so there is no need for a time
      // limit.
      while (!store.tryBeginWrite()) await sleep(LOCK_POLL_MS, undefined, { signal: options.signal });
      const locked = State.current(workspace, seen);
      const todo = locked === seen ? found : survey(source, locked.world.files, languages);
      // The old state reads the store as it is being written, so it must not outlive a refresh that fails.
      this.state = undefined;
      const { state, work } = await refresh(workspace, locked, source, todo, options).finally(() =>
        workspace.contents.forgetFresh(),
      );
      store.commit();
      total.parsed += work.parsed;
      total.resolved += work.resolved;

      store.beginRead();
      this.state = State.current(workspace, state);
      if (this.state === state) return total;
      // Another process wrote between the two transactions, perhaps for another head.
      store.commit();
    }
  }
}

const snapshotOf = (state: State, source: Source, store: Store, kept: Map<string, string>): Snapshot => ({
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
  textOf: (path) => source.textOf(path),
  keep: (key, value) => void kept.set(key, value),
});

/** Nothing is read or written until the first `read`. */
export const openIndex = (options: IndexOptions): Index => new RepositoryIndex(options);
