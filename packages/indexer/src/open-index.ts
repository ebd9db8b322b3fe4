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
import { Languages } from './languages.js';
import { memoryOf, NO_TEXTS } from './memory.js';
import { FileParser } from './parse/parse-task.js';
import type { Comparison, Index, IndexOptions, Memory, Occasion, RefreshOptions, Snapshot, Work } from './snapshot.js';
import { differences, suspectsSince, type Suspects } from './source/differences.js';
import { Disk } from './source/disk.js';
import { exclusionOf, treeSource, workingSource, type Source } from './source/source.js';
import { State } from './state.js';
import { StoreKeeper } from './store-keeper.js';
import type { Workspace } from './workspace.js';

type Base = [tree: Map<string, TreeEntry>, suspects: Suspects];
type Reading = RefreshOptions & { source: Source; baseOf(id: string): Promise<Base> };
type Use<T> = (snapshot: Snapshot, work: Work) => Promise<T>;

/** What a snapshot gives for a base, while it is being read. */
interface OpenHead {
  compare(base: string): Promise<Comparison>;
  memory(base: string): Promise<Memory>;
}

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

class RepositoryIndex implements Index {
  private readonly git: Git;
  private readonly languages: Languages;
  private readonly keeper: StoreKeeper;
  private readonly parser = new FileParser();
  private readonly heads = new WeakMap<Snapshot, OpenHead>();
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
    return this.headOf(snapshot).compare(base);
  }

  memory(snapshot: Snapshot, base: string): Promise<Memory> {
    return this.headOf(snapshot).memory(base);
  }

  recall<Value>({ commit, base, rules }: Occasion, subject: unknown): Promise<Value | undefined> {
    return this.inTurn(() =>
      this.keeper.using(async (store) => {
        store.beginRead();
        try {
          return memoryOf(store, [commit, base, rules], NO_TEXTS, new Map()).recall<Value>(subject);
        } finally {
          store.rollback();
        }
      }),
    );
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

  private headOf(snapshot: Snapshot): OpenHead {
    const head = this.heads.get(snapshot);
    if (!head) throw new Error('A snapshot can be compared only while it is being read.');
    return head;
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
    const { source, baseOf, rules, commit } = options;
    let snapshot: Snapshot | undefined;
    try {
      store.beginRead();
      const wasAway = Boolean(store.value(AWAY));
      store.commit();
      const known = this.state;
      // The old state reads the store as it is being written, so it must not outlive a refresh that fails.
      this.state = undefined;
      const mayVisit = commit !== undefined && !wasAway;
      const { state, work, isVisit } = await beginFreshRead(workspace, source, { ...options, known, mayVisit });
      if (!isVisit) this.state = state;
      const kept = new Map(wasAway === (commit !== undefined) ? [] : [[AWAY, commit ?? '']]);
      const texts = new Texts(state, source);
      snapshot = snapshotOf(state, source, store, texts, kept);
      const changes = onceEach(async (base) => {
        const [tree, suspects] = await baseOf(base);
        const before = treeSource(this.git, tree, source.isExcluded);
        return { before, changes: await differences(workspace, before, source, state.world.files, suspects) };
      });
      const head = { state, source, overrideOf: testOverrideOf(rules), textOf: snapshot.textOf };
      const files = (): unknown => [
        state.world.records.map(({ content, skipped = '' }) => content + skipped),
        source.paths,
      ];
      this.heads.set(snapshot, {
        compare: onceEach(async (base) => compare(workspace, head, await changes(base))),
        memory: onceEach(async (base) => {
          const contents = commit ?? [files(), (await changes(base)).changes];
          return memoryOf(store, [contents, base, rules], texts, kept);
        }),
      });
      const result = await use(snapshot, work);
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
      if (snapshot) this.heads.delete(snapshot);
      if (contents.isOverBudget) contents.forgetDecoded();
    }
  }
}

/** Nothing is read or written until the first `read`. */
export const openIndex = (options: IndexOptions): Index => new RepositoryIndex(options);
