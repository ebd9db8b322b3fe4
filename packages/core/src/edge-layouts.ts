/*
 * Edges are kept as runs of numbers in flat arrays, since a large repository has millions. Each layout gives the offset
 * of every field from the start of a run, and the run's `width`.
 */

import type { Address, FileId, Slot } from './ids.js';

export const SLOTS_PER_FILE = 2 ** 22;

/** An edge in `FileResolution.edges`. `type` is an index into `Store.edgeTypes`. */
export const FileEdge = {
  type: 0,
  sourceFile: 1,
  sourceSlot: 2,
  targetFile: 3,
  targetSlot: 4,
  line: 5,
  width: 6,
} as const;

export const EDGE_WIDTH = FileEdge.width;

/** An edge from `Store.edgesAt`. Its ends are addresses. */
export const AddressedEdge = { type: 0, source: 1, target: 2, foundIn: 3, line: 4, width: 5 } as const;

/** An entry of `FileResolution.links`: how many edges lead from one file to another. */
export const FileLink = { sourceFile: 0, targetFile: 1, count: 2, width: 3 } as const;

/** The address at which the `FileEdge` at `at` starts. */
export const sourceAddress = (edges: ArrayLike<number>, at: number): Address =>
  edges[at + FileEdge.sourceFile] * SLOTS_PER_FILE + edges[at + FileEdge.sourceSlot];

export const targetAddress = (edges: ArrayLike<number>, at: number): Address =>
  edges[at + FileEdge.targetFile] * SLOTS_PER_FILE + edges[at + FileEdge.targetSlot];

export function pushFileEdge(
  edges: number[],
  type: number,
  sourceFile: FileId,
  sourceSlot: Slot,
  targetFile: FileId,
  targetSlot: Slot,
  line: number,
): void {
  edges.push(type, sourceFile, sourceSlot, targetFile, targetSlot, line);
}

/** Appends, as an `AddressedEdge`, the `FileEdge` at `at` of those that were found in `file`. */
export function pushAddressedEdge(numbers: number[], file: FileId, edges: ArrayLike<number>, at: number): void {
  const [type, line] = [edges[at + FileEdge.type], edges[at + FileEdge.line]];
  numbers.push(type, sourceAddress(edges, at), targetAddress(edges, at), file, line);
}

/** Appends a `FileLink` without edges, and returns where it starts. */
export const pushFileLink = (links: number[], sourceFile: FileId, targetFile: FileId): number =>
  links.push(sourceFile, targetFile, 0) - FileLink.width;
