import {
  compareEdges,
  byQualifiedName,
  compareText,
  isSymbol,
  type EdgeRecord,
  type GraphEdge,
  type GraphNode,
  type Reached,
  type TraversalRequest,
} from '@crg/core';
import type { ImpactedNode } from '@crg/reports';
import { dependentEdges, distinctSorted, edgeRecord, nodeRecord } from '../answers/records.js';
import type { Change, ChangedSymbol } from '../change/change.js';
import { fieldUsersOf } from '../change/fields.js';
import { type Rewired, rewiredBy } from '../change/rewired.js';
import type { Inquiry } from '../repository/inquiry.js';
import type { Settings } from '../settings/schema.js';

export interface BlastRadius {
  /** The symbols reached, best first. */
  nodes: ImpactedNode[];
  files: string[];
}

export interface Seeds {
  present: readonly GraphNode[];
  deleted?: readonly ChangedSymbol[];
  rewired?: readonly Rewired[];
  fieldUsers?: readonly Rewired[];
}

/** What a change starts from, without the costlier search for rewired symbols. */
export function changedSeeds(change: Change): Required<Omit<Seeds, 'rewired' | 'fieldUsers'>> {
  const seeds = [...change.seeds, ...change.wiring];
  return {
    present: seeds.filter((symbol) => symbol.change !== 'deleted').map(({ node }) => node),
    deleted: seeds.filter((symbol) => symbol.change === 'deleted'),
  };
}

export const seedsOf = ({ snapshot }: Inquiry, change: Change): Required<Seeds> => ({
  ...changedSeeds(change),
  rewired: rewiredBy(change, snapshot),
  fieldUsers: fieldUsersOf(change, snapshot),
});

const kindWeight = (settings: Settings, kind: string): number =>
  Object.hasOwn(settings.edge_weights, kind) ? settings.edge_weights[kind] : settings.other_edge_weight;

/** The hops that the head's graph cannot show: from a deleted symbol, a field, or where an import used to point. */
function firstHops(settings: Settings, { deleted = [], rewired = [], fieldUsers = [] }: Seeds): Reached[] {
  const hops = new Map<string, Reached>();
  function offer(node: GraphNode, via: EdgeRecord, weight: number): void {
    const kind = node.kind === 'Test' ? kindWeight(settings, 'TESTED_BY') : weight;
    const score = Math.min(kind * (via.weight ?? 1) * settings.decay, 1);
    const known = hops.get(node.qualified_name);
    if (score <= settings.floor || (known && (score - known.score || compareEdges(known.via, via)) <= 0)) return;
    hops.set(node.qualified_name, { qualifiedName: node.qualified_name, score, depth: 1, via });
  }
  for (const { node, graph } of deleted) {
    const weightOf = ({ kind, target }: GraphEdge): number =>
      target === node
        ? kindWeight(settings, kind)
        : settings.dispatch_weights[target.kind === 'Function' ? 'override' : 'constructor'];
    for (const edge of dependentEdges(graph, node))
      if (graph.node(edge.source.qualified_name)) offer(edge.source, edgeRecord(edge), weightOf(edge));
  }
  for (const { node, via } of [...rewired, ...fieldUsers]) offer(node, via, kindWeight(settings, via.kind));
  return settings.max_depth > 0 ? [...hops.values()] : [];
}

export async function blastRadius(
  { host, settings, snapshot, graph, blame }: Inquiry,
  seeds: Seeds,
): Promise<BlastRadius> {
  const names = new Set(seeds.present.map((node) => node.qualified_name));
  const request: TraversalRequest = {
    seeds: [...names].sort(compareText),
    firstHops: firstHops(settings, seeds).filter(
      ({ qualifiedName }) => !names.has(qualifiedName) && graph.node(qualifiedName),
    ),
    maxDepth: settings.max_depth,
    decay: settings.decay,
    floor: settings.floor,
    kindWeights: settings.edge_weights,
    otherKindWeight: settings.other_edge_weight,
    dispatchWeights: settings.dispatch_weights,
  };
  let reached: Reached[];
  try {
    reached = await host.get('engines', settings.engine).traverse(request, snapshot);
  } catch (error) {
    throw blame(`The engine "${settings.engine}"`, error);
  }
  // A spread would give each of thousands of records a shape of its own.
  const nodes = reached.map(({ qualifiedName, score, depth, via }) =>
    Object.assign(nodeRecord(graph.node(qualifiedName)!), { impact_score: Number(score.toPrecision(12)), depth, via }),
  );
  return {
    nodes: nodes.filter(isSymbol).sort((a, b) => b.impact_score - a.impact_score || byQualifiedName(a, b)),
    files: distinctSorted(nodes.map((node) => node.file_path)),
  };
}
