import {
  byQualifiedName,
  type Flow,
  type Flows,
  type Graph,
  type GraphNode,
  roundScore,
  type SecurityKeywords,
  type TestReach,
} from '@crg/core';

export const defaults = {
  max_depth: 15,
  /** Functions with these names are entry points even when they have callers. A trailing `*` stands for any ending. */
  entry_names: ['main', 'Main', 'handler', 'handle', 'lambda_handler', 'handle_*', 'on_*'],
  files_weight: 0.3,
  files_saturation: 4,
  outside_calls_weight: 0.2,
  outside_calls_saturation: 5,
  security_weight: 0.25,
  untested_weight: 0.15,
  depth_weight: 0.1,
  depth_saturation: 10,
};

/** What walks keep about a production node, so that the hundreds of flows through it cost no further look-ups. */
interface Stop {
  node: GraphNode;
  file: { walk: number };
  /** The last walk that came by, and its distance from the start. */
  walk: number;
  depth: number;
  callees?: Stop[];
  callers?: Stop[];
  isSensitive?: boolean;
  isUntested?: boolean;
}

const ratio = (value: number, whole: number): number => value && Math.min(value / whole, 1);

/** Finds flows backwards from the nodes in question, and measures only those that are asked for. */
export class FlowFinder implements Flows {
  readonly #stops = new Map<GraphNode, Stop>();
  readonly #files = new Map<string, { walk: number }>();
  readonly #flows = new Map<GraphNode, Flow>();
  readonly #asIfTested = new Map<GraphNode, Flow>();
  #walks = 0;

  constructor(
    private readonly graph: Graph,
    private readonly settings: typeof defaults,
    private readonly reach: TestReach,
    private readonly keywords: SecurityKeywords,
  ) {}

  entries(): GraphNode[] {
    const production = this.graph
      .files()
      .flatMap((file) => this.graph.nodesIn(file))
      .filter((node) => !node.is_test);
    return production.filter((node) => this.#startsFlow(this.#stop(node))).sort(byQualifiedName);
  }

  entriesOf(nodes: readonly GraphNode[]): GraphNode[] {
    const above = this.#walk(
      nodes.filter((node) => !node.is_test),
      this.#callers,
    );
    return above
      .filter((stop) => this.#startsFlow(stop))
      .map((stop) => stop.node)
      .sort(byQualifiedName);
  }

  members(entry: GraphNode): { node: GraphNode; depth: number }[] {
    const members = this.#walk([entry], this.#callees).map(({ node, depth }) => ({ node, depth }));
    return members.sort((a, b) => a.depth - b.depth || byQualifiedName(a.node, b.node));
  }

  flow(entry: GraphNode, mayUnderstate = false): Flow {
    // Finding the untested members costs far more than all else.
    const asksTests = !mayUnderstate || this.settings.untested_weight < 0;
    const known = asksTests ? this.#flows : this.#asIfTested;
    return known.get(entry) ?? known.set(entry, this.#measure(entry, asksTests)).get(entry)!;
  }

  #measure(entry: GraphNode, asksTests: boolean): Flow {
    const members = this.#walk([entry], this.#callees);
    let [fileCount, outsideCalls, sensitive, untested] = [0, 0, 0, 0];
    for (const member of members) {
      if (member.file.walk !== this.#walks) fileCount++;
      member.file.walk = this.#walks;
      outsideCalls += member.node.outsideCalls;
      if ((member.isSensitive ??= this.keywords.in(member.node).length > 0)) sensitive++;
      if (asksTests && (member.isUntested ??= this.reach.count(member.node, 1) === 0)) untested++;
    }
    const { settings } = this;
    const { depth } = members.at(-1)!;
    const criticality =
      settings.files_weight * ratio(fileCount - 1, settings.files_saturation) +
      settings.outside_calls_weight * ratio(outsideCalls, settings.outside_calls_saturation) +
      settings.security_weight * ratio(sensitive, members.length) +
      settings.untested_weight * ratio(untested, members.length) +
      settings.depth_weight * ratio(depth, settings.depth_saturation);
    return { entry, criticality: roundScore(criticality), depth, nodeCount: members.length, fileCount };
  }

  #startsFlow(stop: Stop): boolean {
    const { kind, name, traits } = stop.node;
    if (kind !== 'Function') return false;
    const isEntry =
      this.#callers(stop).length === 0 ||
      traits.includes('entry') ||
      this.graph.edgesInto(stop.node).some((edge) => edge.kind === 'ROUTES_TO') ||
      this.settings.entry_names.some((known) =>
        known.endsWith('*') ? name.startsWith(known.slice(0, -1)) : name === known,
      );
    return isEntry && this.#callees(stop).length > 0;
  }

  /** Everything within `max_depth` steps of the starts, nearest first. */
  #walk(starts: readonly GraphNode[], next: (stop: Stop) => Stop[]): Stop[] {
    const walk = ++this.#walks;
    const found = [...new Set(starts)].map((node) => Object.assign(this.#stop(node), { walk, depth: 0 }));
    for (const stop of found) {
      if (stop.depth >= this.settings.max_depth) break;
      for (const neighbour of next(stop)) {
        if (neighbour.walk === walk) continue;
        neighbour.walk = walk;
        neighbour.depth = stop.depth + 1;
        found.push(neighbour);
      }
    }
    return found;
  }

  readonly #callers = (stop: Stop): Stop[] =>
    (stop.callers ??= this.graph.callersOf(stop.node).map((node) => this.#stop(node)));

  readonly #callees = (stop: Stop): Stop[] => {
    if (stop.callees) return stop.callees;
    const calls = this.graph.edgesFrom(stop.node).filter((edge) => edge.kind === 'CALLS');
    const targets = new Set(
      calls.flatMap(({ target, exact }) => (exact ? target : [target, ...this.graph.dispatchTargets(target)])),
    );
    return (stop.callees = [...targets]
      .filter((node) => !node.is_test && node !== stop.node)
      .map((node) => this.#stop(node)));
  };

  #stop(node: GraphNode): Stop {
    let stop = this.#stops.get(node);
    if (!stop) {
      if (!this.#files.has(node.file_path)) this.#files.set(node.file_path, { walk: 0 });
      const file = this.#files.get(node.file_path)!;
      stop = {
        node,
        file,
        walk: 0,
        depth: 0,
        callees: undefined,
        callers: undefined,
        isSensitive: undefined,
        isUntested: undefined,
      };
      this.#stops.set(node, stop);
    }
    return stop;
  }
}
