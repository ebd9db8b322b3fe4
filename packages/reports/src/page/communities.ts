import { posix } from 'node:path';
import { counted, type GraphNode } from '@crg/core';
import type { Landscape, Material } from '../material.js';
import { placeOf, shortName } from '../phrases.js';
import type { PageCommunity, PageData } from './page-data.js';

const LANDMARKS = 10;
const COMMUNITIES = 40;
/** Holds the changed files that belong to no community. */
const OUTSIDE = { id: 0, name: 'Outside the map', description: 'Tests, and files without code or neighbours', size: 0 };

/** A file's community. A deleted one has that of the code that used it, or else of a file that was beside it. */
function homeFinder({ graph, map, usesOf }: Landscape, { assessment }: Material): (path: string) => number {
  const ofFile = (path: string): number | undefined => graph.node(path) && map.of(graph.node(path)!)?.id;
  return (path) => {
    const departed = graph.node(path) ? [] : assessment.production.filter(({ file_path }) => file_path === path);
    if (departed.length === 0) return ofFile(path) ?? OUTSIDE.id;
    const users = departed.flatMap(usesOf).map(({ source }) => source.file_path);
    const neighbours = graph.files().filter((file) => posix.dirname(file) === posix.dirname(path));
    return [...users, ...neighbours].map(ofFile).find((id) => id !== undefined) ?? OUTSIDE.id;
  };
}

export function pageCommunities(
  landscape: Landscape,
  material: Material,
): Pick<PageData, 'communities' | 'omittedCommunities' | 'links'> {
  const { map, hubs, bridges, files } = landscape;
  const byId = new Map(
    [...map.communities, OUTSIDE].map(({ id, name, description, size }): [number, PageCommunity] => [
      id,
      { id, name, description, size, changed: 0, impacted: 0, files: [], landmarks: [] },
    ]),
  );
  const find = homeFinder(landscape, material);
  const homes = new Map(files.map(({ path }) => [path, find(path)]));
  const homeOf = (path: string): PageCommunity => byId.get(homes.get(path) ?? find(path))!;
  const mark = (role: 'hub' | 'bridge', node: GraphNode, figure: string): unknown =>
    homeOf(node.file_path).landmarks.push({ role, label: shortName(node), place: placeOf(node), figure });
  for (const { path, status } of files) homeOf(path).files.push({ path, status });
  for (const { file_path: path } of material.assessment.production) homeOf(path).changed++;
  for (const { file_path: path } of material.radius.nodes) homeOf(path).impacted++;
  for (const hub of hubs.slice(0, LANDMARKS)) if (hub.in > 0) mark('hub', hub.node, counted(hub.in, 'dependent'));
  for (const { node, betweenness } of bridges.slice(0, LANDMARKS))
    mark('bridge', node, `betweenness ${betweenness.toPrecision(2)}`);
  if (byId.get(OUTSIDE.id)!.files.length === 0) byId.delete(OUTSIDE.id);
  const communities = [...byId.values()]
    .sort(
      (a, b) =>
        b.changed - a.changed ||
        b.files.length - a.files.length ||
        b.impacted - a.impacted ||
        b.landmarks.length - a.landmarks.length ||
        b.size - a.size ||
        a.id - b.id,
    )
    .filter((community, at) => at < COMMUNITIES || community.files.length > 0);
  const shown = new Set(communities.map(({ id }) => id));
  const links = map.links.flatMap(({ source, target, edges }) =>
    shown.has(source.id) && shown.has(target.id) ? [{ source: source.id, target: target.id, edges }] : [],
  );
  return { communities, omittedCommunities: byId.size - communities.length, links };
}
