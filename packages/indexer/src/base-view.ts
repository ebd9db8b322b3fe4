import {
  compareText,
  createGraph,
  type End,
  type FileWires,
  type Graph,
  type Need,
  type NodeInput,
  type NodePlace,
  type ResolvedFile,
} from '@crg/core';
import { Linker, type LinkedEdge } from '@crg/linker';
import { nameAt, type ParsedFile } from '@crg/resolver';
import type { Head } from './comparison.js';
import { assignSlots, nodeOf, nodesOf, qualify } from './graph/node-rows.js';
import type { IndexedWorld } from './indexed-world.js';
import { layoutOf } from './links/layout.js';
import { linkRowsOf } from './links/link-rows.js';
import { digestOf, needsOf, offersOf } from './links/stored-wires.js';
import { FileResolver, unresolvedFile } from './resolve/resolution.js';
import type { Source } from './source/source.js';
import type { Workspace } from './workspace.js';

/** How a base differs from the head. */
export interface Difference {
  source: Source;
  world: IndexedWorld;
  /** The files with records that differ, and the others that may resolve otherwise. */
  changed: readonly string[];
  affected: readonly string[];
  /** The part of `affected` whose edges at the base are needed. */
  redirected(): readonly string[];
  /** Those of them that a framework reads as text. */
  parsed: ReadonlyMap<string, ParsedFile>;
  /** Whether the base has a file that the head lacks. */
  hasLostFiles: boolean;
}

/** The base, worked out in memory from the head and the files that differ. */
export class BaseView {
  readonly #resolver: FileResolver;
  readonly #resolved = new Map<string, ResolvedFile>();
  #linker: Linker | undefined;
  #graph: Graph | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly head: Head,
    private readonly base: Difference,
  ) {
    this.#resolver = new FileResolver(workspace.contents, base.world, workspace.options.store);
  }

  /** The base's routes and packages. */
  get linker(): Linker {
    if (this.#linker) return this.#linker;
    const { world, changed, affected, parsed, source } = this.base;
    const headFiles = this.head.state.world.files;
    const offers = (path: string): boolean => headFiles.get(path)?.wires?.offers !== undefined;
    // Where no code offers anything or imports a package, only a file that is gone can have offered something.
    const isApplication =
      [...this.head.state.world.sources].some(offers) || changed.some((path) => headFiles.get(path)?.wires?.outside);
    const own = changed.filter((path) => isApplication || parsed.has(path) || !headFiles.has(path));
    const isRewired = own.some(
      (path) => world.sources.has(path) && (offers(path) || this.#wiresOf(path)?.offers.length),
    );
    for (const path of [...own, ...affected.filter((one) => isRewired || offers(one))]) this.#resolve(path);
    const records = world.records.map((record) => {
      const resolved = this.#resolved.get(record.path);
      const isTest = this.head.overrideOf(record.path) ?? resolved?.isTest ?? headFiles.get(record.path)?.isTest;
      const wires = resolved ? { imported: resolved.wires?.imported } : headFiles.get(record.path)?.wires;
      return { ...record, isTest: isTest || undefined, wires };
    });
    const offered = records.flatMap((record) => {
      const stored = headFiles.get(record.path);
      return this.#resolved.has(record.path) || !stored
        ? (this.#wiresOf(record.path)?.offers ?? [])
        : offersOf(this.workspace.store, stored);
    });
    return (this.#linker = new Linker(
      offered,
      layoutOf(source, new Map(records.map((record) => [record.path, record]))),
    ));
  }

  /**
   * The changed and redirected files' nodes and edges, the links into them, and the nodes of the files that they reach.
   */
  get graph(): Graph {
    if (this.#graph) return this.#graph;
    const { world, changed } = this.base;
    const paths = [...new Set([...this.base.redirected(), ...changed])]
      .filter((path) => world.files.has(path))
      .sort(compareText);
    const files = new Set(paths.filter((path) => world.sources.has(path)));
    const resolved = [...files].map((path) => [path, this.#resolve(path)!] as const);
    const nameOf = (place: NodePlace): string => (files.add(place.file), nameAt(world, place));
    const nameOfEnd = ({ file, name }: End): string => (files.add(file), qualify(file, name));
    const edges = [
      ...resolved.flatMap(([file_path, file]) =>
        file.edges.map((edge) => ({ ...edge, source: nameOf(edge.source), target: nameOf(edge.target), file_path })),
      ),
      ...this.#links(paths).map((edge) => ({
        ...edge,
        source: nameOfEnd(edge.source),
        target: nameOfEnd(edge.target),
      })),
    ];
    const constructors = resolved
      .flatMap(([, file]) => file.constructors)
      .map(({ type, constructor }) => ({ type: nameOf(type), constructor: nameOf(constructor) }));
    const nodes = [...files].flatMap((path) => this.#nodesIn(path));
    const names = new Set(nodes.map((node) => node.qualified_name));
    return (this.#graph = createGraph({
      nodes,
      edges: edges.filter(({ source, target }) => names.has(source) && names.has(target)),
      constructors: constructors.filter(({ type, constructor }) => names.has(type) && names.has(constructor)),
    }));
  }

  needsOf(path: string): readonly Need[] {
    const { changed, affected } = this.base;
    const stored = this.head.state.world.files.get(path);
    const isSame = stored && !changed.includes(path) && !affected.includes(path);
    return isSame ? needsOf(this.workspace.store, stored) : (this.#wiresOf(path)?.needs ?? []);
  }

  #resolve(path: string): ResolvedFile | undefined {
    const { world, parsed } = this.base;
    if (!this.#resolved.has(path) && (world.sources.has(path) || parsed.has(path))) {
      this.#resolved.set(path, this.#resolver.resolve(path, parsed.get(path)).resolved);
    }
    return this.#resolved.get(path);
  }

  #wiresOf(path: string): FileWires | undefined {
    return this.#resolve(path)?.wires;
  }

  #links(paths: readonly string[]): (LinkedEdge & { file_path: string })[] {
    const { linker, head, base } = this;
    const headFiles = head.state.world.files;
    const hasOtherOffers = [...paths, ...base.changed].some((path) => {
      const offers = this.#wiresOf(path)?.offers;
      return (offers?.length ? digestOf(JSON.stringify(offers)) : undefined) !== headFiles.get(path)?.wires?.offers;
    });
    const own = new Set(paths);
    const others = head.state.world.records.filter(
      ({ path, wires }) =>
        base.world.files.has(path) && (hasOtherOffers ? wires : base.hasLostFiles && wires?.seeksFiles),
    );
    return [
      ...new Set([...paths, ...others.map(({ path }) => path), ...(hasOtherOffers ? linker.offering : [])]),
    ].flatMap((path) => {
      const stored = headFiles.get(path);
      const needs =
        own.has(path) || !stored ? (this.#wiresOf(path)?.needs ?? []) : needsOf(this.workspace.store, stored);
      const isWanted = ({ target }: LinkedEdge): boolean =>
        own.has(path) || own.has(target.file) || !head.state.graph.node(qualify(target.file, target.name));
      return linker
        .linksOf(path, needs)
        .edges.filter(isWanted)
        .map((edge) => ({ ...edge, file_path: path }));
    });
  }

  #nodesIn(path: string): NodeInput[] {
    const { world } = this.base;
    const facts = world.sources.has(path) ? world.factsOf(path) : undefined;
    const resolved = this.#resolved.get(path) ?? unresolvedFile(this.head.state.world.files.get(path)?.isTest);
    const source = facts && {
      path,
      facts,
      language: world.languageOf(path)!,
      resolved,
      override: this.head.overrideOf(path),
    };
    const code = source && nodesOf(source, assignSlots(source.facts.symbols));
    const linked = linkRowsOf(path, code?.language, false, this.linker.nodesIn(path));
    const rows = [...(code?.rows ?? []), ...linked.rows.slice(code ? 1 : 0)];
    return rows.map((row) => ({
      ...nodeOf(path, linked.language, row, 0),
      parent: qualify(path, rows[row.parent].localName),
    }));
  }
}
