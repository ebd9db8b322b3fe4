import path from 'node:path';
import {
  EDGE_WIDTH,
  SLOTS_PER_FILE,
  type CachedContent,
  type EdgeType,
  type FileResolution,
  type Graph,
  type GraphNode,
  type Store,
} from '@crg/core';
import { Connection } from './connection.js';
import { BATCH_SIZES, queries, type Insert } from './queries.js';
import { WordIndex } from './word-index.js';

const bytesOf = (numbers: Int32Array): Buffer => Buffer.from(numbers.buffer, numbers.byteOffset, numbers.byteLength);

function numbersOf(bytes: Uint8Array): Int32Array {
  const aligned = bytes.byteOffset % 4 ? Uint8Array.from(bytes) : bytes;
  return new Int32Array(aligned.buffer, aligned.byteOffset, aligned.byteLength >> 2);
}

const addressRange = (file: number): number[] => [file * SLOTS_PER_FILE, (file + 1) * SLOTS_PER_FILE];

/** Of the file and slot that start at `at`. */
const addressAt = (edges: Int32Array, at: number): number => edges[at] * SLOTS_PER_FILE + edges[at + 1];

class SqliteStore implements Store {
  private readonly words: WordIndex;
  /** For one transaction: another writer may add to them. */
  private types: EdgeType[] | undefined;

  constructor(readonly sql: Connection) {
    this.words = new WordIndex(sql);
  }

  beginRead(): void {
    this.types = undefined;
    this.sql.run('BEGIN');
  }

  tryBeginWrite(): boolean {
    this.types = undefined;
    return this.sql.tryBeginWrite();
  }

  commit(): void {
    this.sql.run('COMMIT');
  }

  rollback(): void {
    this.words.forget();
    if (this.sql.database.inTransaction) this.sql.run('ROLLBACK');
  }

  close(): void {
    this.sql.database.close();
  }

  value(key: string): string | undefined {
    return this.sql.one(queries.value(), key);
  }
  setValue(key: string, value: string): void {
    this.sql.run(queries.setValue(), [key, value]);
  }

  fileRecords(): unknown[] {
    return JSON.parse(`[${this.sql.one(queries.fileRecords()) ?? ''}]`);
  }
  putFileRecord(file: number, record: unknown): void {
    this.sql.run(queries.putFile(), [file, JSON.stringify(record)]);
  }

  deleteFile(file: number): void {
    this.replaceEdges(file, new Int32Array());
    this.replaceNodeSets(file, { testSlots: [], undispatchedSlots: [] });
    for (const part of [queries.nodes, queries.edges, queries.links, queries.lookups])
      this.sql.run(part.delete(), [file]);
    this.setProvidedKeys(file, []);
    this.sql.run(queries.deleteFile(), [file]);
  }

  contentData(key: string): Uint8Array | undefined {
    return this.sql.one(queries.contentData(), key);
  }
  contentNote(key: string): string | undefined {
    return this.sql.one(queries.contentNote(), key);
  }
  putContent(key: string, { note, data }: CachedContent): void {
    this.sql.run(queries.putContent(), [key, note, data]);
  }
  setSpare(key: string, spare: boolean): void {
    this.sql.run(spare ? queries.addSpare() : queries.removeSpare(), [key]);
  }

  trimSpares(keep: number): void {
    this.sql.run(queries.trimContents(), [keep]);
    this.sql.run(queries.trimSpares(), [keep]);
  }

  providers(key: string): number[] {
    return this.sql.run(queries.providers(), [key]).map(([file]) => file as number);
  }

  setProvidedKeys(file: number, keys: readonly string[]): void {
    this.sql.run(queries.deleteProviders(), [file]);
    this.insert(
      queries.addProviders,
      keys.flatMap((key) => [key, file]),
    );
  }

  edgeTypes(): EdgeType[] {
    return (this.types ??= this.sql.run(queries.edgeTypes()).map(([type]) => JSON.parse(type as string)));
  }

  addEdgeType(type: EdgeType): void {
    this.sql.run(queries.addEdgeType(), [this.edgeTypes().length, JSON.stringify(type)]);
    this.types = undefined;
  }

  putResolution(file: number, resolution: FileResolution): void {
    this.replaceEdges(file, resolution.edges);
    this.replaceNodeSets(file, resolution);
    this.sql.run(queries.nodes.put(), [file, resolution.nodes]);
    for (const part of ['edges', 'links', 'lookups'] as const)
      this.sql.run(queries[part].put(), [file, bytesOf(resolution[part])]);
  }

  nodesOf(file: number): string | undefined {
    return this.sql.one(queries.nodes.get(), file);
  }

  edgesOf(file: number): Int32Array | undefined {
    const bytes = this.sql.one<Uint8Array>(queries.edges.get(), file);
    return bytes && numbersOf(bytes);
  }

  edgesAt(file: number, end: 'source' | 'target', slot?: number): number[] {
    const range =
      slot === undefined ? addressRange(file) : [slot, slot + 1].map((bound) => file * SLOTS_PER_FILE + bound);
    return JSON.parse(`[${this.sql.one(queries.edgesAt[end](), ...range) ?? ''}]`);
  }

  forEachFile(part: 'links' | 'lookups', visit: (file: number, numbers: Int32Array) => void): void {
    for (let last = -1; ;) {
      const [[list, bytes]] = this.sql.run(queries[part].page(), [last]) as [string | null, Uint8Array | null][];
      if (list === null) return;
      const [filesAndSizes, numbers] = [JSON.parse(`[${list}]`) as number[], numbersOf(bytes ?? new Uint8Array())];
      for (let at = 0, start = 0; at < filesAndSizes.length; at += 2) {
        last = Math.max(last, filesAndSizes[at]);
        visit(filesAndSizes[at], numbers.subarray(start, (start += filesAndSizes[at + 1] >> 2)));
      }
    }
  }

  search(graph: Graph, query: string): { node: GraphNode; score: number }[] {
    return this.words.search(graph, query);
  }

  private replaceEdges(file: number, edges: Int32Array): void {
    const old = this.edgesOf(file) ?? new Int32Array();
    if (bytesOf(old).equals(bytesOf(edges))) return;
    for (let at = 0; at < old.length; at += EDGE_WIDTH) {
      this.sql.run(queries.deleteEdge(), [addressAt(old, at + 3), addressAt(old, at + 1), old[at], file, old[at + 5]]);
    }
    const types = this.edgeTypes();
    const rows: number[] = [];
    for (let at = 0; at < edges.length; at += EDGE_WIDTH) {
      const overrides = types[edges[at]].kind === 'OVERRIDES' ? 1 : 0;
      rows.push(addressAt(edges, at + 3), addressAt(edges, at + 1), edges[at], file, edges[at + 5], overrides);
    }
    this.insert(queries.addEdges, rows);
  }

  /** `values` holds one row after another. */
  private insert({ columns, statements }: Insert, values: readonly unknown[]): void {
    let at = 0;
    BATCH_SIZES.forEach((size, position) => {
      while (at + size * columns <= values.length)
        this.sql.run(statements[position](), values.slice(at, (at += size * columns)));
    });
  }

  private replaceNodeSets(file: number, slots: Pick<FileResolution, 'testSlots' | 'undispatchedSlots'>): void {
    for (const [set, members] of [
      [queries.tests, slots.testSlots],
      [queries.undispatched, slots.undispatchedSlots],
    ] as const) {
      this.sql.run(set.deleteRange(), addressRange(file));
      this.insert(
        set.add,
        members.map((slot) => file * SLOTS_PER_FILE + slot),
      );
    }
  }
}

export const openStore = async (dataDir: string | undefined, name: string): Promise<Store> =>
  new SqliteStore(await Connection.open(dataDir === undefined ? ':memory:' : path.join(dataDir, `${name}.db`)));
