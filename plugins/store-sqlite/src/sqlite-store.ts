import path from 'node:path';
import {
  FileEdge,
  SLOTS_PER_FILE,
  sourceAddress,
  targetAddress,
  type CachedContent,
  type EdgeType,
  type FileResolution,
  type Graph,
  type GraphNode,
  type NodeTexts,
  type Store,
} from '@crg/core';
import { Connection } from './connection.js';
import { queries, type Range } from './queries.js';
import type { Tables } from './schema.js';
import { WordIndex } from './word-index.js';

const bytesOf = (numbers: Int32Array): Buffer => Buffer.from(numbers.buffer, numbers.byteOffset, numbers.byteLength);

function numbersOf(bytes: Uint8Array): Int32Array {
  const aligned = bytes.byteOffset % 4 ? Uint8Array.from(bytes) : bytes;
  return new Int32Array(aligned.buffer, aligned.byteOffset, aligned.byteLength >> 2);
}

/** The addresses of a file's nodes, or of one of them. */
function addressRange(file: number, slot?: number): Range {
  const start = file * SLOTS_PER_FILE + (slot ?? 0);
  return { start, end: start + (slot === undefined ? SLOTS_PER_FILE : 1) };
}

/** What `group_concat` made of JSON values. */
const parseList = <Item>([{ list }]: { list: string | null }[]): Item[] => JSON.parse(`[${list ?? ''}]`);

class SqliteStore implements Store {
  /** For one transaction: another writer may add to them. */
  private types: EdgeType[] | undefined;

  constructor(
    readonly sql: Connection,
    private readonly words: WordIndex,
  ) {}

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
    if (this.sql.database.inTransaction) this.sql.run('ROLLBACK');
  }

  close(): void {
    this.words.close();
    this.sql.database.close();
  }

  value(key: string): string | undefined {
    return queries.value(this.sql, { key }).at(0)?.value;
  }
  setValue(key: string, value: string): void {
    queries.setValue(this.sql, { key, value });
  }

  fileRecords(): unknown[] {
    return parseList(queries.fileRecords(this.sql));
  }
  putFileRecord(file: number, record: unknown): void {
    queries.putFile(this.sql, { id: file, record: JSON.stringify(record) });
  }

  deleteFile(file: number): void {
    this.replaceEdges(file, new Int32Array());
    this.replaceNodeSets(file, { testSlots: [], undispatchedSlots: [] });
    for (const remove of [...queries.deleteParts, queries.deleteProviders, queries.deleteFile])
      remove(this.sql, { file });
  }

  contentData(key: string): Uint8Array | undefined {
    return queries.contentData(this.sql, { key }).at(0)?.data;
  }
  contentNote(key: string): string | undefined {
    return queries.contentNote(this.sql, { key }).at(0)?.note;
  }
  putContent(key: string, { note, data }: CachedContent): void {
    queries.putContent(this.sql, { key, note, data });
  }
  setSpare(key: string, spare: boolean): void {
    (spare ? queries.addSpare : queries.removeSpare)(this.sql, { key });
  }

  trimSpares(keep: number): void {
    queries.trimContents(this.sql, { keep });
    queries.trimSpares(this.sql, { keep });
  }

  providers(key: string): number[] {
    return queries.providers(this.sql, { key }).map(({ file }) => file);
  }

  setProvidedKeys(file: number, keys: readonly string[]): void {
    queries.deleteProviders(this.sql, { file });
    queries.addProviders(
      this.sql,
      keys.map((key) => ({ key, file })),
    );
  }

  edgeTypes(): EdgeType[] {
    return (this.types ??= queries.edgeTypes(this.sql).map(({ type }) => JSON.parse(type)));
  }

  addEdgeType(type: EdgeType): void {
    queries.addEdgeType(this.sql, { id: this.edgeTypes().length, type: JSON.stringify(type) });
    this.types = undefined;
  }

  putResolution(file: number, resolution: FileResolution): void {
    this.replaceEdges(file, resolution.edges);
    this.replaceNodeSets(file, resolution);
    queries.nodes.put(this.sql, { file, data: resolution.nodes });
    for (const part of ['edges', 'links', 'lookups'] as const)
      queries[part].put(this.sql, { file, data: bytesOf(resolution[part]) });
  }

  nodesOf(file: number): string | undefined {
    return queries.nodes.get(this.sql, { file }).at(0)?.data;
  }

  edgesOf(file: number): Int32Array | undefined {
    const bytes = queries.edges.get(this.sql, { file }).at(0)?.data;
    return bytes && numbersOf(bytes);
  }

  edgesAt(file: number, end: 'source' | 'target', slot?: number): number[] {
    return parseList(queries.edgesAt[end](this.sql, addressRange(file, slot)));
  }

  forEachFile(part: 'links' | 'lookups', visit: (file: number, numbers: Int32Array) => void): void {
    for (let after = -1; ;) {
      const [page] = queries[part].page(this.sql, { after });
      const [files, sizes]: number[][] = [JSON.parse(page.files), JSON.parse(page.sizes)];
      if (files.length === 0) return;
      const numbers = numbersOf(page.bytes ?? new Uint8Array());
      for (let at = 0, start = 0; at < files.length; at++) {
        after = Math.max(after, files[at]);
        visit(files[at], numbers.subarray(start, (start += sizes[at] >> 2)));
      }
    }
  }

  search(graph: Graph, query: string, texts?: NodeTexts): { node: GraphNode; score: number }[] {
    return this.words.search(graph, query, texts);
  }

  private replaceEdges(file: number, edges: Int32Array): void {
    const old = this.edgesOf(file) ?? new Int32Array();
    if (bytesOf(old).equals(bytesOf(edges))) return;
    for (const row of this.edgeRows(file, old)) queries.deleteEdge(this.sql, row);
    queries.addEdges(this.sql, this.edgeRows(file, edges));
  }

  private edgeRows(file: number, edges: Int32Array): Tables['edges'][] {
    const types = this.edgeTypes();
    const rows: Tables['edges'][] = [];
    for (let at = 0; at < edges.length; at += FileEdge.width) {
      const type = edges[at + FileEdge.type];
      rows.push({
        target: targetAddress(edges, at),
        source: sourceAddress(edges, at),
        type,
        file,
        line: edges[at + FileEdge.line],
        overrides: types[type]?.kind === 'OVERRIDES' ? 1 : 0,
      });
    }
    return rows;
  }

  private replaceNodeSets(file: number, slots: Pick<FileResolution, 'testSlots' | 'undispatchedSlots'>): void {
    const range = addressRange(file);
    for (const [set, members] of [
      [queries.tests, slots.testSlots],
      [queries.undispatched, slots.undispatchedSlots],
    ] as const) {
      set.deleteRange(this.sql, range);
      set.add(
        this.sql,
        members.map((slot) => ({ node: range.start + slot })),
      );
    }
  }
}

export async function openStore(dataDir: string | undefined, name: string): Promise<Store> {
  const fileFor = (part: string): string =>
    dataDir === undefined ? ':memory:' : path.join(dataDir, `${name}${part}.db`);
  return new SqliteStore(await Connection.open(fileFor('')), new WordIndex(fileFor('-words')));
}
