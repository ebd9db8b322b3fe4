import { compareText, pushFileEdge, type End, type FileId, type Slot } from '@crg/core';
import type { Layout, Linker, Links } from '@crg/linker';
import { present } from '../damage.js';
import type { FileRecord } from '../file-record.js';
import { EdgeTypes, fileLinksOf } from '../graph/graph-writer.js';
import { decodeNodes, encodeNodes } from '../graph/node-codec.js';
import type { Workspace } from '../workspace.js';
import type { LinkRecord } from './link-record.js';
import { linkRowsOf } from './link-rows.js';
import type { Relinking } from './relink.js';
import { digestOf, needsOf } from './stored-wires.js';

/** Turns links into what the store keeps. */
export class LinkWriter {
  readonly #old: ReadonlyMap<string, LinkRecord>;
  readonly #ids = new Map<string, FileId>();
  readonly #linkedSlots = new Map<string, Map<string, Slot>>();
  readonly #symbolSlots = new Map<FileId, Map<string, Slot>>();
  readonly #types: EdgeTypes;
  #lastId: number;

  constructor(
    private readonly workspace: Workspace,
    private readonly job: Relinking,
    private readonly files: ReadonlyMap<string, FileRecord>,
    private readonly layout: Layout,
    private readonly linker: Linker,
  ) {
    this.#old = new Map(job.before.links.map((record) => [record.path, record]));
    this.#types = new EdgeTypes(workspace.store);
    this.#lastId = job.records.reduce((highest, { id }) => Math.max(highest, id), job.before.lastId);
  }

  write(fresh: Map<string, Links>): { links: LinkRecord[]; rewritten: FileId[] } {
    const { layout, linker, workspace } = this;
    const assetsOf = ({ edges }: Links): string[] =>
      [...new Set(edges.map(({ target }) => target.file))].filter((path) => !layout.isSource(path));
    const kept = [...this.#old.values()].filter(({ path }) => !fresh.has(path));
    const uses = new Map([
      ...kept.map(({ path, assets = [] }) => [path, assets] as const),
      ...[...fresh].map(([path, links]) => [path, assetsOf(links)] as const),
    ]);
    // A file that is not code is test code if only tests use it.
    const isForTests = new Map<string, boolean>();
    for (const [user, assets] of uses)
      for (const path of assets) isForTests.set(path, (isForTests.get(path) ?? true) && layout.isTest(user));
    const isTest = (path: string): boolean =>
      layout.isSource(path)
        ? layout.isTest(path)
        : (this.job.overrideOf(path) ?? (!linker.offering.has(path) && isForTests.get(path) === true));
    const isNode = (path: string): boolean =>
      !layout.isSource(path) && (isForTests.has(path) || linker.offering.has(path));
    for (const path of new Set([...isForTests.keys(), ...kept.map((record) => record.path)])) {
      const old = this.#old.get(path);
      if (
        fresh.has(path) ||
        (old && (layout.isSource(path) || (isNode(path) && isTest(path) === (old.isTest ?? false))))
      )
        continue;
      const record = this.files.get(path);
      fresh.set(path, linker.linksOf(path, record ? needsOf(workspace.store, record) : []));
    }

    const records = new Map(this.#old);
    const rewritten: FileId[] = [];
    for (const [path, links] of fresh) {
      const old = this.#old.get(path);
      const isEmpty = links.nodes.length + links.edges.length + links.openRequests.length === 0 && !isNode(path);
      const record = isEmpty ? undefined : this.#put(path, links, isTest(path), assetsOf(links), old);
      if (record === old) continue;
      rewritten.push((record ?? old)!.id);
      if (record) records.set(path, record);
      else if (records.delete(path)) workspace.store.deleteFile(old!.id);
    }
    return { links: [...records.values()].sort((a, b) => compareText(a.path, b.path)), rewritten };
  }

  #put(path: string, links: Links, isTest: boolean, assets: string[], old: LinkRecord | undefined): LinkRecord {
    const { store, languages } = this.workspace;
    const language = this.layout.isSource(path) ? languages.of(path) : undefined;
    const nodes = linkRowsOf(
      path,
      language && (language.nameOf?.(path) ?? language.id),
      isTest,
      links.nodes,
      links.possibleCalls,
    );
    const text = encodeNodes(nodes);
    // A symbol keeps its slot with its name, so the digest needs none of those, which are costly to find.
    const ends = links.edges.map(
      ({ kind, source, target, line }) => [kind, this.#placeOf(source), this.#placeOf(target), line] as const,
    );
    const digest = digestOf(JSON.stringify([text, ends, links.openRequests]));
    if (digest === old?.digest) return old;
    const [edges, betweenSources]: number[][] = [[], []];
    ends.forEach(([kind, source, target, line], at) => {
      const [from, to] = [this.#slotOf(source), this.#slotOf(target)];
      if (from === undefined || to === undefined) return;
      const [a, b] = [links.edges[at].source.file, links.edges[at].target.file];
      const lists = a !== b && this.layout.isSource(a) && this.layout.isSource(b) ? [edges, betweenSources] : [edges];
      for (const list of lists) pushFileEdge(list, this.#types.idOf({ kind }), source.id, from, target.id, to, line);
    });
    const id = this.#idOf(path);
    store.putResolution(id, {
      nodes: text,
      edges: new Int32Array(edges),
      links: fileLinksOf(betweenSources, undefined),
      lookups: new Int32Array(),
      testSlots: [],
      undispatchedSlots: [],
    });
    const record: LinkRecord = {
      isLinks: true,
      id,
      path,
      slots: nodes.rows.length,
      digest,
      isTest: isTest || undefined,
      assets: assets.length > 0 ? assets : undefined,
      openRequests: links.openRequests.length > 0 ? links.openRequests : undefined,
    };
    store.putFileRecord(id, record);
    return record;
  }

  #idOf(path: string): FileId {
    if (!this.#ids.has(path)) this.#ids.set(path, this.#old.get(path)?.id ?? ++this.#lastId);
    return this.#ids.get(path)!;
  }

  /** A linked node has its slot; a symbol its name. */
  #placeOf({ file, name }: End): { id: FileId; at: Slot | string } {
    if (!this.#linkedSlots.has(file))
      this.#linkedSlots.set(file, new Map(this.linker.nodesIn(file).map((node, at) => [node.localName, at + 1])));
    const slot = this.#linkedSlots.get(file)!.get(name);
    const isSymbol = slot === undefined && this.layout.isSource(file);
    return isSymbol ? { id: this.files.get(file)!.id, at: name } : { id: this.#idOf(file), at: slot ?? 0 };
  }

  #slotOf({ id, at }: { id: FileId; at: Slot | string }): Slot | undefined {
    if (typeof at === 'number') return at;
    if (!this.#symbolSlots.has(id)) {
      const { rows } = decodeNodes(present(`the nodes of file ${id}`, this.workspace.store.nodesOf(id)));
      this.#symbolSlots.set(id, new Map(rows.map((row) => [row.localName, row.slot])));
    }
    return this.#symbolSlots.get(id)!.get(at);
  }
}
