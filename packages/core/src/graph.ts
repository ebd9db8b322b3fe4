export type SymbolKind = 'Class' | 'Function' | 'Test' | 'Type' | 'Variable';
export type NodeKind = 'File' | SymbolKind | 'Route' | 'Package';

/** What a language says about a symbol's part in a run. */
export type Trait =
  | 'constructor'
  /** Not dispatched to: static or private. */
  | 'static'
  /** Only its own class may name it. */
  | 'private'
  | 'abstract'
  /** It says that it overrides a method, or calls the one that it does. That may be outside the repository. */
  | 'override'
  /** Runs when it is read or written. */
  | 'property'
  /** Called by the language or its library on any constructed instance: `__iter__`, `toString`. */
  | 'protocol'
  /** A route, command, task or `main`. */
  | 'entry'
  /** Runs when its file is loaded, as top-level code does: Go's `init`. */
  | 'on-load'
  /** A class of whose methods outside code calls only overrides, and those that an edge leads to. */
  | 'managed'
  /** Runs around every Test under its parent, a class (and its subclasses) or a file. */
  | 'setup'
  /** Runs around every Test under its file's folder. */
  | 'folder-setup'
  /** A File that is not code. */
  | 'data';

/** A node as results show it. */
export interface NodeRecord {
  kind: NodeKind;
  name: string;
  qualified_name: string;
  file_path: string;
  line_start: number;
  line_end: number;
  language: string;
  parent_name: string | null;
  is_test: boolean;
}

export type BuiltInEdgeKind =
  | 'CALLS'
  | 'INHERITS'
  | 'IMPLEMENTS'
  | 'OVERRIDES'
  | 'TESTED_BY'
  | 'REFERENCES'
  | 'ROUTES_TO'
  | 'REQUESTS'
  | 'TRIGGERS'
  | 'DEPENDS_ON'
  | 'IMPORTS_FROM'
  | 'CONTAINS';
export type EdgeKind = BuiltInEdgeKind | (string & {});

/** An edge as results show it. */
export interface EdgeRecord {
  kind: EdgeKind;
  source: string;
  target: string;
  file_path: string;
  line: number;
  weight?: number;
}

/**
 * One object per node and graph, so nodes can be compared and used as keys. The next state's graph may have the same
 * object, with other edges: keep what you learn of a node only for as long as its graph.
 */
export interface GraphNode extends Readonly<NodeRecord> {
  /** Below `Graph.idLimit`, for typed arrays. It depends on the index's history: never show it or order by it. */
  readonly id: number;
  readonly traits: readonly Trait[];
  /**
   * Method names that it uses on receivers of unknown type. `*` stands for a part built at run time, and
   * `path::Class.*` for a class whose instances outside code holds. A qualified name stands for one function: an
   * overload or an extension that types neither prove nor rule out. A class lists its other parts in that way.
   */
  readonly possibleCalls: readonly string[];
  /** Its calls into imported modules outside the repository. */
  readonly outsideCalls: number;
}

export interface GraphEdge {
  readonly kind: EdgeKind;
  readonly source: GraphNode;
  readonly target: GraphNode;
  readonly file_path: string;
  readonly line: number;
  readonly weight?: number;
  /** A call that runs this very method and no override: through `super` or a class. */
  readonly exact?: boolean;
}

/** Test code whose requests may go to any of some Routes. These are no edges. */
export interface OpenRequests {
  readonly senders: readonly GraphNode[];
  readonly routes: readonly GraphNode[];
}

/** Whether a parser made the node, and it is no File. */
export const isSymbol = ({ kind }: { kind: NodeKind }): boolean =>
  kind !== 'File' && kind !== 'Route' && kind !== 'Package';

/**
 * A read-only view of one state of the repository. `edgesFrom` and `edgesInto` leave out CONTAINS and TESTED_BY, which
 * follow from `childrenOf` and from a Test's own edges. Their order depends on the index's history; sort what you show.
 */
export interface Graph {
  readonly idLimit: number;
  /** The File nodes' paths, sorted. */
  files(): readonly string[];
  /** Those of `files` that hold a node of kind Test. */
  filesWithTests(): readonly string[];
  /** The File node, then its symbols in source order. Empty for a path that is not indexed. */
  nodesIn(path: string): readonly GraphNode[];
  node(qualifiedName: string): GraphNode | undefined;
  parentOf(node: GraphNode): GraphNode | undefined;
  childrenOf(node: GraphNode): readonly GraphNode[];
  edgesFrom(node: GraphNode): readonly GraphEdge[];
  edgesInto(node: GraphNode): readonly GraphEdge[];
  /** What else a call to `node` may run: its overrides at any depth, or a class's constructors, own or inherited. */
  dispatchTargets(node: GraphNode): readonly GraphNode[];
  /** The inverse of `dispatchTargets`. */
  dispatchSources(node: GraphNode): readonly GraphNode[];
  /** Distinct production nodes other than itself that call it, dispatch included, by qualified name. */
  callersOf(node: GraphNode): readonly GraphNode[];
  /** That of its language. A name alone leads to no other family. Undefined for a node that no language made. */
  familyOf?(node: GraphNode): string | undefined;
  /** The nodes whose `possibleCalls` hold its qualified name. */
  unprovenCallersOf?(node: GraphNode): readonly GraphNode[];
  /** The Routes that a file registers. */
  routesIn?(path: string): readonly GraphNode[];
  openRequests?(): readonly OpenRequests[];
  /** How many edges lead from one file's nodes to another's, for each pair of distinct production files. Sorted. */
  fileLinks(): readonly (readonly [source: string, target: string, edges: number])[];
}
