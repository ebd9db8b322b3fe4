import {
  AddressedEdge,
  BaseGraph,
  CONSTRUCTOR_LINK,
  FileEdge,
  FileLink,
  SLOTS_PER_FILE,
  appendTo,
  pushAddressedEdge,
  sumLinks,
  type AddressedGraph,
  type EdgeType,
  type GraphEdge,
  type GraphNode,
  type Store,
  type Slot,
  type Address,
  type FileId,
} from '@crg/core';
import { present } from '../damage.js';
import { hasNodes, type FileRecord } from '../file-record.js';
import { ShardNodes } from './shard-nodes.js';
import { carryOver, type Adjacency, type Shard } from './shards.js';

const SINGLE_READS_SHARE = 0.3;
const NONE: readonly never[] = [];

/** A graph that reads its store on demand. Use it only in a transaction that sees the state for which it was made. */
export class StoredGraph extends BaseGraph implements AddressedGraph {
  readonly idLimit: number;
  private readonly byPath = new Map<string, Shard>();
  private readonly byFile: Shard[] = [];
  private readonly paths: string[] = [];
  private types?: EdgeType[];
  private links?: [string, string, number][];

  /** `records` are in path order. */
  constructor(
    private readonly store: Store,
    records: readonly FileRecord[],
  ) {
    super();
    let firstId = 0;
    for (const record of records) {
      if (!hasNodes(record)) continue;
      this.byPath.set(record.path, (this.byFile[record.id] = { record, firstId }));
      this.paths.push(record.path);
      firstId += record.slots!;
    }
    this.idLimit = firstId;
  }

  /** Takes over what the graph of the state before has read, which must not be used again. */
  succeed(old: StoredGraph, rewrittenFiles: readonly FileId[]): void {
    carryOver(old.byFile, this.byFile, new Map(rewrittenFiles.map((file) => [file, this.store.edgesOf(file) ?? NONE])));
  }

  files(): readonly string[] {
    return this.paths;
  }

  override filesWithTests(): readonly string[] {
    return this.paths.filter((path) => this.byPath.get(path)!.record.hasTests);
  }

  nodesIn(path: string): readonly GraphNode[] {
    const shard = this.byPath.get(path);
    return shard ? this.nodesOf(shard).whole.inOrder : NONE;
  }

  node(qualifiedName: string): GraphNode | undefined {
    // A path may itself hold `::`.
    for (let end = qualifiedName.indexOf('::'); ; end = qualifiedName.indexOf('::', end + 1)) {
      const shard = this.byPath.get(end < 0 ? qualifiedName : qualifiedName.slice(0, end));
      const node = shard && this.nodesOf(shard).named(qualifiedName);
      if (node || end < 0) return node;
    }
  }

  parentOf(node: GraphNode): GraphNode | undefined {
    const shard = this.shardOf(node);
    return this.nodesOf(shard).whole.parents[node.id - shard.firstId];
  }

  childrenOf(node: GraphNode): readonly GraphNode[] {
    const shard = this.shardOf(node);
    if (!shard.children) {
      shard.children = new Map();
      for (const child of this.nodesOf(shard).whole.inOrder.slice(1))
        appendTo(shard.children, this.parentOf(child)!, child);
    }
    return shard.children.get(node) ?? NONE;
  }

  edgesFrom(node: GraphNode): readonly GraphEdge[] {
    return this.adjacent(node, 'source', 'edges');
  }
  edgesInto(node: GraphNode): readonly GraphEdge[] {
    return this.adjacent(node, 'target', 'edges');
  }

  protected constructorsOf(type: GraphNode): readonly GraphNode[] {
    return type.kind === 'Function' ? NONE : this.adjacent(type, 'source', 'constructorLinks');
  }

  protected typesConstructedBy(constructor: GraphNode): readonly GraphNode[] {
    return this.adjacent(constructor, 'target', 'constructorLinks');
  }

  /** Most functions override nothing, which shows without loading the files that their edges lead to. */
  protected override overridingEdges(method: GraphNode, end: 'source' | 'target'): readonly GraphEdge[] {
    const shard = this.shardOf(method);
    const slot = method.id - shard.firstId;
    const numbers = this.adjacencyWith(shard, slot, end).numbers[slot] ?? NONE;
    const types = (this.types ??= this.store.edgeTypes());
    for (let at = 0; at < numbers.length; at += AddressedEdge.width)
      if (types[numbers[at + AddressedEdge.type]]?.kind === 'OVERRIDES') return super.overridingEdges(method, end);
    return NONE;
  }

  fileLinks(): [string, string, number][] {
    if (this.links) return this.links;
    const links: [string, string, number][] = [];
    this.store.forEachFile('links', (_file, numbers) => {
      for (let at = 0; at < numbers.length; at += FileLink.width) {
        const source = this.byFile[numbers[at + FileLink.sourceFile]]?.record;
        const target = this.byFile[numbers[at + FileLink.targetFile]]?.record;
        if (source && target && !source.isTest && !target.isTest)
          links.push([source.path, target.path, numbers[at + FileLink.count]]);
      }
    });
    return (this.links = sumLinks(links));
  }

  addressOf(node: GraphNode): Address {
    const { record, firstId } = this.shardOf(node);
    return record.id * SLOTS_PER_FILE + node.id - firstId;
  }

  nodeAt(address: Address): GraphNode | undefined {
    const file = Math.floor(address / SLOTS_PER_FILE);
    const shard = this.byFile[file];
    return shard && this.nodesOf(shard).at(address - file * SLOTS_PER_FILE);
  }

  pathOf(file: FileId): string {
    return present(`file ${file}`, this.byFile[file]).record.path;
  }

  private shardOf(node: GraphNode): Shard {
    const shard = this.byPath.get(node.file_path);
    if (!shard) throw new Error(`${node.qualified_name} belongs to another graph.`);
    return shard;
  }

  private nodesOf(shard: Shard): ShardNodes {
    const { id, path } = shard.record;
    return (shard.nodes ??= new ShardNodes(
      present(`the nodes of ${path}`, this.store.nodesOf(id)),
      path,
      shard.firstId,
    ));
  }

  private adjacent<Part extends 'edges' | 'constructorLinks'>(
    node: GraphNode,
    end: 'source' | 'target',
    part: Part,
  ): readonly NonNullable<Adjacency[Part][number]>[number][] {
    const shard = this.shardOf(node);
    const slot = node.id - shard.firstId;
    const adjacency = this.adjacencyWith(shard, slot, end);
    if (adjacency.numbers[slot]?.length && !adjacency.edges[slot]) this.makeEdges(adjacency, slot, end);
    return adjacency[part][slot] ?? NONE;
  }

  /** Edges into a file are read node by node, until so many are asked for that one query for the rest is quicker. */
  private adjacencyWith(shard: Shard, slot: Slot, end: 'source' | 'target'): Adjacency {
    const { id, slots } = shard.record;
    const adjacency = (shard[end === 'source' ? 'outgoing' : 'incoming'] ??= {
      numbers: new Array(slots),
      edges: new Array(slots),
      constructorLinks: [],
      isWhole: false,
      reads: 0,
    });
    if (adjacency.isWhole || adjacency.numbers[slot]) return adjacency;
    if (end === 'target' && ++adjacency.reads < slots! * SINGLE_READS_SHARE)
      adjacency.numbers[slot] = this.store.edgesAt(id, end, slot);
    else Object.assign(adjacency, { numbers: this.readNumbers(shard.record, end), isWhole: true });
    return adjacency;
  }

  private readNumbers({ id, slots }: FileRecord, end: 'source' | 'target'): number[][] {
    const numbers = new Array<number[]>(slots!);
    const first = id * SLOTS_PER_FILE;
    const found = this.store.edgesAt(id, end);
    const nearEnd = AddressedEdge[end];
    for (let at = 0; at < found.length; at += AddressedEdge.width) {
      const ofNode = (numbers[found[at + nearEnd] - first] ??= []);
      for (let field = 0; field < AddressedEdge.width; field++) ofNode.push(found[at + field]);
    }
    const own = end === 'source' ? present(`the edges of file ${id}`, this.store.edgesOf(id)) : NONE;
    for (let at = 0; at < own.length; at += FileEdge.width) {
      if (own[at + FileEdge.sourceFile] === id)
        pushAddressedEdge((numbers[own[at + FileEdge.sourceSlot]] ??= []), id, own, at);
    }
    return numbers;
  }

  private makeEdges(adjacency: Adjacency, slot: Slot, end: 'source' | 'target'): void {
    const types = (this.types ??= this.store.edgeTypes());
    const numbers = adjacency.numbers[slot];
    const edges: GraphEdge[] = (adjacency.edges[slot] = []);
    for (let at = 0; at < numbers.length; at += AddressedEdge.width) {
      const { kind, weight, exact } = present('an edge type', types[numbers[at + AddressedEdge.type]]);
      const source = this.nodeAt(numbers[at + AddressedEdge.source]);
      const target = this.nodeAt(numbers[at + AddressedEdge.target]);
      if (!source || !target) continue;
      if (kind === CONSTRUCTOR_LINK) (adjacency.constructorLinks[slot] ??= []).push(end === 'source' ? target : source);
      else
        edges.push({
          kind,
          source,
          target,
          file_path: this.pathOf(numbers[at + AddressedEdge.foundIn]),
          line: numbers[at + AddressedEdge.line],
          weight,
          exact,
        });
    }
  }
}
