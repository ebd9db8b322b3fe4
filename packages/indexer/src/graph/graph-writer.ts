import { CONSTRUCTOR_LINK, EDGE_WIDTH, isDispatched, type EdgeType, type ResolvedEdge, type ResolvedFile, type Store } from '@crg/core';
import { hasNodes, type FileRecord } from '../file-record.js';
import type { Edits, IndexedWorld } from '../indexed-world.js';
import { assignSlots, decodeNodes, localNameOf, nodesOf, type TestOverride } from './node-rows.js';

const typeKey = ({ kind, weight, exact }: EdgeType): string => (weight === undefined && !exact ? kind : `${kind}\0${weight}\0${!!exact}`);

/** Turns what the resolver found into what the store keeps, within one write transaction. */
export class GraphWriter {
  private readonly slots = new Map<string, ReadonlyMap<string, number>>();
  private readonly types: Map<string, number>;

  constructor(
    private readonly store: Store,
    private readonly world: IndexedWorld,
    private readonly edits: Edits,
    private readonly overrideOf: TestOverride,
  ) {
    this.types = new Map(store.edgeTypes().map((type, id) => [typeKey(type), id]));
  }

  write(record: FileRecord, resolved: ResolvedFile): Pick<FileRecord, 'slots' | 'isTest'> {
    const { id, path } = record;
    const source = { path, language: this.world.languageOf(path)!, facts: this.world.factsOf(path)!, override: this.overrideOf(path) };
    const nodes = nodesOf({ ...source, resolved }, this.slotsOf(record));
    const isTest = nodes.rows[0][8] === 1;
    const edges: number[] = [];
    for (const edge of resolved.edges) this.addEdge(edges, edge);
    const links = linksOf(edges, isTest ? id : undefined);
    for (const { type, constructor, constructorFile } of resolved.constructors) {
      const ends = { source: type, sourceFile: path, target: constructor, targetFile: constructorFile };
      this.addEdge(edges, { kind: CONSTRUCTOR_LINK, ...ends, line: 0 });
    }
    this.store.putResolution(id, {
      nodes: JSON.stringify(nodes),
      edges: Int32Array.from(edges),
      links,
      lookups: resolved.lookups,
      testSlots: nodes.rows.filter((row) => row[1] === 'Test').map((row) => row[0]),
      undispatchedSlots: nodes.rows.filter((row) => row[1] !== 'Function' || !isDispatched({ traits: row[9] ?? [] })).map((row) => row[0]),
    });
    return { slots: nodes.rows.reduce((count, row) => Math.max(count, row[0] + 1), 0), isTest: isTest || undefined };
  }

  private addEdge(edges: number[], edge: ResolvedEdge): void {
    const [from, to] = [this.world.files.get(edge.sourceFile), this.world.files.get(edge.targetFile)];
    if (!from || !to || !hasNodes(from) || !hasNodes(to)) return;
    const sourceSlot = this.slotsOf(from).get(localNameOf(edge.source, from.path));
    const targetSlot = this.slotsOf(to).get(localNameOf(edge.target, to.path));
    if (sourceSlot === undefined || targetSlot === undefined) return;
    edges.push(this.typeId(edge), from.id, sourceSlot, to.id, targetSlot, edge.line);
  }

  private typeId(type: EdgeType): number {
    const key = typeKey(type);
    if (!this.types.has(key)) {
      this.types.set(key, this.types.size);
      this.store.addEdgeType({ kind: type.kind, weight: type.weight, exact: type.exact || undefined });
    }
    return this.types.get(key)!;
  }

  private slotsOf({ id, path }: FileRecord): ReadonlyMap<string, number> {
    let slots = this.slots.get(path);
    if (!slots) {
      const stored = this.store.nodesOf(id);
      const old = stored === undefined ? undefined : decodeNodes(stored).rows;
      slots = old && !this.edits.has(path)
        ? new Map(old.map((row) => [row[2], row[0]]))
        : assignSlots(this.world.factsOf(path)!.symbols.map((symbol) => symbol.localName), old);
      this.slots.set(path, slots);
    }
    return slots;
  }
}

/** Counts edges by pair of distinct files. Those from a test file are never asked for. */
function linksOf(edges: readonly number[], testFile: number | undefined): Int32Array {
  const links = new Map<number, [number, number, number]>();
  for (let at = 0; at < edges.length; at += EDGE_WIDTH) {
    const [source, target] = [edges[at + 1], edges[at + 3]];
    if (source === target || source === testFile) continue;
    const link = links.get(source * 2 ** 26 + target);
    if (link) link[2]++;
    else links.set(source * 2 ** 26 + target, [source, target, 1]);
  }
  return Int32Array.from([...links.values()].flat());
}
