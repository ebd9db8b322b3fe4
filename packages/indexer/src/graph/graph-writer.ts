import {
  CONSTRUCTOR_LINK,
  FileEdge,
  FileLink,
  isDispatched,
  namesFunction,
  pushFileEdge,
  pushFileLink,
  type EdgeType,
  type NodePlace,
  type ResolvedFile,
  type Store,
  type FileId,
  type Slot,
} from '@crg/core';
import { hasNodes, type FileRecord } from '../file-record.js';
import type { Edits, IndexedWorld } from '../indexed-world.js';
import { decodeNodes, encodeNodes } from './node-codec.js';
import { assignSlots, nodesOf, type TestOverride } from './node-rows.js';

/** Two ids below this make one safe integer. */
const MAX_FILES = 2 ** 26;

const typeKey = ({ kind, weight, exact }: EdgeType): string =>
  weight === undefined && !exact ? kind : `${kind}\0${weight}\0${!!exact}`;

/** The store's edge types, to which it adds those that are new. */
export class EdgeTypes {
  private readonly ids: Map<string, number>;

  constructor(private readonly store: Store) {
    this.ids = new Map(store.edgeTypes().map((type, id) => [typeKey(type), id]));
  }

  idOf(type: EdgeType): number {
    const key = typeKey(type);
    if (!this.ids.has(key)) {
      this.ids.set(key, this.ids.size);
      this.store.addEdgeType({ kind: type.kind, weight: type.weight, exact: type.exact || undefined });
    }
    return this.ids.get(key)!;
  }
}

/** A file's id, and the slot of each of its symbols. Without `slots`, a symbol's slot is its position. */
interface Layout {
  id: FileId;
  slots?: readonly Slot[];
}

const slotIn = ({ slots }: Layout, { symbol }: NodePlace): Slot => slots?.[symbol] ?? (symbol as number);

/** Turns what the resolver found into what the store keeps, within one write transaction. */
export class GraphWriter {
  private readonly layouts = new Map<string, Layout | null>();
  private readonly types: EdgeTypes;

  constructor(
    private readonly store: Store,
    private readonly before: IndexedWorld,
    private readonly world: IndexedWorld,
    private readonly edits: Edits,
    private readonly overrideOf: TestOverride,
  ) {
    this.types = new EdgeTypes(store);
  }

  write(
    record: FileRecord,
    resolved: ResolvedFile,
  ): Pick<FileRecord, 'slots' | 'isTest' | 'hasTests' | 'hasUnprovenCalls'> {
    const { id, path } = record;
    if (!hasNodes(record)) {
      const none = new Int32Array();
      this.store.putResolution(id, {
        nodes: '',
        edges: none,
        links: none,
        lookups: resolved.lookups,
        testSlots: [],
        undispatchedSlots: [],
      });
      return {};
    }
    const source = {
      path,
      language: this.world.languageOf(path)!,
      facts: this.world.factsOf(path)!,
      override: this.overrideOf(path),
    };
    const nodes = nodesOf(
      { ...source, resolved },
      this.layoutOf(path)!.slots ?? source.facts.symbols.map((_, at) => at),
    );
    const [{ isTest }] = nodes.rows;
    const edges: number[] = [];
    for (const edge of resolved.edges) this.addEdge(edges, edge, edge.source, edge.target, edge.line);
    const links = fileLinksOf(edges, isTest ? id : undefined);
    for (const { type, constructor } of resolved.constructors)
      this.addEdge(edges, { kind: CONSTRUCTOR_LINK }, type, constructor, 0);
    const testSlots = nodes.rows.filter((row) => row.kind === 'Test').map((row) => row.slot);
    this.store.putResolution(id, {
      nodes: encodeNodes(nodes),
      edges: new Int32Array(edges),
      links,
      lookups: resolved.lookups,
      testSlots,
      undispatchedSlots: nodes.rows
        .filter((row) => row.kind !== 'Function' || !isDispatched(row))
        .map((row) => row.slot),
    });
    const slots = nodes.rows.reduce((count, row) => Math.max(count, row.slot + 1), 0);
    const hasUnprovenCalls = nodes.rows.some(({ possibleCalls }) => possibleCalls.some(namesFunction)) || undefined;
    return { slots, isTest: isTest || undefined, hasTests: testSlots.length > 0 || undefined, hasUnprovenCalls };
  }

  private addEdge(edges: number[], type: EdgeType, source: NodePlace, target: NodePlace, line: number): void {
    const from = this.layoutOf(source.file);
    const to = this.layoutOf(target.file);
    if (!from || !to) return;
    pushFileEdge(edges, this.types.idOf(type), from.id, slotIn(from, source), to.id, slotIn(to, target), line);
  }

  /** Null for a file without nodes. */
  private layoutOf(path: string): Layout | null {
    let layout = this.layouts.get(path);
    if (layout === undefined) {
      const record = this.world.files.get(path);
      this.layouts.set(
        path,
        (layout = record && hasNodes(record) ? { id: record.id, slots: this.slotsOf(record) } : null),
      );
    }
    return layout;
  }

  private slotsOf({ id, path }: FileRecord): Slot[] | undefined {
    const stored = this.before.files.has(path) ? this.store.nodesOf(id) : undefined;
    if (!stored) return undefined;
    const { rows } = decodeNodes(stored);
    return this.edits.has(path) ? assignSlots(this.world.factsOf(path)!.symbols, rows) : rows.map((row) => row.slot);
  }
}

/** Counts edges by pair of distinct files. Those from a test file are never asked for. */
export function fileLinksOf(edges: readonly number[], testFile: FileId | undefined): Int32Array {
  const links: number[] = [];
  const starts = new Map<number, number>();
  for (let at = 0; at < edges.length; at += FileEdge.width) {
    const source = edges[at + FileEdge.sourceFile];
    const target = edges[at + FileEdge.targetFile];
    if (source === target || source === testFile) continue;
    const pair = source * MAX_FILES + target;
    let start = starts.get(pair);
    if (start === undefined) starts.set(pair, (start = pushFileLink(links, source, target)));
    links[start + FileLink.count]++;
  }
  return new Int32Array(links);
}
