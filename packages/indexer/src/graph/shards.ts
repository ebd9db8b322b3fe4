import { EDGE_WIDTH, SLOTS_PER_FILE, type GraphEdge, type GraphNode } from '@crg/core';
import type { FileRecord } from '../file-record.js';
import type { ShardNodes } from './shard-nodes.js';

/** One file's part of the graph. Each piece is read when it is first needed. Arrays are by slot. */
export interface Shard {
  record: FileRecord;
  firstId: number;
  nodes?: ShardNodes;
  children?: Map<GraphNode, GraphNode[]>;
  outgoing?: Adjacency;
  incoming?: Adjacency;
}

/** The edges at one end. A node's stay numbers until they are asked for, since making them loads the files at their other ends. */
export interface Adjacency {
  /** Five for each edge, as `Store.edgesAt` gives them. */
  numbers: number[][];
  edges: (GraphEdge[] | undefined)[];
  constructorLinks: (GraphNode[] | undefined)[];
  /** Whether `numbers` has every node's, and else how many were read singly. */
  isWhole: boolean;
  reads: number;
}

/** Adds the edge at `at` of those that were found in a file, as `Store.edgesOf` gives them, to a node's numbers. */
export function pushEdge(numbers: number[], file: number, edges: ArrayLike<number>, at: number): void {
  const [source, target] = [
    edges[at + 1] * SLOTS_PER_FILE + edges[at + 2],
    edges[at + 3] * SLOTS_PER_FILE + edges[at + 4],
  ];
  numbers.push(edges[at], source, target, file, edges[at + 5]);
}

function forgetObjects(adjacency: Adjacency, slot: number): void {
  adjacency.edges[slot] = adjacency.constructorLinks[slot] = undefined;
}

/** Drops the edges found in rewritten files, and the objects that hold a node of one. `far` is where an edge has its other end. */
function withdraw(adjacency: Adjacency | undefined, far: 1 | 2, isRewritten: Uint8Array): void {
  adjacency?.numbers.forEach((numbers, slot) => {
    let kept = 0;
    for (let at = 0; at < numbers.length; at += 5) {
      const isGone = isRewritten[numbers[at + 3]] === 1;
      if (isGone || isRewritten[Math.floor(numbers[at + far] / SLOTS_PER_FILE)] === 1) forgetObjects(adjacency, slot);
      if (isGone) continue;
      if (kept < at) numbers.copyWithin(kept, at, at + 5);
      kept += 5;
    }
    if (kept < numbers.length) numbers.length = kept;
  });
}

/**
 * Moves what was read of one state's shards to the next state's, both by file id. `rewritten` has the edges of each file that was
 * resolved again or deleted; those files are read anew. The old shards are of no use afterwards.
 */
export function carryOver(
  old: readonly Shard[],
  shards: readonly Shard[],
  rewritten: ReadonlyMap<number, ArrayLike<number>>,
): void {
  const isRewritten = new Uint8Array(Math.max(old.length, shards.length));
  for (const file of rewritten.keys()) isRewritten[file] = 1;
  shards.forEach((shard, file) => {
    const was = isRewritten[file] ? undefined : old[file];
    if (!was?.nodes && !was?.incoming && !was?.outgoing) return;
    const { record, firstId } = shard;
    was.nodes?.renumber(firstId);
    Object.assign(shard, was, { record, firstId });
    withdraw(shard.incoming, 1, isRewritten);
    withdraw(shard.outgoing, 2, isRewritten);
  });
  for (const [file, edges] of rewritten) {
    const add = (adjacency: Adjacency | undefined, slot: number, at: number): void => {
      if (!adjacency || (!adjacency.isWhole && !adjacency.numbers[slot])) return;
      pushEdge((adjacency.numbers[slot] ??= []), file, edges, at);
      forgetObjects(adjacency, slot);
    };
    for (let at = 0; at < edges.length; at += EDGE_WIDTH) {
      add(shards[edges[at + 1]]?.outgoing, edges[at + 2], at);
      add(shards[edges[at + 3]]?.incoming, edges[at + 4], at);
    }
  }
}
