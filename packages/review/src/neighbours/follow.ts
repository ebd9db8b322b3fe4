import { compareEdges, appendTo, CrgError, type EdgeRecord, type GraphNode, isSymbol } from '@crg/core';
import type { ImpactedNode } from '@crg/reports';
import { quoter } from '../answers/quotes.js';
import type { Rewired } from '../change/rewired.js';
import { blastRadius, type BlastRadius, type Seeds } from '../impact/blast-radius.js';
import { byScore, type Departure, type Elsewhere } from '../impact/elsewhere.js';
import { skippedWarning } from '../impact/scope.js';
import type { Inquiry } from '../repository/inquiry.js';
import { importsBy } from './imports.js';
import { checkoutNamed } from './registry.js';
import { requestsBy } from './requests.js';

/** How a walk got to a node. */
type Arrival = { score: number; depth: number };

/** The nodes of this repository that a use from outside may end at, and still be reached. */
function arrivals({ graph, settings }: Inquiry, seeds: Seeds, radius: BlastRadius): Map<string, Arrival[]> {
  const found = new Map<string, Arrival[]>();
  const arrive = (node: GraphNode, within: Inquiry['graph'], { score, depth }: Arrival): void => {
    appendTo(found, node.qualified_name, { score, depth });
    for (const { kind, qualified_name } of within.dispatchSources(node)) {
      const weight = settings.dispatch_weights[kind === 'Function' ? 'override' : 'constructor'];
      appendTo(found, qualified_name, { score: score * weight, depth });
    }
    for (const { kind, source } of within.edgesInto(node))
      if (kind === 'ROUTES_TO') appendTo(found, source.qualified_name, { score, depth });
  };
  for (const node of seeds.present) arrive(node, graph, { score: 1, depth: 0 });
  for (const { node, graph: departed } of seeds.deleted ?? []) arrive(node, departed, { score: 1, depth: 0 });
  for (const { qualified_name, impact_score: score, depth } of radius.nodes)
    arrive(graph.node(qualified_name)!, graph, { score, depth });
  return found;
}

/** Goes on with the walk in the other checkout, under this one's settings and with the hops that are left. */
async function walkOn(here: Inquiry, there: Inquiry, edges: EdgeRecord[], reached: Map<string, Arrival[]>) {
  const byDepth = new Map<number, Rewired[]>();
  for (const edge of edges.sort(compareEdges)) {
    const node = there.graph.node(edge.source);
    for (const { score, depth } of (node && reached.get(edge.target)) ?? [])
      appendTo(byDepth, depth, { node: node!, via: { ...edge, weight: score } });
  }
  const found: ImpactedNode[] = [];
  for (const [depth, rewired] of byDepth) {
    const settings = { ...here.settings, engine: there.settings.engine, max_depth: here.settings.max_depth - depth };
    for (const node of (await blastRadius({ ...there, settings }, { present: [], rewired })).nodes) {
      const { weight: _score, ...crossing } = node.via;
      found.push({ ...node, depth: node.depth + depth, via: node.depth === 1 ? crossing : node.via });
    }
  }
  const best = new Map<string, ImpactedNode>();
  for (const node of found.sort(byScore)) if (!best.has(node.qualified_name)) best.set(node.qualified_name, node);
  return [...best.values()].filter(isSymbol);
}

/** Follows seeds, and the change that they come from if there is one, into the checkouts that `names` mean. */
export async function followInto(
  inquiry: Inquiry,
  names: readonly string[],
  { seeds, radius, change }: Departure,
): Promise<Elsewhere> {
  const checkouts = new Map(names.map((name) => checkoutNamed(name, inquiry.root)).map((one) => [one.path, one.alias]));
  if (checkouts.has(inquiry.root)) throw new CrgError(`${inquiry.root} is this repository. Name another.`, 'usage');
  const reached = arrivals(inquiry, seeds, radius);
  const found: Elsewhere = { nodes: [], broken: [], quotes: new Map(), warnings: [] };
  for (const [root, alias] of checkouts) {
    const repository = [...checkouts.values()].filter((other) => other === alias).length > 1 ? root : alias;
    const part = await inquiry.visit(root, async (there) => {
      const ways = [
        await importsBy(there.snapshot, inquiry.snapshot, change?.comparison),
        requestsBy(there.snapshot, inquiry.snapshot, change?.comparison),
      ];
      const [edges, broken] = [ways.flatMap((way) => way.edges), ways.flatMap((way) => way.broken)];
      const quote = quoter(there);
      for (const { file_path, line } of broken)
        found.quotes.set(`${repository}:${file_path}:${line}`, quote(file_path, line));
      const isUnlinked = edges.length + broken.length === 0;
      const warnings = [
        ...(isUnlinked ? ['No import of this repository, or request to it, was found.'] : []),
        ...skippedWarning(there),
      ];
      return { nodes: await walkOn(inquiry, there, edges, reached), broken, warnings };
    });
    found.nodes = [...found.nodes, ...part.nodes.map((node) => ({ ...node, repository }))].sort(byScore);
    found.broken.push(...part.broken.map((use) => ({ ...use, repository })));
    found.warnings.push(...part.warnings.map((warning) => `${repository}: ${warning}`));
  }
  return found;
}
