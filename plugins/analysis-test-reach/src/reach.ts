import {
  byQualifiedName,
  compareText,
  type Graph,
  type GraphNode,
  type ReachingTest,
  type ReachOptions,
  type TestReach,
} from '@crg/core';
import { Ambient } from './ambient.js';
import { LANES } from './events.js';
import { heirsOf } from './relations.js';
import { Simulation, type TestRun } from './simulation.js';
import { certainUsers, nodesBehind, possibleUsers, productionUsers } from './suspects.js';
import { unreadTestFiles } from './unread.js';

/** Once this many Tests have been followed one by one, it pays to look at the whole suite. */
const NEARBY_TESTS = 512;

function* firsts<T>(pairs: Iterable<[T, unknown]>): Generator<T> {
  for (const [first] of pairs) yield first;
}

function* lanesIn(lanes: number): Generator<number> {
  for (let rest = lanes; rest !== 0; rest &= rest - 1) yield 31 - Math.clz32(rest & -rest);
}

/** Sums the bits in pairs, then in fours, then in bytes. A loop over them took a tenth of the time of `flows`. */
function laneCount(lanes: number): number {
  const pairs = lanes - ((lanes >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function* batches<T>(items: Iterable<T>): Generator<T[]> {
  let batch: T[] = [];
  for (const item of items) {
    if (batch.push(item) < LANES) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

/**
 * Walks back from the nodes in question to the Tests that may reach them, and simulates only those that are in doubt.
 */
export class Reach implements TestReach {
  readonly #ambient: Ambient;
  readonly #simulation: Simulation;
  #safeSimulation: Simulation | undefined;
  readonly #counted = new Set<GraphNode>();
  /** How many of the Tests in `#counted` reach each node, by its id. */
  readonly #counts: Int32Array;
  /** Nodes whose count is final. */
  readonly #settled = new Set<GraphNode>();
  /** A lower bound for a node's count, proven by edges alone. */
  readonly #proven = new Map<GraphNode, number>();
  /** Nodes to which no Test leads by edges alone. */
  readonly #unproven = new Set<GraphNode>();
  readonly #testFiles: readonly string[];
  /** By path, the Files that stand for their own tests. */
  readonly #unread: ReadonlyMap<string, GraphNode>;
  #fileBounds: { files: GraphNode[][]; lanesById: Int32Array }[] | undefined;

  constructor(private readonly graph: Graph) {
    this.#ambient = new Ambient(graph);
    this.#simulation = new Simulation(graph, this.#ambient);
    this.#unread = new Map(unreadTestFiles(graph).map((file) => [file.file_path, file]));
    this.#testFiles = [...graph.filesWithTests(), ...this.#unread.keys()];
    this.#counts = new Int32Array(graph.idLimit);
  }

  count(node: GraphNode, limit: number): number {
    if (this.#testFiles.length === 0) return 0;
    const known = (): number => Math.min(this.#counts[node.id], limit);
    if (known() === limit || this.#settled.has(node)) return known();
    if (this.#isProven(node, limit)) return limit;
    if (!this.#fileBounds && this.#searchNearby(node, () => known() === limit)) return known();
    for (const tests of batches(this.#uncounted(this.#testsInFilesReaching(node)))) {
      if (known() === limit) return limit;
      this.#tally(tests);
    }
    this.#settled.add(node);
    return known();
  }

  testsOf(nodes: readonly GraphNode[], options?: ReachOptions): ReachingTest[] {
    if (this.#testFiles.length === 0) return [];
    const found = new Map<GraphNode, ReachingTest>();
    const certain = new Set<GraphNode>();
    for (const [test, distance] of nodesBehind(this.#isTest, nodes, (node) => certainUsers(this.graph, node), certain))
      found.set(test, { test, distance });
    // To reach what is certain to lead on is enough. An open request may run a Route and not its handler.
    const targets = new Set([...nodes, ...[...certain].filter(({ kind }) => kind !== 'Route')]);
    const doubtful = new Map(
      [...nodesBehind(this.#isTest, nodes, this.#allUsers)].filter(([test]) => !found.has(test)),
    );
    for (const batch of batches([...doubtful.keys()].flatMap(this.#runsOf))) {
      let reaching = 0;
      this.#simulationFor(options).run(
        batch.map((run) => [run]),
        (node, lanes) => {
          if (targets.has(node)) reaching |= lanes;
        },
        { goals: targets },
      );
      for (const lane of lanesIn(reaching)) {
        const { test, suite } = batch[lane];
        const suites = suite && { suites: [...(found.get(test)?.suites ?? []), suite] };
        found.set(test, { test, distance: doubtful.get(test)!, ...suites });
      }
    }
    return [...found.values()].sort((a, b) => a.distance - b.distance || byQualifiedName(a.test, b.test));
  }

  routesOf(nodes: readonly GraphNode[]): { route: GraphNode; distance: number }[] {
    return [
      ...nodesBehind(
        ({ kind }) => kind === 'Route',
        nodes,
        (node) => productionUsers(this.graph, node),
      ),
    ]
      .map(([route, distance]) => ({ route, distance }))
      .sort((a, b) => a.distance - b.distance || byQualifiedName(a.route, b.route));
  }

  testFiles(options?: ReachOptions): Map<GraphNode, string[]> {
    const filesOf = new Map<GraphNode, Set<string>>();
    for (const batch of batches(this.#testsByFile().flat().flatMap(this.#runsOf))) {
      this.#simulationFor(options).run(
        batch.map((run) => [run]),
        (node, lanes) => {
          const files = filesOf.get(node) ?? filesOf.set(node, new Set()).get(node)!;
          for (const lane of lanesIn(lanes)) files.add((batch[lane].suite ?? batch[lane].test).file_path);
        },
      );
    }
    return new Map([...filesOf].map(([node, files]) => [node, [...files].sort(compareText)]));
  }

  unreadFiles(): GraphNode[] {
    return [...this.#unread.values()];
  }

  #unreadAround({ file_path, traits }: GraphNode): GraphNode | GraphNode[] {
    return traits.includes('folder-setup') ? this.unreadFiles() : (this.#unread.get(file_path) ?? []);
  }

  #simulationFor({ isSafe }: ReachOptions = {}): Simulation {
    return isSafe ? (this.#safeSimulation ??= new Simulation(this.graph, this.#ambient, true)) : this.#simulation;
  }

  #isProven(node: GraphNode, limit: number): boolean {
    let isEnough = false;
    const usersOf = (used: GraphNode): GraphNode[] => {
      isEnough ||= Math.max(this.#proven.get(used) ?? 0, this.#counts[used.id]) >= limit;
      const hasNoTests = this.#unproven.has(used) || (this.#settled.has(used) && this.#counts[used.id] === 0);
      return isEnough || hasNoTests ? [] : certainUsers(this.graph, used);
    };
    const passed = new Set<GraphNode>();
    const tests = nodesBehind(this.#isTest, [node], usersOf, passed);
    let found = 0;
    while (!isEnough && !tests.next().done) isEnough ||= ++found >= limit;
    if (isEnough) this.#proven.set(node, Math.max(limit, this.#proven.get(node) ?? 0));
    else if (found === 0) for (const other of passed) this.#unproven.add(other);
    return isEnough;
  }

  /**
   * Counts the Tests behind a node, nearest first. False if there are too many of them for this to be the quick way.
   */
  #searchNearby(node: GraphNode, isEnough: () => boolean): boolean {
    const passed = new Set<GraphNode>();
    const suspects = nodesBehind(
      this.#isTest,
      [node],
      (used) => (this.#settled.has(used) ? [] : this.#allUsers(used)),
      passed,
    );
    for (const tests of batches(this.#uncounted(firsts(suspects)))) {
      this.#tally(tests);
      if (isEnough()) return true;
      if (this.#counted.size > NEARBY_TESTS) return false;
    }
    for (const other of passed) this.#settled.add(other);
    return true;
  }

  /** Each file's Tests, followed as one, bound what each of them reaches. That rules out most Tests in a few runs. */
  *#testsInFilesReaching(node: GraphNode): Generator<GraphNode> {
    this.#fileBounds ??= [...batches(this.#testsByFile())].map((files) => {
      const lanesById = new Int32Array(this.graph.idLimit);
      this.#simulation.run(
        files.map((tests) => tests.map((test) => ({ test }))),
        (reached, lanes) => (lanesById[reached.id] = lanes),
        { isUpperBound: true },
      );
      return { files, lanesById };
    });
    for (const { files, lanesById } of this.#fileBounds)
      for (const lane of lanesIn(lanesById[node.id])) yield* files[lane];
  }

  #testsByFile(): GraphNode[][] {
    return this.#testFiles.map((file) => this.graph.nodesIn(file).filter(this.#isTest));
  }

  #tally(tests: readonly GraphNode[]): void {
    this.#simulation.run(
      tests.map((test) => [{ test }]),
      (node, lanes) => (this.#counts[node.id] += laneCount(lanes)),
    );
    for (const test of tests) this.#counted.add(test);
  }

  *#uncounted(tests: Iterable<GraphNode>): Generator<GraphNode> {
    for (const test of tests) if (!this.#counted.has(test)) yield test;
  }

  readonly #isTest = ({ kind, file_path }: GraphNode): boolean =>
    kind === 'Test' || (kind === 'File' && this.#unread.has(file_path));

  /** What an inherited Test reaches depends on the class that runs it. */
  readonly #runsOf = (test: GraphNode): TestRun[] => {
    const heirs = heirsOf(this.graph, test);
    if (heirs.length === 0) return [{ test }];
    // No runner takes an abstract class.
    const all = [this.graph.parentOf(test)!, ...heirs];
    const concrete = all.filter(({ traits }) => !traits.includes('abstract'));
    return (concrete.length > 0 ? concrete : all).map((suite) => ({ test, suite }));
  };

  readonly #allUsers = (node: GraphNode): GraphNode[] =>
    certainUsers(this.graph, node).concat(
      possibleUsers(this.graph, node),
      this.#ambient.callersOf(node),
      this.#unreadAround(node),
    );
}
