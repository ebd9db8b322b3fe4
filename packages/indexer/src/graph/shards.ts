import {
  AddressedEdge,
  FileEdge,
  SLOTS_PER_FILE,
  pushAddressedEdge,
  type GraphEdge,
  type GraphNode,
  type Slot,
  type FileId,
} from '@crg/core';
import type { FileRecord } from '../file-record.js';
import type { ShardNodes } from './shard-nodes.js';

/** One file's part of the graph. Each piece is read when it is first needed. Arrays are by slot. */
export interface Shard {
  record: Pick<FileRecord, 'id' | 'path' | 'slots' | 'isTest' | 'hasTests' | 'hasUnprovenCalls'> & { isLinks?: true };
  firstId: number;
  nodes?: ShardNodes;
  children?: Map<GraphNode, GraphNode[]>;
  outgoing?: Adjacency;
  incoming?: Adjacency;
}

/**
 * The edges at one end. A node's stay numbers until they are asked for, since making them loads the files at their
 * other ends.
 */
export interface Adjacency {
  /** Each node's, as runs of `AddressedEdge`. */
  numbers: number[][];
  edges: (GraphEdge[] | undefined)[];
  constructorLinks: (GraphNode[] | undefined)[];
  /** Whether `numbers` has every node's, and else how many were read singly. */
  isWhole: boolean;
  reads: number;
}

function forgetObjects(adjacency: Adjacency, slot: Slot): void {
  adjacency.edges[slot] = adjacency.constructorLinks[slot] = undefined;
}

/**
 * Drops the edges found in rewritten files, and the objects that hold a node of one. `far` is where an edge has its
 * other end.
 */
function withdraw(adjacency: Adjacency | undefined, far: 'source' | 'target', isRewritten: Uint8Array): void {
  const farEnd = AddressedEdge[far];
  adjacency?.numbers.forEach((numbers, slot) => {
    let kept = 0;
    for (let at = 0; at < numbers.length; at += AddressedEdge.width) {
      const isGone = isRewritten[numbers[at + AddressedEdge.foundIn]] === 1;
      if (isGone || isRewritten[Math.floor(numbers[at + farEnd] / SLOTS_PER_FILE)] === 1)
        forgetObjects(adjacency, slot);
      if (isGone) continue;
      if (kept < at) numbers.copyWithin(kept, at, at + AddressedEdge.width);
      kept += AddressedEdge.width;
    }
    if (kept < numbers.length) numbers.length = kept;
  });
}

/**
 * Moves what was read of one state's shards to the next state's, both by file id. `rewritten` has the edges of each
 * file that was
 * resolved again or deleted; those files are read anew. The old shards are of no use afterwards.
 */
export function carryOver(
  old: readonly Shard[],
  shards: readonly Shard[],
  rewritten: ReadonlyMap<FileId, ArrayLike<number>>,
): void {
  const isRewritten = new Uint8Array(Math.max(old.length, shards.length));
  for (const file of rewritten.keys()) isRewritten[file] = 1;
  shards.forEach((shard, file) => {
    const was = isRewritten[file] ? undefined : old[file];
    if (!was?.nodes && !was?.incoming && !was?.outgoing) return;
    const { record, firstId } = shard;
    was.nodes?.renumber(firstId);
    Object.assign(shard, was, { record, firstId });
    withdraw(shard.incoming, 'source', isRewritten);
    withdraw(shard.outgoing, 'target', isRewritten);
  });
  for (const [file, edges] of rewritten) {
    const add = (adjacency: Adjacency | undefined, slot: Slot, at: number): void => {
      if (!adjacency || (!adjacency.isWhole && !adjacency.numbers[slot])) return;
      pushAddressedEdge((adjacency.numbers[slot] ??= []), file, edges, at);
      forgetObjects(adjacency, slot);
    };
    for (let at = 0; at < edges.length; at += FileEdge.width) {
      add(shards[edges[at + FileEdge.sourceFile]]?.outgoing, edges[at + FileEdge.sourceSlot], at);
      add(shards[edges[at + FileEdge.targetFile]]?.incoming, edges[at + FileEdge.targetSlot], at);
    }
  }
}
