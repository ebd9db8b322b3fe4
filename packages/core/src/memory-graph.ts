import { BaseGraph, sumLinks } from './base-graph.js';
import { appendTo } from './collections.js';
import type { EdgeRecord, Graph, GraphEdge, GraphNode } from './graph.js';
import { compareText } from './order.js';

/** What is left out follows from the qualified name, or makes a production Function. */
export interface NodeInput extends Partial<Omit<GraphNode, 'id'>> {
  qualified_name: string;
  /** The qualified name of the node that contains it. Defaults to its File. */
  parent?: string;
}

export interface GraphInput {
  /** In source order. A File is added for each path that lacks one. */
  nodes: readonly NodeInput[];
  edges?: readonly (Pick<EdgeRecord, 'kind' | 'source' | 'target'> & Partial<EdgeRecord> & { exact?: boolean })[];
  /** The constructors that making a class runs, by qualified name. */
  constructors?: readonly { type: string; constructor: string }[];
}

class MemoryGraph extends BaseGraph {
  readonly idLimit: number;
  private readonly byName = new Map<string, GraphNode>();
  private readonly byFile = new Map<string, GraphNode[]>();
  private readonly parents = new Map<GraphNode, GraphNode>();
  private readonly children = new Map<GraphNode, GraphNode[]>();
  private readonly outgoing = new Map<GraphNode, GraphEdge[]>();
  private readonly incoming = new Map<GraphNode, GraphEdge[]>();
  private readonly constructors = new Map<GraphNode, GraphNode[]>();
  private readonly constructed = new Map<GraphNode, GraphNode[]>();
  private readonly paths: string[];

  constructor({ nodes, edges = [], constructors = [] }: GraphInput) {
    super();
    const symbols = nodes.filter((input) => input.qualified_name !== pathOf(input));
    for (const input of nodes) if (input.qualified_name === pathOf(input)) this.add(input);
    for (const input of symbols) {
      const path = pathOf(input);
      if (!this.byFile.has(path))
        this.add({ qualified_name: path, file_path: path, is_test: input.is_test ?? input.kind === 'Test' });
      this.add(input);
    }
    for (const input of symbols) {
      const [child, parent] = [this.known(input.qualified_name), this.known(input.parent ?? pathOf(input))];
      this.parents.set(child, parent);
      appendTo(this.children, parent, child);
    }
    for (const input of edges) {
      const [source, target] = [this.known(input.source), this.known(input.target)];
      const edge = { file_path: source.file_path, line: source.line_start, ...input, source, target };
      appendTo(this.outgoing, source, edge);
      appendTo(this.incoming, target, edge);
    }
    for (const { type, constructor } of constructors) {
      appendTo(this.constructors, this.known(type), this.known(constructor));
      appendTo(this.constructed, this.known(constructor), this.known(type));
    }
    this.idLimit = this.byName.size;
    this.paths = [...this.byFile.keys()].sort(compareText);
  }

  files(): readonly string[] {
    return this.paths;
  }
  nodesIn(path: string): readonly GraphNode[] {
    return this.byFile.get(path) ?? [];
  }
  node(qualifiedName: string): GraphNode | undefined {
    return this.byName.get(qualifiedName);
  }
  parentOf(node: GraphNode): GraphNode | undefined {
    return this.parents.get(node);
  }
  childrenOf(node: GraphNode): readonly GraphNode[] {
    return this.children.get(node) ?? [];
  }
  edgesFrom(node: GraphNode): readonly GraphEdge[] {
    return this.outgoing.get(node) ?? [];
  }
  edgesInto(node: GraphNode): readonly GraphEdge[] {
    return this.incoming.get(node) ?? [];
  }
  protected constructorsOf(type: GraphNode): readonly GraphNode[] {
    return this.constructors.get(type) ?? [];
  }
  protected typesConstructedBy(constructor: GraphNode): readonly GraphNode[] {
    return this.constructed.get(constructor) ?? [];
  }

  fileLinks(): [string, string, number][] {
    return sumLinks(
      [...this.outgoing.values()]
        .flat()
        .map(({ source, target }) => [source.file_path, target.file_path, 1] as const)
        .filter(([from, to]) => from !== to && !this.known(from).is_test && !this.known(to).is_test),
    );
  }

  private add({ parent: _parent, ...input }: NodeInput): void {
    if (this.byName.has(input.qualified_name))
      throw new Error(`The graph has two nodes named ${input.qualified_name}.`);
    const path = pathOf(input);
    const isFile = input.qualified_name === path;
    const parts = input.qualified_name.slice(path.length + 2).split('.');
    const node: GraphNode = {
      kind: isFile ? 'File' : 'Function',
      name: isFile ? path : parts.at(-1)!,
      file_path: path,
      line_start: 1,
      line_end: 1,
      language: '',
      parent_name: parts.at(-2) ?? null,
      is_test: input.kind === 'Test',
      traits: [],
      possibleCalls: [],
      outsideCalls: 0,
      ...input,
      id: this.byName.size,
    };
    this.byName.set(node.qualified_name, node);
    appendTo(this.byFile, path, node);
  }

  private known(qualifiedName: string): GraphNode {
    const node = this.byName.get(qualifiedName);
    if (!node) throw new Error(`The graph has no node named ${qualifiedName}.`);
    return node;
  }
}

const pathOf = (input: NodeInput): string => input.file_path ?? input.qualified_name.split('::')[0];

/** A graph held in memory. */
export const createGraph = (input: GraphInput): Graph => new MemoryGraph(input);
