import type { Framework, Graph, Language, Need, Project, Store, StoreProvider } from '@crg/core';
import type { Linker } from '@crg/linker';
import type { World } from '@crg/resolver';
import type { StrayImport } from './links/strays.js';

/** One state of the repository, resolved. */
export interface Snapshot {
  /** The same object until something changes, so analyses can be cached by it. */
  readonly graph: Graph;
  readonly store: Store;
  readonly world: World;
  readonly project: Project;
  /** Source files that could not be read or parsed, or are past a limit. */
  readonly skipped: readonly { path: string; reason: string }[];
  /** Its routes and packages. */
  readonly linker: Linker;
  /** Files whose wiring could not all be read. */
  readonly faults: readonly { path: string; reason: string }[];
  needsOf(path: string): readonly Need[];
  /** The source files that made one of these look-ups while they were resolved. */
  filesThatLookedUp(keys: readonly number[]): string[];
  /** Every file that is not ignored, code or not. */
  readonly paths: readonly string[];
  straysFor(path: string): StrayImport[];
  /** Any file of this state, without a byte-order mark and with `\n` line ends. Undefined if absent or unreadable. */
  textOf(path: string): string | undefined;
  /** Saves a value for `store.value` once the read is over, unless another process is writing then. */
  keep(key: string, value: string): void;
}

export interface FileChange {
  path: string;
  status: 'added' | 'modified' | 'deleted';
  /** Git does not track it yet. */
  untracked?: boolean;
}

/** A base commit seen from a head. */
export interface Comparison {
  /** Every file whose content differs, source or not, untracked ones included, less the ignored. Sorted. */
  readonly changes: readonly FileChange[];
  /** The base's facts. */
  readonly world: World;
  /** The head's files whose code may resolve otherwise: changed sources, and those that looked at a change. */
  readonly affected: readonly string[];
  /**
   * The sources in which a name may lead elsewhere, or to something that is gone. The others see a difference only
   * through a declaration that both revisions have, which is itself a changed symbol.
   */
  redirected(): readonly string[];
  /** The base's nodes and edges, for the changed and the redirected files only. Resolved in memory on first use. */
  graph(): Graph;
  /** The base's routes and packages. */
  linker(): Linker;
  /** Like `affected`, with the files whose wiring alone looked at a change, and those that are not code. */
  readonly rewired: readonly string[];
  needsOf(path: string): readonly Need[];
  textOf(path: string): string | undefined;
}

/** What decides which files are indexed, and which are test code. */
export interface IndexRules {
  /** The text of the ignore files, in gitignore syntax. */
  ignore: string;
  testGlobs: readonly string[];
  productionGlobs: readonly string[];
}

export interface IndexOptions {
  root: string;
  dataDir: string;
  store: StoreProvider;
  /** Each language, with the module whose default export is its plugin, for workers. Built-in ones have no URL. */
  languages: readonly { language: Language; moduleUrl?: string; version: string }[];
  frameworks?: readonly { framework: Framework; moduleUrl?: string; version: string }[];
  /** The module that workers run; it calls `serve`. Without it, this thread does all the work. */
  workerUrl?: URL;
  /** Exactly this many threads parse; 0 means this one. Leave it out to have it chosen by the amount of work. */
  workers?: number;
  /** Exactly this many threads help this one to resolve. It is chosen in the same way. */
  resolvers?: number;
  /** From this many files on, a refresh saves their facts as they come. */
  manyFiles?: number;
  /** Told of a wait for another process, and when the index cannot be kept in `dataDir` and lives in memory. */
  onNotice?(message: string): void;
}

/** What an answer follows from, besides the head and the rules. Subjects and answers are JSON. */
export interface Keeping {
  subject: Promise<unknown>;
  base(): Promise<string>;
  /** Asked once the answer is made: whether it rests on nothing else. */
  isLasting(): boolean;
}

export interface RefreshOptions {
  rules: IndexRules;
  /** A commit to read from git objects instead of the working tree. */
  commit?: string;
  /** The base that will be asked for, if it is known. git can then work on it during the refresh. */
  base?: Promise<string>;
  /** Keeps the answer, within a bounded size. One that was kept is given without bringing the index to the head. */
  keeping?: Keeping;
  /** Start from nothing. */
  rebuild?: boolean;
  signal?: AbortSignal;
  onProgress?(phase: 'parse' | 'resolve', done: number, total: number): void;
}

/** How many files a refresh parsed and resolved. */
export interface Work {
  parsed: number;
  resolved: number;
}

export interface Index {
  /** Brings the index up to date, then holds that state steady while `use` runs. */
  read<T>(options: RefreshOptions, use: (snapshot: Snapshot, work: Work) => Promise<T>): Promise<T>;
  /** Call it inside `read`. `base` is a commit id, or the empty tree's. */
  compare(head: Snapshot, base: string): Promise<Comparison>;
  close(): Promise<void>;
}
