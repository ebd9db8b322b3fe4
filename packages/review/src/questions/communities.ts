import { compareText, counted, CrgError } from '@crg/core';
import { more, section } from '@crg/reports';
import { answer, capped, LIST_LIMIT, nodeRecord, page } from '../answers/records.js';
import { communityMap, type DescribedCommunity } from '../structure/community-map.js';
import { choice, detailLevel, integer, limit, question, text, toggle, withDefault } from './question.js';

/** So many edges in each direction make two communities hard to change apart. */
const TANGLED = 10;

const maxMembers = (value: number) => limit(value, {}, 'The most members listed for a community');

function communityRecord({ symbols, ...community }: DescribedCommunity, most: number) {
  return {
    ...community,
    ...capped(
      'members',
      symbols.map((node) => node.qualified_name),
      most,
    ),
    members_truncated: symbols.length > most,
  };
}

type Brief = Pick<DescribedCommunity, 'id' | 'name' | 'size' | 'cohesion'>;
const briefly = ({ id, name, size, cohesion }: Brief): Brief => ({ id, name, size, cohesion });
const lineOf = ({ id, name, description, cohesion }: Omit<DescribedCommunity, 'symbols'>): string =>
  `#${id} ${name}: ${description}; cohesion ${cohesion.toFixed(2)}`;

const ORDERS = {
  size: (a: Brief, b: Brief) => b.size - a.size || a.id - b.id,
  cohesion: (a: Brief, b: Brief) => b.cohesion - a.cohesion || b.size - a.size || a.id - b.id,
  name: (a: Brief, b: Brief) => compareText(a.name, b.name) || a.id - b.id,
};

export const communities = question({
  command: 'communities',
  tool: 'list_communities_tool',
  description: 'Communities: groups of production files that use each other more than they use the rest.',
  params: {
    sortBy: withDefault(choice('The order', ['size', 'cohesion', 'name'], { flags: ['sort'] }), 'size'),
    minSize: withDefault(integer('The least number of symbols', 0), 0),
    maxResults: limit(50),
    maxMembers: maxMembers(10),
    detailLevel: detailLevel(),
  },
  async run(inquiry, args) {
    const found = (await communityMap(inquiry)).communities
      .filter(({ size }) => size >= args.minSize)
      .sort(ORDERS[args.sortBy]);
    const records = found.map((community) => communityRecord(community, args.maxMembers));
    return answer(
      `${counted(found.length, 'community', 'communities')}.`,
      page('communities', records, args.maxResults),
    );
  },
  text: (result) => [
    result.summary,
    ...result.communities.map((one) => `  ${lineOf(one)}`),
    ...more(result.total, result.communities.length),
  ],
  minimal: (result) => ({ ...result, communities: result.communities.map(briefly) }),
  cuts: ['communities.*.members', 'communities'],
});

export const community = question({
  command: 'community',
  tool: 'get_community_tool',
  description: 'One community, with its most depended on members.',
  params: {
    communityName: text('Its name, or a part of it', { flags: ['name'] }),
    communityId: integer('Its id', 0, { flags: ['id'] }),
    includeMembers: toggle("Add each member's kind and place", { flags: ['members'] }),
    maxMembers: maxMembers(25),
  },
  async run(inquiry, { communityId: id, communityName: name, ...args }) {
    if (id === undefined && name === undefined) throw new CrgError('Give the id or the name of a community.', 'usage');
    const all = (await communityMap(inquiry)).communities;
    const found =
      id !== undefined
        ? all.find((one) => one.id === id)
        : (all.find((one) => one.name === name) ??
          all.find((one) => one.name.toLowerCase().includes(name!.toLowerCase())));
    if (!found)
      return {
        status: 'not_found' as const,
        summary: `No community matches ${id ?? name}. List the communities to see their names.`,
      };
    const details = args.includeMembers
      ? { member_details: found.symbols.slice(0, args.maxMembers).map(nodeRecord) }
      : {};
    return answer(lineOf(found), {
      community: { ...communityRecord(found, args.maxMembers), ...details },
      truncated: found.size > args.maxMembers,
    });
  },
  text: (result) =>
    result.status === 'not_found'
      ? [result.summary]
      : [result.summary, ...section('Members', result.community.members, result.community.size, Infinity)],
  cuts: ['community.member_details', 'community.members'],
});

export const architecture = question({
  command: 'architecture',
  tool: 'get_architecture_overview_tool',
  description: 'The communities, and how strongly each uses the others.',
  params: { detailLevel: detailLevel('minimal'), maxResults: limit(100), maxMembers: maxMembers(10) },
  async run(inquiry, args) {
    const { communities: all, links } = await communityMap(inquiry);
    const strong = links.filter(({ edges }) => edges >= TANGLED);
    const warnings = strong.flatMap(({ source, target, edges }) => {
      const back =
        source.id < target.id ? strong.find((link) => link.source === target && link.target === source) : undefined;
      return back ? [`${source.name} and ${target.name} use each other: ${edges} and ${back.edges} edges.`] : [];
    });
    const edges = links.map((link) => ({
      source_community: link.source.name,
      target_community: link.target.name,
      edge_count: link.edges,
    }));
    return answer(
      `${counted(all.length, 'community', 'communities')}, with ${counted(links.length, 'link')} between them.`,
      {
        ...capped(
          'communities',
          all.sort(ORDERS.size).map((one) => communityRecord(one, args.maxMembers)),
          args.maxResults,
        ),
        ...capped('cross_community_edges', edges, args.maxResults),
        ...capped('warnings', warnings, LIST_LIMIT),
      },
    );
  },
  text: (result) => [
    result.summary,
    ...section('Communities', result.communities.map(lineOf), result.communities_total),
    ...section(
      'Strongest links',
      result.cross_community_edges.map(
        (link) => `${link.source_community} → ${link.target_community}: ${counted(link.edge_count, 'edge')}`,
      ),
      result.cross_community_edges_total,
    ),
    ...section('Warnings', result.warnings, result.warnings_total),
  ],
  minimal: (result) => ({ ...result, communities: result.communities.map(briefly) }),
  cuts: ['communities.*.members', 'warnings', 'cross_community_edges', 'communities'],
});
