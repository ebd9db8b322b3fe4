import type { Graph, GraphNode } from '@crg/core';
import type { Comparison, FileChange, Snapshot } from '@crg/indexer';
import type { ChangeKind, UnanalysedFile } from '@crg/reports';
import { type BrokenUse, findBreaks } from '@crg/resolver';
import type { Revisions } from '../git/revisions.js';
import { RULE_FILES } from '../settings/settings.js';
import { DepartedGraph } from './departed-graph.js';
import { type Pair, pairSymbols, renamedFiles } from './pairing.js';

export interface ChangedSymbol {
  node: GraphNode;
  change: ChangeKind;
  /** The graph that holds `node`: the head's, or for a deleted symbol a view that has it back. */
  graph: Graph;
  /** Where a moved symbol was. */
  movedFrom?: string;
}

/** What a comparison means, symbol by symbol. */
export class Change {
  readonly files: readonly FileChange[];
  readonly symbols: ChangedSymbol[];
  readonly unanalysed: UnanalysedFile[] = [];
  readonly warnings: string[] = [];
  /** Why a verdict on this change could be too calm. */
  readonly blindSpots: string[] = [];
  /** A file's path at the base, by its path at the head. */
  readonly renames: Map<string, string>;
  readonly #pairs: Pair[];
  #brokenUses: BrokenUse[] | undefined;
  /** What became of each symbol of a changed file. */
  readonly #successors = new Map<string, string | undefined>();

  /** `only` narrows the change to these files. */
  constructor(
    readonly revisions: Revisions,
    readonly comparison: Comparison,
    private readonly head: Snapshot,
    only?: ReadonlySet<string>,
  ) {
    this.files = comparison.changes.filter(({ path }) => only?.has(path) ?? true);
    const skipped = new Map(head.skipped.map(({ path, reason }) => [path, reason]));
    for (const file of this.files) this.#inspect(file, skipped.get(file.path));
    this.#pairs = pairSymbols(
      comparison.changes
        .filter(({ path }) => !skipped.has(path))
        .map(({ path }) => ({ path, before: comparison.world.factsOf(path), after: head.world.factsOf(path) })),
    );
    for (const { before, after } of this.#pairs)
      if (before) this.#successors.set(before.qualifiedName, after?.qualifiedName);
    const withStatus = (status: string): Set<string> =>
      new Set(comparison.changes.filter((file) => file.status === status).map(({ path }) => path));
    this.renames = renamedFiles(this.#pairs, withStatus('added'), withStatus('deleted'));
    this.symbols = this.#changedSymbols().filter(({ node }) => only?.has(node.file_path) ?? true);
  }

  /** The changed symbols whose behaviour may differ: all but the moved ones. */
  get seeds(): ChangedSymbol[] {
    return this.symbols.filter(({ change }) => change !== 'moved');
  }

  /** The uses that worked at the base and cannot work now. */
  get brokenUses(): readonly BrokenUse[] {
    return (this.#brokenUses ??= findBreaks(
      this.comparison.world,
      this.head.world,
      this.comparison.affected,
      this.renames,
    ));
  }

  /** What a node of the base has become at the head. */
  survivorOf({ qualified_name: name }: GraphNode): GraphNode | undefined {
    const successor = this.#successors.has(name) ? this.#successors.get(name) : name;
    return successor === undefined ? undefined : this.head.graph.node(successor);
  }

  #changedSymbols(): ChangedSymbol[] {
    const { graph } = this.head;
    const present = this.#pairs.flatMap(({ before, after, change }): ChangedSymbol[] => {
      const node = change && after && graph.node(after.qualifiedName);
      return node ? [{ node, change, graph, movedFrom: change === 'moved' ? before!.path : undefined }] : [];
    });
    const deleted = this.#pairs.filter(({ change }) => change === 'deleted');
    if (deleted.length === 0) return present;
    const base = this.comparison.graph();
    const nodes = deleted.flatMap(({ before }) => base.node(before!.qualifiedName) ?? []);
    const departed = new DepartedGraph(graph, base, nodes, (node) => this.survivorOf(node));
    return [
      ...present,
      ...[...departed.ghosts.values()].map((node): ChangedSymbol => ({ node, change: 'deleted', graph: departed })),
    ];
  }

  #isSource(path: string): boolean {
    return this.head.world.sources.has(path) || this.comparison.world.sources.has(path);
  }

  #inspect({ path }: FileChange, skippedFor: string | undefined): void {
    if (RULE_FILES.includes(path)) this.warnings.push(`The change edits ${path}, which sets crg's own rules.`);
    if (skippedFor !== undefined) this.blindSpots.push(`${path} was skipped: ${skippedFor.replace(/\.$/, '')}.`);
    if (skippedFor !== undefined || !this.#isSource(path)) {
      const unread = this.head.world.configs.has(path)
        ? 'only its effect on imports is followed'
        : 'no language plugin reads it';
      this.unanalysed.push({ file_path: path, reason: skippedFor ?? unread });
      return;
    }
    const errors = this.head.world.factsOf(path)?.errorLines ?? [];
    if (errors.length === 0) return;
    const message = `${path}:${errors[0]} has a syntax error, so symbols around it may be missed.`;
    this.warnings.push(message);
    if (errors.length > (this.comparison.world.factsOf(path)?.errorLines.length ?? 0)) this.blindSpots.push(message);
  }
}
