import { byQualifiedName, type Graph, type GraphNode } from '@crg/core';
import { productionSymbols } from '../answers/records.js';
import { dependenciesOf } from './degrees.js';

/** Above this many symbols, paths are followed from evenly spaced samples. */
const EXACT_UP_TO = 5000;
const SAMPLES = 500;

/** Brandes's algorithm from these sources. graphology's cannot sample, and takes minutes on a large repository. */
function accumulate(next: readonly number[][], sources: readonly number[]): Float64Array {
  const [total, paths, share] = [0, 1, 2].map(() => new Float64Array(next.length));
  const distance = new Int32Array(next.length).fill(-1);
  for (const source of sources) {
    const order = [source];
    [distance[source], paths[source]] = [0, 1];
    for (const from of order) {
      for (const to of next[from]) {
        if (distance[to] < 0) [distance[to], order[order.length]] = [distance[from] + 1, to];
        if (distance[to] === distance[from] + 1) paths[to] += paths[from];
      }
    }
    for (const from of order.reverse()) {
      for (const to of next[from])
        if (distance[to] === distance[from] + 1) share[from] += (paths[from] / paths[to]) * (1 + share[to]);
      if (from !== source) total[from] += share[from];
    }
    for (const visited of order) [distance[visited], paths[visited], share[visited]] = [-1, 0, 0];
  }
  return total;
}

/** The production symbols that lie on shortest paths between others, by normalised directed betweenness. */
export function betweennessOf(graph: Graph): {
  ranked: { node: GraphNode; betweenness: number }[];
  isSampled: boolean;
} {
  const nodes = productionSymbols(graph);
  const indexOf = new Map(nodes.map((node, index) => [node, index]));
  const next = nodes.map((node) =>
    [...dependenciesOf(graph, node)].flatMap((used) => indexOf.get(used) ?? []).sort((a, b) => a - b),
  );
  const count = nodes.length > EXACT_UP_TO ? SAMPLES : nodes.length;
  const total = accumulate(
    next,
    Array.from({ length: count }, (_, sample) => Math.floor((sample * nodes.length) / count)),
  );
  const scale = nodes.length / count / ((nodes.length - 1) * (nodes.length - 2));
  const ranked = nodes.flatMap((node, index) =>
    total[index] > 0 ? [{ node, betweenness: Number((total[index] * scale).toPrecision(6)) }] : [],
  );
  return {
    ranked: ranked.sort((a, b) => b.betweenness - a.betweenness || byQualifiedName(a.node, b.node)),
    isSampled: count < nodes.length,
  };
}
