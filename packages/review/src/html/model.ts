import type { NodeRecord } from '@crg/core';
import { type ImpactedNode, radiusLine } from '../blast-radius.js';
import type { Inquiry } from '../inquiry.js';
import { clip, printable } from '../output/text.js';
import type { Material } from '../packet/material.js';
import { shortName } from '../records.js';
import { gateLine } from '../risk/assessment.js';
import { betweennessOf } from '../structure/betweenness.js';
import { communityMap } from '../structure/community-map.js';
import { degreesOf } from '../structure/degrees.js';

const SYMBOL_LINES = 12;
const LINE_LENGTH = 200;
const LANDMARKS = 10;

interface Excerpt {
  first: number;
  lines: string[];
}

function excerpter(textOf: (path: string) => string | undefined): (path: string, first: number, last: number) => Excerpt {
  const files = new Map<string, string[]>();
  return (path, first, last) => {
    if (!files.has(path)) files.set(path, (textOf(path) ?? '').split('\n'));
    const lines = files.get(path)!.slice(first - 1, last);
    return { first, lines: lines.map((line) => printable(clip(line.replaceAll('\t', '    '), LINE_LENGTH))) };
  };
}

const shown = (node: NodeRecord) => ({
  id: node.qualified_name,
  name: printable(shortName(node)),
  kind: node.kind,
  path: printable(node.file_path),
  line: node.line_start,
  isTest: node.is_test,
});

/** The node before this one on its best path. A dispatched call's edge ends at the declared method, not at that node. */
function predecessor({ graph }: Inquiry, material: Material, node: ImpactedNode, depths: Map<string, number>): string | undefined {
  const other = node.via.source === node.qualified_name ? node.via.target : node.via.source;
  const view = material.assessment.change.symbols.find(({ change }) => change === 'deleted')?.graph ?? graph;
  const declared = view.node(other);
  const options = [
    other,
    ...(declared
      ? view
          .dispatchTargets(declared)
          .map((target) => target.qualified_name)
          .sort()
      : []),
  ];
  const known = options.filter((name) => depths.has(name) && name !== node.qualified_name);
  return known.find((name) => depths.get(name) === node.depth - 1) ?? known[0];
}

async function structureOf(inquiry: Inquiry, changed: readonly NodeRecord[]) {
  const { graph } = inquiry;
  const map = await communityMap(inquiry);
  const communityOf = ({ qualified_name, file_path }: NodeRecord): number | undefined => {
    const node = graph.node(qualified_name) ?? graph.node(file_path);
    return node && map.of(node)?.id;
  };
  const touched = changed.map(communityOf);
  const landmark = (node: NodeRecord, note: string) => ({ ...shown(node), community: communityOf(node), note });
  return {
    communities: map.communities.map(({ id, name, size, description }) => ({
      id,
      name: printable(name),
      size,
      description: printable(description),
      changed: touched.filter((other) => other === id).length,
    })),
    links: map.links.map(({ source, target, edges }) => ({ source: source.id, target: target.id, edges })),
    hubs: degreesOf(graph)
      .filter((degree) => degree.in > 0)
      .slice(0, LANDMARKS)
      .map((hub) => landmark(hub.node, `dependents: ${hub.in}`)),
    bridges: betweennessOf(graph)
      .ranked.slice(0, LANDMARKS)
      .map(({ node, betweenness }) => landmark(node, `betweenness: ${betweenness.toPrecision(2)}`)),
  };
}

/** What the page shows. */
export async function pageModel(inquiry: Inquiry, material: Material): Promise<object> {
  const { assessment, radius } = material;
  const { change, scored, breaks, gaps } = assessment;
  const [atHead, atBase] = [excerpter(inquiry.snapshot.textOf), excerpter(change.comparison.textOf)];
  const changed = scored.map(({ record }) => record);
  const changedNames = new Set(changed.map((node) => node.qualified_name));
  const reached = [...radius.nodes, ...radius.fileNodes].filter((node) => !changedNames.has(node.qualified_name));
  const depths = new Map([
    ...changed.map((node) => [node.qualified_name, 0] as const),
    ...reached.map((node) => [node.qualified_name, node.depth] as const),
  ]);
  const untested = new Set(gaps);
  return {
    summary: assessment.summary,
    level: assessment.riskLevel,
    facts: [
      `${radiusLine(radius.nodes.length)}.`,
      `Base ${change.revisions.base.slice(0, 12)}.`,
      ...(assessment.gate ? [printable(gateLine(assessment.gate))] : []),
    ],
    warnings: [...assessment.warnings, ...change.unanalysed.map(({ file_path, reason }) => `${file_path}: ${reason}`)].map(printable),
    broken: breaks.flatMap(({ sites }) =>
      sites.map(({ file_path, line, reason }) => ({
        path: printable(file_path),
        line,
        reason: printable(reason),
        source: atHead(file_path, line, line),
      })),
    ),
    changed: changed.map((node) => ({
      ...shown(node),
      depth: 0,
      change: node.change,
      risk: node.risk_score,
      factors: node.factors.map(({ id, score, reason }) => ({ id, score, reason: printable(reason) })),
      isGap: untested.has(node),
      source: (node.change === 'deleted' ? atBase : atHead)(
        node.file_path,
        node.line_start,
        Math.min(node.line_end, node.line_start + SYMBOL_LINES - 1),
      ),
    })),
    impacted: reached.map((node) => ({
      ...shown(node),
      depth: node.depth,
      score: node.impact_score,
      from: predecessor(inquiry, material, node, depths),
      via: { kind: node.via.kind, path: printable(node.via.file_path), line: node.via.line },
      source: atHead(node.via.file_path, Math.max(1, node.via.line - 1), node.via.line + 1),
    })),
    tests: material.testFiles.map(printable),
    ...(await structureOf(inquiry, changed)),
  };
}
