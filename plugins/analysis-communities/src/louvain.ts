import type { Graph } from '@crg/core';
import graphology from 'graphology';
import louvainModule from 'graphology-communities-louvain';

// Both packages are CommonJS, with typings written as if they were ES modules.
const UntypedGraph = graphology as unknown as typeof graphology.default;
const louvain = louvainModule as unknown as typeof louvainModule.default;

/** A linear congruential generator: Louvain needs no more than a repeatable order of visits. */
function seeded(seed: number): () => number {
  let state = seed >>> 0;
  return () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
}

/** Groups the linked files, each group sorted. */
export function cluster(
  links: ReturnType<Graph['fileLinks']>,
  { resolution, seed }: { resolution: number; seed: number },
): string[][] {
  const files = [...new Set(links.flatMap(([source, target]) => [source, target]))].sort();
  const indexOf = new Map(files.map((file, index) => [file, index]));
  const weights = new Map<number, number>();
  for (const [source, target, edges] of links) {
    const [a, b] = [indexOf.get(source)!, indexOf.get(target)!];
    const pair = Math.min(a, b) * files.length + Math.max(a, b);
    weights.set(pair, (weights.get(pair) ?? 0) + edges);
  }
  const graph = new UntypedGraph({ type: 'undirected' });
  files.forEach((_, index) => graph.addNode(index));
  for (const [pair, weight] of weights) graph.addEdge(Math.floor(pair / files.length), pair % files.length, { weight });
  const labels = louvain(graph, { resolution, rng: seeded(seed) });
  const groups: string[][] = [];
  files.forEach((file, index) => (groups[labels[index]] ??= []).push(file));
  return groups.filter(Boolean);
}
