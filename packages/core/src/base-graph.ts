import { appendTo } from './collections.js';
import type { Graph, GraphEdge, GraphNode, OpenRequests } from './graph.js';
import { byQualifiedName, compareText } from './order.js';
import { namesFunction } from './words.js';

/** Whether overriding takes part in choosing this method. */
export const isDispatched = ({ traits }: Pick<GraphNode, 'traits'>): boolean =>
  !traits.includes('static') && !traits.includes('constructor');

const NONE: readonly GraphNode[] = [];

/** The part of a graph that follows from its nodes and edges, wherever those are kept. */
export abstract class BaseGraph implements Graph {
  abstract readonly idLimit: number;
  abstract files(): readonly string[];
  abstract nodesIn(path: string): readonly GraphNode[];
  abstract node(qualifiedName: string): GraphNode | undefined;
  abstract parentOf(node: GraphNode): GraphNode | undefined;
  abstract childrenOf(node: GraphNode): readonly GraphNode[];
  abstract edgesFrom(node: GraphNode): readonly GraphEdge[];
  abstract edgesInto(node: GraphNode): readonly GraphEdge[];
  abstract fileLinks(): ReturnType<Graph['fileLinks']>;
  protected abstract constructorsOf(type: GraphNode): readonly GraphNode[];
  protected abstract typesConstructedBy(constructor: GraphNode): readonly GraphNode[];

  private readonly calls = new Map<GraphNode, readonly GraphEdge[]>();
  private readonly targets = new Map<GraphNode, readonly GraphNode[]>();
  private readonly sources = new Map<GraphNode, readonly GraphNode[]>();
  private unproven: Map<string, GraphNode[]> | undefined;

  /** At least those in which a possible call is a qualified name. */
  protected filesWithUnprovenCalls(): readonly string[] {
    return this.files();
  }

  unprovenCallersOf(node: GraphNode): readonly GraphNode[] {
    if (!this.unproven) {
      this.unproven = new Map();
      for (const caller of this.filesWithUnprovenCalls().flatMap((file) => this.nodesIn(file)))
        for (const name of caller.possibleCalls) if (namesFunction(name)) appendTo(this.unproven, name, caller);
    }
    return this.unproven.get(node.qualified_name) ?? NONE;
  }

  filesWithTests(): readonly string[] {
    return this.files().filter((file) => this.nodesIn(file).some(({ kind }) => kind === 'Test'));
  }

  routesIn(path: string): readonly GraphNode[] {
    return this.nodesIn(path).filter(({ kind }) => kind === 'Route');
  }

  openRequests(): readonly OpenRequests[] {
    return [];
  }

  dispatchTargets(node: GraphNode): readonly GraphNode[] {
    let found = this.targets.get(node);
    if (!found)
      this.targets.set(node, (found = joined(this.alongOverrides(node, 'source'), this.constructorsOf(node))));
    return found;
  }

  dispatchSources(node: GraphNode): readonly GraphNode[] {
    let found = this.sources.get(node);
    if (!found)
      this.sources.set(node, (found = joined(this.alongOverrides(node, 'target'), this.typesConstructedBy(node))));
    return found;
  }

  callersOf(node: GraphNode): readonly GraphNode[] {
    const callers = new Set<GraphNode>();
    for (const callee of [node, ...this.dispatchSources(node)]) {
      const exactCounts = callee === node || callee.kind !== 'Function';
      for (const { source, exact } of this.productionCallsTo(callee))
        if (source !== node && (exactCounts || !exact)) callers.add(source);
    }
    return [...callers].sort(byQualifiedName);
  }

  /** The OVERRIDES edges that end, or start, at this method. It may hold others too. */
  protected overridingEdges(method: GraphNode, end: 'source' | 'target'): readonly GraphEdge[] {
    return end === 'source' ? this.edgesFrom(method) : this.edgesInto(method);
  }

  /** Kept, since each of an interface's implementers asks, and its method has an edge from every one of them. */
  private productionCallsTo(callee: GraphNode): readonly GraphEdge[] {
    const isCounted = ({ kind, source }: GraphEdge): boolean =>
      kind === 'CALLS' && !source.is_test && source.kind !== 'Route';
    return this.calls.get(callee) ?? this.calls.set(callee, this.edgesInto(callee).filter(isCounted)).get(callee)!;
  }

  private alongOverrides(start: GraphNode, end: 'source' | 'target'): readonly GraphNode[] {
    if (start.kind !== 'Function' || !isDispatched(start)) return NONE;
    const found = new Set([start]);
    for (const method of found) {
      for (const edge of this.overridingEdges(method, end === 'source' ? 'target' : 'source')) {
        const next = edge[end];
        if (edge.kind === 'OVERRIDES' && next.kind === 'Function' && isDispatched(next)) found.add(next);
      }
    }
    return found.size > 1 ? [...found].slice(1) : NONE;
  }
}

const joined = (a: readonly GraphNode[], b: readonly GraphNode[]): readonly GraphNode[] =>
  !b.length ? a : !a.length ? b : [...a, ...b];

/** Sums the counts of equal pairs, and sorts. */
export function sumLinks(links: Iterable<readonly [string, string, number]>): [string, string, number][] {
  const sums: [string, string, number][] = [];
  const sorted = [...links].sort((a, b) => (a[0] === b[0] ? compareText(a[1], b[1]) : compareText(a[0], b[0])));
  for (const { 0: source, 1: target, 2: count } of sorted) {
    const last = sums.at(-1);
    if (last?.[0] === source && last[1] === target) last[2] += count;
    else sums.push([source, target, count]);
  }
  return sums;
}
