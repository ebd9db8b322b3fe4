import { COMMUNITIES, compareText, counted, type GraphNode, roundScore, sideCodeAt } from '@crg/core';
import type { Inquiry } from '../repository/inquiry.js';
import { degreesOf } from './degrees.js';

export interface DescribedCommunity {
  id: number;
  name: string;
  level: 0;
  /** Of the edges that touch its symbols, the share that stays inside. */
  cohesion: number;
  /** Its number of symbols. */
  size: number;
  file_count: number;
  dominant_language: string;
  description: string;
  /** Its symbols, the most depended on first. */
  symbols: GraphNode[];
}

export interface CommunityMap {
  communities: DescribedCommunity[];
  of(node: GraphNode): DescribedCommunity | undefined;
  /** How many edges lead from one community to another, the most first. */
  links: { source: DescribedCommunity; target: DescribedCommunity; edges: number }[];
}

function commonest(texts: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const text of texts) counts.set(text, (counts.get(text) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]))[0][0];
}

const folderOf = (file: string): string => file.slice(0, Math.max(0, file.lastIndexOf('/')));

/** The commonest folder of the product's own files, if it has any: benchmarks and examples only gather around those. */
function locationOf(files: readonly string[]): { folder: string; where: string } {
  const own = files.filter((file) => !sideCodeAt(file));
  const folder = commonest((own.length > 0 ? own : files).map(folderOf));
  const folders = files.map(folderOf);
  const isMost = folders.filter((one) => one === folder).length * 2 >= files.length;
  const name = folder || 'the root';
  return {
    folder,
    where: isMost ? `mostly in ${name}` : `in ${name} and ${counted(new Set(folders).size - 1, 'other folder')}`,
  };
}

/** The communities that hold symbols. Each is named for its commonest folder and its most depended on symbol. */
export async function communityMap({ graph, analysis }: Inquiry): Promise<CommunityMap> {
  const found = await analysis(COMMUNITIES);
  const tallies = new Map(
    found.all.map((community) => [
      community,
      { symbols: [] as GraphNode[], inner: 0, crossing: new Map<number, number>(), outer: 0 },
    ]),
  );
  const tallyOf = (node: GraphNode) => tallies.get(found.of(node)!);
  for (const { node } of degreesOf(graph)) tallyOf(node)?.symbols.push(node);
  for (const { files } of found.all) {
    for (const { source, target } of files
      .flatMap((file) => graph.nodesIn(file))
      .flatMap((node) => graph.edgesFrom(node))) {
      const [from, to] = [tallyOf(source), tallyOf(target)];
      if (!from || !to) continue;
      if (from === to) {
        from.inner++;
        continue;
      }
      const { id } = found.of(target)!;
      from.crossing.set(id, (from.crossing.get(id) ?? 0) + 1);
      from.outer++;
      to.outer++;
    }
  }
  const byId = new Map<number, DescribedCommunity>();
  const names = new Set<string>();
  for (const [{ id, files }, { symbols, inner, outer }] of tallies) {
    if (symbols.length === 0) continue;
    const { folder, where } = locationOf(files);
    const wanted = [folder.split('/').at(-1), symbols[0].parent_name ?? symbols[0].name].filter(Boolean).join('-');
    const name = names.has(wanted) ? `${wanted}-${id}` : wanted;
    names.add(name);
    byId.set(id, {
      id,
      name,
      level: 0,
      cohesion: inner && roundScore(inner / (inner + outer)),
      size: symbols.length,
      file_count: files.length,
      dominant_language: commonest(symbols.map(({ language }) => language)),
      description: `${counted(symbols.length, 'symbol')} in ${counted(files.length, 'file')}, ${where}`,
      symbols,
    });
  }
  const links = [...tallies].flatMap(([{ id }, { crossing }]) =>
    [...crossing].flatMap(([other, edges]) =>
      byId.has(id) && byId.has(other) ? [{ source: byId.get(id)!, target: byId.get(other)!, edges }] : [],
    ),
  );
  return {
    communities: [...byId.values()],
    of: (node) => byId.get(found.of(node)?.id ?? 0),
    links: links.sort((a, b) => b.edges - a.edges || a.source.id - b.source.id || a.target.id - b.target.id),
  };
}
