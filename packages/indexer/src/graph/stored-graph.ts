import {
  AddressedEdge,
  appendTo,
  BaseGraph,
  compareText,
  CONSTRUCTOR_LINK,
  FileEdge,
  FileLink,
  only,
  pushAddressedEdge,
  SLOTS_PER_FILE,
  sumLinks,
  type Address,
  type AddressedGraph,
  type EdgeType,
  type FileId,
  type GraphEdge,
  type GraphNode,
  type Language,
  type OpenRequests,
  type Slot,
  type Store,
} from '@crg/core';
import { mayGet } from '@crg/linker';
import { present } from '../damage.js';
import { hasNodes, type FileRecord } from '../file-record.js';
import type { LinkRecord } from '../links/link-record.js';
import { qualify } from './node-rows.js';
import { ShardNodes } from './shard-nodes.js';
import { carryOver, type Adjacency, type Shard } from './shards.js';

const SINGLE_READS_SHARE = 0.3;
const NONE: readonly never[] = [];

const isLinked = ({ kind }: GraphNode): boolean => kind === 'Route' || kind === 'Package';

/** A graph that reads its store on demand. Use it only in a transaction that sees the state for which it was made. */
export class StoredGraph extends BaseGraph implements AddressedGraph {
  readonly idLimit: number;
  private readonly byPath = new Map<string, Shard>();
  private readonly byFile: Shard[] = [];
  /** The Routes and Packages of source files. Any other file has only its linked nodes, under `byPath`. */
  private readonly linkedByPath = new Map<string, Shard>();
  private readonly paths: string[];
  private open?: OpenRequests[];
  private types?: EdgeType[];
  private links?: [string, string, number][];

  /** `records` are in path order. */
  constructor(
    private readonly store: Store,
    records: readonly FileRecord[],
    private readonly linkRecords: readonly LinkRecord[],
    private readonly languageOf: (path: string) => Language | undefined,
  ) {
    super();
    let firstId = 0;
    const add = (record: Shard['record']): Shard => {
      const shard = (this.byFile[record.id] = { record, firstId });
      firstId += record.slots!;
      return shard;
    };
    for (const record of records) if (hasNodes(record)) this.byPath.set(record.path, add(record));
    const sources = this.byPath.size;
    for (const record of linkRecords)
      (this.byPath.has(record.path) ? this.linkedByPath : this.byPath).set(record.path, add(record));
    this.paths = [...this.byPath.keys()];
    if (this.paths.length > sources) this.paths.sort(compareText);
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

  protected override filesWithUnprovenCalls(): readonly string[] {
    return this.paths.filter((path) => this.byPath.get(path)!.record.hasUnprovenCalls);
  }

  familyOf(node: GraphNode): string | undefined {
    const language = this.languageOf(node.file_path);
    return language?.family ?? language?.id;
  }

  nodesIn(path: string): readonly GraphNode[] {
    const shard = this.byPath.get(path);
    const own = shard ? this.nodesOf(shard).whole.inOrder : NONE;
    const linked = this.linkedNodesIn(path);
    return linked.length > 0 ? [...own, ...linked] : own;
  }

  node(qualifiedName: string): GraphNode | undefined {
    // A path may itself hold `::`.
    for (let end = qualifiedName.indexOf('::'); ; end = qualifiedName.indexOf('::', end + 1)) {
      const path = end < 0 ? qualifiedName : qualifiedName.slice(0, end);
      const named = (shard?: Shard): GraphNode | undefined => shard && this.nodesOf(shard).named(qualifiedName);
      const node = named(this.byPath.get(path)) ?? named(this.linkedByPath.get(path));
      if (node || end < 0) return node;
    }
  }

  parentOf(node: GraphNode): GraphNode | undefined {
    if (isLinked(node)) return this.node(node.file_path);
    const shard = this.shardOf(node);
    return this.nodesOf(shard).whole.parents[node.id - shard.firstId];
  }

  childrenOf(node: GraphNode): readonly GraphNode[] {
    const shard = this.shardOf(node);
    if (!shard.children) {
      shard.children = new Map();
      const { inOrder, parents } = this.nodesOf(shard).whole;
      for (const child of inOrder.slice(1)) appendTo(shard.children, parents[child.id - shard.firstId], child);
    }
    const own = shard.children.get(node) ?? NONE;
    const linked = node.kind === 'File' ? this.linkedNodesIn(node.file_path) : NONE;
    return linked.length > 0 ? [...own, ...linked] : own;
  }

  override routesIn(path: string): readonly GraphNode[] {
    const linked = this.byPath.get(path)?.record.isLinks ? this.nodesIn(path) : this.linkedNodesIn(path);
    return only(linked, ({ kind }) => kind === 'Route');
  }

  override openRequests(): readonly OpenRequests[] {
    if (this.open) return this.open;
    const senders = new Map<string, GraphNode[]>();
    for (const { path, openRequests = NONE } of this.linkRecords) {
      for (const { source, ...aim } of openRequests)
        appendTo(senders, JSON.stringify(aim), this.node(qualify(path, source))!);
    }
    const files = senders.size > 0 ? this.linkRecords.filter(({ slots }) => slots > 1) : NONE;
    const routes = files
      .flatMap(({ id }) => this.nodesOf(this.byFile[id]).whole.inOrder)
      .filter((node) => node.kind === 'Route' && !node.is_test);
    return (this.open = [...senders].map(([aim, from]) => ({
      senders: from,
      routes: routes.filter((route) => mayGet(route, JSON.parse(aim))),
    })));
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

  private linkedNodesIn(path: string): readonly GraphNode[] {
    const shard = this.linkedByPath.get(path);
    return shard && shard.record.slots! > 1 ? this.nodesOf(shard).whole.inOrder.slice(1) : NONE;
  }

  private shardOf(node: GraphNode): Shard {
    const shard = (isLinked(node) && this.linkedByPath.get(node.file_path)) || this.byPath.get(node.file_path);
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

  private readNumbers({ id, slots }: Shard['record'], end: 'source' | 'target'): number[][] {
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
