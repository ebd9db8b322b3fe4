import {
  appendTo,
  BaseGraph,
  sumLinks,
  type Graph,
  type GraphEdge,
  type GraphNode,
  type OpenRequests,
} from '@crg/core';

/** Each node after what held it. A file that held only symbols is gone without being a change of its own. */
function withLostHolders(
  base: Graph,
  lost: readonly GraphNode[],
  survivorOf: (node: GraphNode) => unknown,
): GraphNode[] {
  const nodes = new Set<GraphNode>();
  const add = (node: GraphNode): void => {
    const parent = base.parentOf(node);
    if (parent && !survivorOf(parent)) add(parent);
    nodes.add(node);
  };
  lost.forEach(add);
  return [...nodes];
}

/** The head's graph, with the deleted symbols put back and tied to the dependents that outlive them. */
export class DepartedGraph extends BaseGraph {
  readonly idLimit: number;
  /** The deleted symbols and what held them, by their qualified names at the base. */
  readonly ghosts = new Map<string, GraphNode>();
  readonly #outgoing = new Map<GraphNode, GraphEdge[]>();
  readonly #incoming = new Map<GraphNode, GraphEdge[]>();
  readonly #parents = new Map<GraphNode, GraphNode>();
  readonly #children = new Map<GraphNode, GraphNode[]>();
  readonly #constructors = new Map<GraphNode, GraphNode[]>();
  readonly #constructed = new Map<GraphNode, GraphNode[]>();
  readonly #ghostsByFile = new Map<string, GraphNode[]>();
  readonly #isGhost: (node: GraphNode) => boolean;

  /** `survivorOf` gives what a node of the base has become at the head. */
  constructor(
    private readonly head: Graph,
    base: Graph,
    lost: readonly GraphNode[],
    survivorOf: (node: GraphNode) => GraphNode | undefined,
  ) {
    super();
    const deleted = withLostHolders(base, lost, survivorOf);
    deleted.forEach((node, index) => this.ghosts.set(node.qualified_name, { ...node, id: head.idLimit + index }));
    this.idLimit = head.idLimit + deleted.length;
    const ghosts = new Set(this.ghosts.values());
    this.#isGhost = (node) => ghosts.has(node);
    const counterpart = (node: GraphNode): GraphNode | undefined =>
      this.ghosts.get(node.qualified_name) ?? survivorOf(node);
    for (const node of deleted) {
      const ghost = counterpart(node)!;
      appendTo(this.#ghostsByFile, ghost.file_path, ghost);
      for (const edge of base.edgesInto(node))
        this.#connect(edge, edge.source.kind === 'Route' ? counterpart(edge.source) : survivorOf(edge.source), ghost);
      for (const edge of base.edgesFrom(node))
        if (edge.kind === 'OVERRIDES') this.#connect(edge, ghost, counterpart(edge.target));
      for (const type of base
        .dispatchSources(node)
        .filter(({ kind }) => kind !== 'Function')
        .flatMap((old) => counterpart(old) ?? [])) {
        appendTo(this.#constructors, type, ghost);
        appendTo(this.#constructed, ghost, type);
      }
      const oldParent = base.parentOf(node);
      const parent = oldParent && counterpart(oldParent);
      if (parent) this.#parents.set(ghost, parent);
      if (parent) appendTo(this.#children, parent, ghost);
    }
  }

  /** A symbol of a file that moved keeps its old path, which is no File's. */
  files(): readonly string[] {
    const lost = [...this.#ghostsByFile.keys()].filter((path) => this.ghosts.has(path));
    return [...new Set([...this.head.files(), ...lost])].sort();
  }

  override filesWithTests(): readonly string[] {
    const lost = [...this.ghosts.values()].filter(({ kind }) => kind === 'Test').map((test) => test.file_path);
    return [...new Set([...this.head.filesWithTests(), ...lost])].sort();
  }

  familyOf(node: GraphNode): string | undefined {
    return this.head.familyOf?.(node);
  }

  override unprovenCallersOf(node: GraphNode): readonly GraphNode[] {
    return this.head.unprovenCallersOf?.(node) ?? [];
  }

  override routesIn(path: string): readonly GraphNode[] {
    return this.head.routesIn?.(path) ?? [];
  }

  override openRequests(): readonly OpenRequests[] {
    return this.head.openRequests?.() ?? [];
  }

  nodesIn(path: string): readonly GraphNode[] {
    return [...this.head.nodesIn(path), ...(this.#ghostsByFile.get(path) ?? [])];
  }

  node(qualifiedName: string): GraphNode | undefined {
    return this.head.node(qualifiedName) ?? this.ghosts.get(qualifiedName);
  }

  parentOf(node: GraphNode): GraphNode | undefined {
    return this.#isGhost(node) ? this.#parents.get(node) : this.head.parentOf(node);
  }

  childrenOf(node: GraphNode): readonly GraphNode[] {
    return this.#both(node, this.#children, () => this.head.childrenOf(node));
  }

  edgesFrom(node: GraphNode): readonly GraphEdge[] {
    return this.#both(node, this.#outgoing, () => this.head.edgesFrom(node));
  }

  edgesInto(node: GraphNode): readonly GraphEdge[] {
    return this.#both(node, this.#incoming, () => this.head.edgesInto(node));
  }

  fileLinks(): ReturnType<Graph['fileLinks']> {
    const links = [...this.#outgoing.values()]
      .flat()
      .filter(({ source, target }) => !source.is_test && !target.is_test && source.file_path !== target.file_path)
      .map(({ source, target }) => [source.file_path, target.file_path, 1] as const);
    return sumLinks([...this.head.fileLinks(), ...links]);
  }

  protected constructorsOf(type: GraphNode): readonly GraphNode[] {
    return this.#both(type, this.#constructors, () =>
      this.head.dispatchTargets(type).filter(() => type.kind !== 'Function'),
    );
  }

  protected typesConstructedBy(constructor: GraphNode): readonly GraphNode[] {
    return this.#both(constructor, this.#constructed, () =>
      this.head.dispatchSources(constructor).filter(({ kind }) => kind !== 'Function'),
    );
  }

  #both<T>(node: GraphNode, restored: Map<GraphNode, T[]>, atHead: () => readonly T[]): readonly T[] {
    const extra = restored.get(node);
    if (this.#isGhost(node)) return extra ?? [];
    return extra ? [...atHead(), ...extra] : atHead();
  }

  #connect(old: GraphEdge, source: GraphNode | undefined, target: GraphNode | undefined): void {
    if (!source || !target) return;
    // The use may have shifted with the symbol that holds it.
    const line = Math.max(
      source.line_start,
      Math.min(old.line - old.source.line_start + source.line_start, source.line_end),
    );
    const edge = { ...old, source, target, file_path: source.file_path, line };
    appendTo(this.#outgoing, source, edge);
    appendTo(this.#incoming, target, edge);
  }
}
