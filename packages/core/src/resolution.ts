import type { EdgeKind } from './graph.js';
import type { SymbolId } from './ids.js';
import type { FileWires } from './wires.js';

/** A node, by its file and its position among that file's symbols. */
export interface NodePlace {
  readonly file: string;
  readonly symbol: SymbolId;
}

/** An edge found while resolving a file, which is its `file_path`. Either end may lie in another file. */
export interface ResolvedEdge {
  kind: EdgeKind;
  source: NodePlace;
  target: NodePlace;
  line: number;
  weight?: number;
  /** See `GraphEdge.exact`. */
  exact?: boolean;
}

/** What the resolver makes of one file. It holds no CONTAINS or TESTED_BY edges: the graph derives them. */
export interface ResolvedFile {
  isTest: boolean;
  /** No two are equal. */
  edges: ResolvedEdge[];
  /** For each class in the file, the constructors that making one runs, own or inherited. */
  constructors: { type: NodePlace; constructor: NodePlace }[];
  possibleCalls: Map<SymbolId, string[]>;
  outsideCalls: Map<SymbolId, number>;
  wires?: FileWires;
  /** The symbols that a framework runs. */
  entries?: readonly SymbolId[];
  /** The classes that have the trait `managed`. */
  managed?: readonly SymbolId[];
  /** See `Language.testNames`. */
  testNames?: RegExp;
  /** Sorted hashes of every look-up, misses included. The file is resolved again when one of them changes. */
  lookups: Int32Array;
}
