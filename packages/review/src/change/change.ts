import { isSymbol, type Graph, type GraphNode } from '@crg/core';
import type { Comparison, FileChange, Snapshot } from '@crg/indexer';
import type { ChangeKind, UnanalysedFile, Unknown } from '@crg/reports';
import { type BrokenUse, findBreaks, lostInjections } from '@crg/resolver';
import type { Revisions } from '../git/revisions.js';
import { RULE_FILES } from '../settings/settings.js';
import { brokenLinks } from './broken-links.js';
import { DepartedGraph } from './departed-graph.js';
import type { DependencyChanges } from './dependencies.js';
import { type Pair, pairSymbols, renamedFiles } from './pairing.js';
import { signatureIn } from './signatures.js';
import { isGuarded } from './guards.js';
import { surroundingsOf } from './surroundings.js';
import { changedWiring, isUsedByCode } from './wiring.js';

export interface ChangedSymbol {
  node: GraphNode;
  change: ChangeKind;
  /** The graph that holds `node`: the head's, or for a deleted symbol a view that has it back. */
  graph: Graph;
  /** Where a moved symbol was. */
  movedFrom?: string;
  /** Of a symbol whose signature changed. */
  signatures?: { before: string; after: string };
  /** Its versions at the base and the head. Only code has them. */
  pair?: Pair;
}

const UNREAD = {
  byNoPlugin: 'no language plugin reads it',
  byNoCode: 'no code is known to use it',
  config: 'only its effect on imports and dependencies is followed',
};

function memoized(read: (path: string) => string | undefined): (path: string) => string | undefined {
  const texts = new Map<string, string | undefined>();
  return (path) => (texts.has(path) ? texts : texts.set(path, read(path))).get(path);
}

/** What a comparison means, symbol by symbol. */
export class Change {
  readonly files: readonly FileChange[];
  readonly symbols: ChangedSymbol[];
  /** The Routes, Packages and files that are not code among its seeds. */
  readonly wiring: ChangedSymbol[];
  readonly unanalysed: UnanalysedFile[] = [];
  /** The paths that were asked for, and do not differ. */
  readonly unchanged: string[] = [];
  readonly warnings: string[] = [];
  /** Why a verdict on this change could be too calm. */
  readonly blindSpots: Unknown[] = [];
  /** Those of `unanalysed` that no plugin reads for a purpose, and changed code around an old syntax error. */
  readonly unfollowed: Unknown[] = [];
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
    readonly dependencies: DependencyChanges,
    only?: ReadonlySet<string>,
  ) {
    this.files = comparison.changes.filter(({ path }) => only?.has(path) ?? true);
    const skipped = new Map(head.skipped.map(({ path, reason }) => [path, reason]));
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
    const changed = this.#changedNodes();
    const isCode = ({ node }: ChangedSymbol): boolean =>
      isSymbol(node) || (node.kind === 'File' && !node.traits.includes('data'));
    this.symbols = changed.filter((one) => isCode(one) && (only?.has(one.node.file_path) ?? true));
    this.wiring = changed.filter((one) => !isCode(one));
    for (const file of this.files) this.#inspect(file, skipped.get(file.path));
    this.warnings.push(...dependencies.faults.map(({ path, reason }) => `${path}: ${reason}.`));
  }

  /** The changed symbols whose behaviour may differ: all but the moved ones. */
  get seeds(): ChangedSymbol[] {
    return this.symbols.filter(({ change }) => change !== 'moved');
  }

  /** The uses that worked at the base and cannot work now. */
  get brokenUses(): readonly BrokenUse[] {
    return this.#faultyUses.filter(({ isDoubtful }) => !isDoubtful);
  }

  /** The uses that lost their target, and cannot be judged. */
  get doubtfulUses(): readonly BrokenUse[] {
    return this.#faultyUses.filter(({ isDoubtful }) => isDoubtful);
  }

  get #faultyUses(): readonly BrokenUse[] {
    const { comparison, head, renames } = this;
    const textOf = memoized((path) => head.textOf(path));
    const readable = comparison.affected.filter((path) => !head.skipped.some((file) => file.path === path));
    const surroundings = surroundingsOf(head, textOf, (path) => comparison.textOf(path), this.dependencies);
    return (this.#brokenUses ??= [
      ...findBreaks(comparison.world, head.world, readable, renames, surroundings).map((use) =>
        isGuarded(use, textOf) ? { ...use, isDoubtful: true } : use,
      ),
      ...lostInjections(
        comparison.world,
        head.world,
        comparison.affected,
        this.dependencies.changed.some(({ before }) => before === null),
      ),
      ...brokenLinks(comparison, head),
    ]);
  }

  /** What a node of the base has become at the head. */
  survivorOf({ qualified_name: name }: GraphNode): GraphNode | undefined {
    const successor = this.#successors.has(name) ? this.#successors.get(name) : name;
    return successor === undefined ? undefined : this.head.graph.node(successor);
  }

  #changedNodes(): ChangedSymbol[] {
    const { graph } = this.head;
    const present = this.#pairs.flatMap((pair): ChangedSymbol[] => {
      const { before, after, change } = pair;
      const node = change && after && graph.node(after.qualifiedName);
      if (!node) return [];
      if (change !== 'signature')
        return [{ node, change, graph, pair, movedFrom: change === 'moved' ? before!.path : undefined }];
      const [was, is] = [
        signatureIn(this.baseText(before!.path), before!.facts),
        signatureIn(this.headText(after.path), after.facts),
      ];
      return [{ node, change, graph, pair, signatures: { before: was, after: is } }];
    });
    const wiring = changedWiring(this.comparison, this.head, this.files, this.dependencies.changed);
    for (const node of wiring.present.flatMap((name) => graph.node(name) ?? []))
      present.push({ node, change: 'modified', graph });
    const gone = new Map(this.#pairs.filter(({ after }) => !after).map((pair) => [pair.before!.qualifiedName, pair]));
    const deleted = new Set([...gone.keys(), ...wiring.deleted]);
    if (deleted.size === 0) return present;
    const base = this.comparison.graph();
    const nodes = [...deleted].flatMap((name) => base.node(name) ?? []);
    const departed = new DepartedGraph(graph, base, nodes, (node) => this.survivorOf(node));
    return [
      ...present,
      ...nodes.map(({ qualified_name: name }): ChangedSymbol => ({
        node: departed.ghosts.get(name)!,
        change: 'deleted',
        graph: departed,
        pair: gone.get(name),
      })),
    ];
  }

  readonly baseText = memoized((path) => this.comparison.textOf(path));
  readonly headText = memoized((path) => this.head.textOf(path));

  #isSource(path: string): boolean {
    return this.head.world.sources.has(path) || this.comparison.world.sources.has(path);
  }

  /** Undefined for a file that is not code, and whose effect is followed all the same. */
  #whyUnread(path: string): string | undefined {
    const seed = this.wiring.find(({ node }) => node.qualified_name === path);
    if (this.dependencies.explained.has(path) || (seed && isUsedByCode(seed.graph, seed.node))) return undefined;
    const isConfig = this.head.world.configs.has(path) || this.comparison.world.configs.has(path);
    const isManifest = seed !== undefined && seed.graph.childrenOf(seed.node).length > 0;
    if (this.dependencies.lockfiles.includes(path) || (isConfig && (!seed || isManifest))) return UNREAD.config;
    return seed ? UNREAD.byNoCode : UNREAD.byNoPlugin;
  }

  #inspect({ path }: FileChange, skippedFor: string | undefined): void {
    if (RULE_FILES.includes(path)) this.warnings.push(`The change edits ${path}, which sets crg's own rules.`);
    if (skippedFor !== undefined)
      this.blindSpots.push({ file_path: path, reason: `${path} was skipped: ${skippedFor.replace(/\.$/, '')}.` });
    if (skippedFor !== undefined || !this.#isSource(path)) {
      const reason = skippedFor ?? this.#whyUnread(path);
      if (reason !== undefined) this.unanalysed.push({ file_path: path, reason });
      if (reason === UNREAD.byNoPlugin || reason === UNREAD.byNoCode) this.unfollowed.push({ file_path: path, reason });
      return;
    }
    const errors = this.head.world.factsOf(path)?.errorLines ?? [];
    if (errors.length === 0) return;
    const message = `${path}:${errors[0]} has a syntax error, so symbols around it may be missed.`;
    this.warnings.push(message);
    if (errors.length > (this.comparison.world.factsOf(path)?.errorLines.length ?? 0))
      this.blindSpots.push({ file_path: path, reason: message });
    else if (this.#hidesChange(path)) this.unfollowed.push({ file_path: path, reason: message });
  }

  /** Whether a syntax error that the base had too lies in the own code of a changed symbol. */
  #hidesChange(path: string): boolean {
    const { symbols, errorLines } = this.head.world.factsOf(path)!;
    const changed = new Set(this.symbols.map(({ node }) => node.qualified_name));
    return errorLines.some((line) => {
      const { localName = '' } =
        symbols.findLast(({ lineStart, lineEnd }) => lineStart <= line && line <= lineEnd) ?? {};
      return changed.has(localName ? `${path}::${localName}` : path);
    });
  }
}
