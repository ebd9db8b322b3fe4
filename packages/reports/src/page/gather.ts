import { counted, type EdgeRecord, type GraphNode, type NodeRecord } from '@crg/core';
import type { ImpactedNode } from '../findings.js';
import type { Landscape, Material } from '../material.js';
import { clip } from '../output/text.js';
import { apiLine, dependencyLine, fileIn, placeOf, radiusLine, shortName, sitesOf, unknownLine } from '../phrases.js';
import type { PageCommunity, PageData, PageNode, SourceLines } from './page-data.js';

const CONTEXT_LINES = 2;
const LINE_LENGTH = 200;
const LANDMARKS = 10;
const COMMUNITIES = 40;

function excerpts({ textOf }: Landscape): (path: string, line: number) => SourceLines {
  const files = new Map<string, string[]>();
  return (path, marked) => {
    if (!files.has(path)) files.set(path, textOf(path)?.split('\n') ?? []);
    const first = Math.max(1, marked - CONTEXT_LINES);
    return {
      first,
      marked,
      lines: files
        .get(path)!
        .slice(first - 1, marked + CONTEXT_LINES)
        .map((line) => clip(line, LINE_LENGTH)),
    };
  };
}

function pageNodes(
  { graph, maxNodes }: Landscape,
  { assessment, radius }: Material,
  excerpt: ReturnType<typeof excerpts>,
): PageNode[] {
  const changed = assessment.scored.slice(0, maxNodes).map(({ record }) => record);
  const impacted = radius.nodes.slice(0, maxNodes);
  const positions = new Map([...changed, ...impacted].map(({ qualified_name: name }, position) => [name, position]));
  const depthAt = (position: number): number => impacted[position - changed.length]?.depth ?? 0;
  const common = (node: NodeRecord): Pick<PageNode, 'label' | 'kind' | 'place' | 'isTest'> => ({
    label: shortName(node),
    kind: node.kind,
    place: placeOf(node),
    isTest: node.is_test,
  });

  function stepTo({ qualified_name: name, depth }: ImpactedNode, via: EdgeRecord): PageNode['via'] {
    const target = via.source === name ? via.target : via.source;
    // A dispatched call names the method or class, and the path comes from an override or a constructor.
    const dispatched = graph.node(target)
      ? graph.dispatchTargets(graph.node(target)!).map((node) => node.qualified_name)
      : [];
    const known = [target, ...dispatched].flatMap((candidate) => positions.get(candidate) ?? []);
    const from =
      known.find((position) => depthAt(position) === depth - 1) ?? known.find((position) => depthAt(position) < depth);
    return { from, kind: via.kind, target: target.replace(/^.*?::/s, ''), place: `${via.file_path}:${via.line}` };
  }

  return [
    ...changed.map((node) => ({
      ...common(node),
      depth: 0,
      score: node.risk_score,
      change: node.change,
      signatures: node.before ? { before: node.before, after: node.after! } : undefined,
      factors: node.factors.map(({ id, score, reason }) => ({ id, score, reason })),
      source: node.change === 'deleted' ? { first: 1, marked: 1, lines: [] } : excerpt(node.file_path, node.line_start),
    })),
    ...impacted.map((node) => ({
      ...common(node),
      depth: node.depth,
      score: node.impact_score,
      via: stepTo(node, node.via),
      source: excerpt(node.via.file_path, node.via.line),
    })),
  ];
}

function pageCommunities(
  { graph, map, hubs, bridges }: Landscape,
  { assessment, radius }: Material,
): Pick<PageData, 'communities' | 'omittedCommunities' | 'links'> {
  const described = new Map(
    map.communities.map(({ id, name, description, size }): [number, PageCommunity] => [
      id,
      { id, name, description, size, changed: 0, impacted: 0, landmarks: [] },
    ]),
  );
  const homeOf = ({ file_path: path }: NodeRecord): PageCommunity | undefined =>
    graph.node(path) && described.get(map.of(graph.node(path)!)?.id ?? -1);
  const mark = (role: 'hub' | 'bridge', node: GraphNode, figure: string): unknown =>
    homeOf(node)?.landmarks.push({ role, label: shortName(node), place: placeOf(node), figure });
  for (const home of assessment.production.map(homeOf)) if (home) home.changed++;
  for (const home of radius.nodes.map(homeOf)) if (home) home.impacted++;
  for (const hub of hubs.slice(0, LANDMARKS)) if (hub.in > 0) mark('hub', hub.node, counted(hub.in, 'dependent'));
  for (const { node, betweenness } of bridges.slice(0, LANDMARKS))
    mark('bridge', node, `betweenness ${betweenness.toPrecision(2)}`);
  const communities = [...described.values()]
    .sort(
      (a, b) =>
        b.changed - a.changed ||
        b.impacted - a.impacted ||
        b.landmarks.length - a.landmarks.length ||
        b.size - a.size ||
        a.id - b.id,
    )
    .slice(0, COMMUNITIES);
  const shown = new Set(communities.map(({ id }) => id));
  const links = map.links.flatMap(({ source, target, edges }) =>
    shown.has(source.id) && shown.has(target.id) ? [{ source: source.id, target: target.id, edges }] : [],
  );
  return { communities, omittedCommunities: described.size - communities.length, links };
}

export async function gatherPage(material: Material): Promise<PageData> {
  const { assessment, radius, commands } = material;
  const landscape = await material.landscape();
  const excerpt = excerpts(landscape);
  const nodes = pageNodes(landscape, material, excerpt);
  return {
    summary: assessment.summary,
    level: assessment.verdict,
    radiusLine: radiusLine(radius.nodes.length),
    base: assessment.change.revisions.base,
    warnings: [
      ...assessment.warnings,
      ...assessment.change.unanalysed.map(({ file_path: path }) => `${path} was not analysed.`),
    ],
    nodes,
    omitted: assessment.scored.length + radius.nodes.length - nodes.length,
    broken: assessment.breaks.flatMap(({ qualified_name: what, sites }) =>
      sites.map(({ line, reason, ...site }) => ({
        what,
        place: `${fileIn(site)}:${line}`,
        reason,
        source: excerpt(fileIn(site), line),
      })),
    ),
    lists: Object.entries({
      'API changes': assessment.apiChanges.map(apiLine),
      Unknown: assessment.unknowns.map(unknownLine),
      'May be broken': sitesOf(assessment.doubtful).map((site) => `${fileIn(site)}:${site.line} ${site.reason}`),
      'Affected routes': material.routes.map(({ name, file_path: path, line }) => `${name}  ${path}:${line}`),
      'Changed dependencies': material.dependencies.map(dependencyLine),
    }).flatMap(([title, items]) => (items.length > 0 ? [{ title, items }] : [])),
    commands,
    ...pageCommunities(landscape, material),
  };
}
