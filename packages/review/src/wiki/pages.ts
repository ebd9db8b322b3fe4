import { compareText, counted, FLOWS, type GraphNode } from '@crg/core';
import { markdown, placeOf, shortName } from '@crg/reports';
import { distinctSorted } from '../answers/records.js';
import { handlersOf } from '../answers/routes.js';
import type { Inquiry } from '../repository/inquiry.js';
import { communityMap, type DescribedCommunity } from '../structure/community-map.js';
import { degreesOf } from '../structure/degrees.js';

const { code, codeBlock, mermaidLabel, prose } = markdown;

/** The first line of a page. crg replaces and deletes no file that lacks it. */
export const MARK = '<!-- Written by crg wiki. Edits are lost. -->';
const MOST = { hubs: 10, routes: 50, entries: 10, links: 8, files: 100, overview: 30 };

export interface Page {
  file: string;
  community?: DescribedCommunity;
  text(): string;
}

function section(title: string, items: readonly string[], most: number): string[] {
  const rest = items.length > most ? [`… and ${items.length - most} more`] : [];
  return items.length > 0
    ? ['', `## ${title}`, '', ...[...items.slice(0, most), ...rest].map((item) => `- ${item}`)]
    : [];
}

function diagram(
  links: readonly { source: DescribedCommunity; target: DescribedCommunity; edges: number }[],
  own: DescribedCommunity[] = [],
) {
  const shown = new Set([...own, ...links.flatMap(({ source, target }) => [source, target])]);
  return codeBlock('mermaid', [
    'graph LR',
    ...[...shown].map(({ id, name }) => `  c${id}[${mermaidLabel(name)}]`),
    ...links.map(({ source, target, edges }) => `  c${source.id} -->|${edges}| c${target.id}`),
  ]);
}

const placed = (node: GraphNode): string => `${code(shortName(node))} in ${code(placeOf(node))}`;

/** An index, then a page for each community. */
export async function wikiPages(inquiry: Inquiry): Promise<Page[]> {
  const { graph, snapshot } = inquiry;
  const { communities, links, of } = await communityMap(inquiry);
  const dependents = new Map(degreesOf(graph).map(({ node, in: count }) => [node, count]));
  const entries = (await inquiry.analysis(FLOWS))
    .entries()
    .sort((a, b) => graph.edgesFrom(b).length - graph.edgesFrom(a).length);
  const files = new Map<DescribedCommunity, string>();
  const taken = new Set(['index']);
  for (const community of communities) {
    let stem =
      community.name
        .toLowerCase()
        .replace(/[^a-z\d_]+/g, '-')
        .replace(/^-|-$/g, '')
        .slice(0, 80) || 'community';
    while (taken.has(stem)) stem += `-${community.id}`;
    taken.add(stem);
    files.set(community, `${stem}.md`);
  }
  const linkTo = (community: DescribedCommunity): string => `[${code(community.name)}](${files.get(community)})`;

  function textOf(community: DescribedCommunity): string[] {
    const [out, into] = (['source', 'target'] as const).map((end) => links.filter((link) => link[end] === community));
    const routes = snapshot.linker.routes.flatMap((route) => {
      const [handler] = handlersOf(route).flatMap((name) => graph.node(name) ?? []);
      const home = handler ?? graph.node(route.wire.file);
      return !route.isTest && home && of(home) === community ? `${code(route.name)}: ${placed(home)}` : [];
    });
    const hubs = community.symbols.filter((node) => dependents.get(node));
    return [
      `# ${code(community.name)}`,
      '',
      prose(`${community.description}. Cohesion ${community.cohesion.toFixed(2)}.`),
      '',
      ...diagram([...out.slice(0, MOST.links), ...into.slice(0, MOST.links)], [community]),
      ...section('Routes', routes.sort(compareText), MOST.routes),
      ...section(
        'Hubs',
        hubs.map((node) => `${placed(node)}: ${counted(dependents.get(node)!, 'dependent')}`),
        MOST.hubs,
      ),
      ...section('Entry points', entries.filter((node) => of(node) === community).map(placed), MOST.entries),
      ...section(
        'Uses',
        out.map(({ target, edges }) => `${linkTo(target)}: ${counted(edges, 'edge')}`),
        MOST.links,
      ),
      ...section(
        'Used by',
        into.map(({ source, edges }) => `${linkTo(source)}: ${counted(edges, 'edge')}`),
        MOST.links,
      ),
      ...section('Files', distinctSorted(community.symbols.map(({ file_path }) => file_path)).map(code), MOST.files),
    ];
  }

  const overview = (): string[] => [
    '# Code map',
    ...(links.length > 0 ? ['', ...diagram(links.slice(0, MOST.overview))] : []),
    ...section(
      'Communities',
      communities.map((one) => `${linkTo(one)}: ${prose(one.description)}`),
      Infinity,
    ),
  ];
  const page = (lines: string[]): string => [MARK, ...lines, ''].join('\n');
  return [
    { file: 'index.md', text: () => page(overview()) },
    ...communities.map((community) => ({
      file: files.get(community)!,
      community,
      text: () => page(textOf(community)),
    })),
  ];
}
