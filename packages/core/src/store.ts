import type { EdgeKind, Graph, GraphNode } from './graph.js';
import type { Address, FileId, Slot } from './ids.js';

/** The kind of a stored edge from a class to a constructor that making it runs. Graphs and results never show it. */
export const CONSTRUCTOR_LINK = '@constructor';

/** What edges share. A stored edge holds an index into `Store.edgeTypes`. */
export interface EdgeType {
  kind: EdgeKind;
  weight?: number;
  exact?: boolean;
}

/** What a store keeps of one resolved file. */
export interface FileResolution {
  /** Opaque to the store. */
  nodes: string;
  /** The edges found in the file, each a `FileEdge`. Both ends may lie elsewhere. No two are equal. */
  edges: Int32Array;
  /** Its edges counted by pair of files, each pair a `FileLink`. */
  links: Int32Array;
  lookups: Int32Array;
  /** The slots of its nodes of kind Test, and of those for which `isDispatched` fails. */
  testSlots: readonly Slot[];
  undispatchedSlots: readonly Slot[];
}

/** What was made of one text, under a key that the text decides. */
export interface CachedContent {
  data: Uint8Array;
  /** Opaque to the store. */
  note: string;
}

/** The source of a graph's nodes, for searching. */
export interface NodeTexts {
  /** It differs whenever `of` may. */
  versionOf(path: string): string;
  /** For each of `Graph.nodesIn`, its own lines with the comment above them. */
  of(path: string): readonly string[];
}

/**
 * Where an index is kept. Everything but `close` happens inside a transaction, which sees one state whatever other
 * processes write. A store that is damaged, full or read-only throws errors that its provider's `isFault` accepts.
 */
export interface Store {
  beginRead(): void;
  /** False while another writer holds the store. */
  tryBeginWrite(): boolean;
  commit(): void;
  /** Does nothing outside a transaction. */
  rollback(): void;
  close(): void;

  value(key: string): string | undefined;
  setValue(key: string, value: string): void;

  /** Each file's record: JSON that is opaque to the store. */
  fileRecords(): unknown[];
  putFileRecord(file: FileId, record: unknown): void;
  /** Also deletes its resolution and its provided keys. */
  deleteFile(file: FileId): void;

  contentData(key: string): Uint8Array | undefined;
  contentNote(key: string): string | undefined;
  /** Does nothing if the key is there. */
  putContent(key: string, content: CachedContent): void;
  /** Content that no file uses is kept as a spare, for base revisions and undone edits. */
  setSpare(key: string, spare: boolean): void;
  /** Deletes all but the newest spares. */
  trimSpares(keep: number): void;

  /** The ids of the files that provide this key. */
  providers(key: string): FileId[];
  setProvidedKeys(file: FileId, keys: readonly string[]): void;

  edgeTypes(): EdgeType[];
  /** Appends to `edgeTypes`. */
  addEdgeType(type: EdgeType): void;
  putResolution(file: FileId, resolution: FileResolution): void;
  nodesOf(file: FileId): string | undefined;
  edgesOf(file: FileId): Int32Array | undefined;
  /**
   * Edges that end in this file, or that start in it and were found in another. Each is an `AddressedEdge`.
   * `slot` narrows them to one node's.
   */
  edgesAt(file: FileId, end: 'source' | 'target', slot?: Slot): number[];
  forEachFile(part: 'links' | 'lookups', visit: (file: FileId, numbers: Int32Array) => void): void;

  /**
   * The nodes whose names, paths or texts hold any word of the query; failing that, a word that starts with it. Best
   * first, then by qualified name. A store may leave `texts` unread.
   */
  search(graph: Graph, query: string, texts?: NodeTexts): { node: GraphNode; score: number }[];
  /** Present if the store is SQLite with the tables that docs/index.md describes. The `sql` engine needs it. */
  readonly sql?: SqlAccess;
}

export interface SqlAccess {
  /** Runs one statement, and returns its rows as arrays. */
  run(statement: string, parameters?: readonly unknown[]): unknown[][];
}

/** A graph that is read from a store. */
export interface AddressedGraph extends Graph {
  addressOf(node: GraphNode): Address;
  nodeAt(address: Address): GraphNode | undefined;
  pathOf(file: FileId): string;
}

export interface StoreProvider {
  id: string;
  /** The names of its files must start with `name`. Without a folder, the store lives in memory. */
  open(dataDir: string | undefined, name: string): Promise<Store>;
  /** Whether this error means that the store's files cannot be used. */
  isFault(error: unknown): boolean;
}
