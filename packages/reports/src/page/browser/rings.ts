import type { PageNode } from '../page-data.js';

const RING_GAP = 150;
const NODE_ROOM = 15;
const LANES = 4;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

export interface Rings {
  positions: { x: number; y: number }[];
  radii: number[];
}

/** The change lies in the middle, and each hop on a ring, beside the others that come from the same node. */
export function layOutRings(nodes: readonly PageNode[]): Rings {
  const positions: Rings['positions'] = [];
  const angles: number[] = [];
  const atDepth = (depth: number): number[] => nodes.flatMap((node, i) => (node.depth === depth ? [i] : []));
  const centre = atDepth(0);
  const spacing = centre.length > 12 ? 22 : 60;
  centre.forEach((node, i) => {
    const distance = centre.length > 1 ? spacing * Math.sqrt(i + 0.5) : 0;
    angles[node] = (i * GOLDEN_ANGLE) % (2 * Math.PI);
    positions[node] = { x: distance * Math.cos(angles[node]), y: distance * Math.sin(angles[node]) };
  });
  const radii: number[] = [];
  let radius = spacing * Math.sqrt(Math.max(0, centre.length - 1));
  for (let depth = 1; nodes.some((node) => node.depth >= depth); depth++) {
    const parentAngle = (node: number): number => angles[nodes[node].via?.from ?? -1] ?? 0;
    const ring = atDepth(depth).sort((a, b) => parentAngle(a) - parentAngle(b) || a - b);
    radius = Math.max(radius + RING_GAP, (ring.length * NODE_ROOM) / (2 * Math.PI * LANES));
    const lanes = Math.ceil((ring.length * NODE_ROOM) / (2 * Math.PI * radius));
    const step = (2 * Math.PI) / ring.length;
    // The ring is turned as a whole, to where its nodes lie nearest to those that they come from.
    const pull = (along: (angle: number) => number): number =>
      ring.reduce((sum, node, i) => sum + along(parentAngle(node) - i * step), 0);
    const turn = depth === 1 && centre.length === 1 ? -1 : Math.atan2(pull(Math.sin), pull(Math.cos));
    for (const [i, node] of ring.entries()) {
      const distance = radius + ((i % lanes) - (lanes - 1) / 2) * NODE_ROOM;
      angles[node] = turn + i * step;
      positions[node] = { x: distance * Math.cos(angles[node]), y: distance * Math.sin(angles[node]) };
    }
    radii.push(radius);
  }
  return { positions, radii };
}
