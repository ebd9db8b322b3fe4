import { counted } from '@crg/core';
import { more, numbered, section, shortName } from '@crg/reports';
import { answer, page } from '../answers/records.js';
import { betweennessOf } from '../structure/betweenness.js';
import { communityMap, type DescribedCommunity } from '../structure/community-map.js';
import { type Degree, degreesOf } from '../structure/degrees.js';
import { surprises, totalOf, untestedHotspots } from '../structure/weak-spots.js';
import { topN } from './hubs.js';
import { detailLevel, limit, question } from './question.js';

const withDegree = (degree: Degree) => {
  const { name, qualified_name, kind: nodeKind, file_path: file } = degree.node;
  return { name, qualified_name, kind: nodeKind, file, degree: totalOf(degree) };
};
const withSize = ({ id, name, size }: DescribedCommunity) => ({ community_id: id, name, size });

export const knowledgeGaps = question({
  command: 'knowledge-gaps',
  tool: 'get_knowledge_gaps_tool',
  description: 'Weak spots: untested hotspots, isolated symbols, and communities that are tiny or lie in one file.',
  params: { maxPerCategory: limit(15), detailLevel: detailLevel() },
  async run(inquiry, { maxPerCategory: most }) {
    const degrees = degreesOf(inquiry.graph);
    const { communities } = await communityMap(inquiry);
    const all = {
      untested_hotspots: (await untestedHotspots(inquiry, degrees)).map(withDegree),
      isolated_nodes: degrees
        .filter((degree) => totalOf(degree) <= 1)
        .sort((a, b) => totalOf(a) - totalOf(b))
        .map(withDegree),
      thin_communities: communities.filter(({ size }) => size < 3).map(withSize),
      single_file_communities: communities
        .filter(({ size, file_count }) => size >= 3 && file_count === 1)
        .map(withSize),
    };
    const lists = Object.entries<{ name: string; qualified_name?: string }[]>(all);
    return {
      status: 'ok' as const,
      summary: Object.fromEntries(lists.map(([key, list]) => [key, list.length])),
      gaps: Object.fromEntries(lists.map(([key, list]) => [key, list.slice(0, most)])),
      total_gaps: lists.reduce((sum, [, list]) => sum + list.length, 0),
      truncated: lists.some(([, list]) => list.length > most),
      next_tool_suggestions: ['get_hub_nodes_tool', 'query_graph_tool'],
    };
  },
  text: ({ gaps, summary, total_gaps }) => [
    `${counted(total_gaps, 'weak spot')}.`,
    ...Object.entries(gaps).flatMap(([key, list]) =>
      section(
        key.replaceAll('_', ' '),
        list.map((item) => item.qualified_name ?? item.name),
        summary[key],
        Infinity,
      ),
    ),
  ],
  minimal: (result) => ({
    ...result,
    gaps: Object.fromEntries(
      Object.entries(result.gaps).map(([key, list]) => [key, list.map(({ name }) => ({ name }))]),
    ),
  }),
  cuts: ['gaps.single_file_communities', 'gaps.thin_communities', 'gaps.isolated_nodes', 'gaps.untested_hotspots'],
});

export const surprisingConnections = question({
  command: 'surprising-connections',
  tool: 'get_surprising_connections_tool',
  description:
    'Uses that cross a community, a language or the line to test code, or that tie a lonely symbol to a hub.',
  params: { topN: topN(15), detailLevel: detailLevel() },
  async run(inquiry, args) {
    const found = surprises(inquiry, degreesOf(inquiry.graph), await communityMap(inquiry));
    return answer(`${counted(found.length, 'surprising connection')}.`, {
      ...page('surprising_connections', found, args.topN),
      count: Math.min(found.length, args.topN),
      next_tool_suggestions: ['query_graph_tool'],
    });
  },
  text: ({ summary, surprising_connections: found, total }) => [
    summary,
    ...numbered(found.map(({ source, target, reasons }) => `${source} → ${target} (${reasons.join(', ')})`)),
    ...more(total, found.length),
  ],
  minimal: (result) => ({
    ...result,
    surprising_connections: result.surprising_connections.map(({ reasons: _reasons, ...rest }) => rest),
  }),
  afterCut: (result) => ({ ...result, count: result.surprising_connections.length }),
});

export const suggestedQuestions = question({
  command: 'suggested-questions',
  tool: 'get_suggested_questions_tool',
  description:
    'Questions worth asking about this code, drawn from its untested hotspots, hubs, bridges and surprising connections.',
  params: {},
  async run(inquiry) {
    const degrees = degreesOf(inquiry.graph);
    const ask = (category: string, priority: string, target: string, words: string) => ({
      category,
      priority,
      target,
      question: words,
    });
    const questions = [
      ...(await untestedHotspots(inquiry, degrees))
        .slice(0, 3)
        .map((hot) =>
          ask(
            'untested_hotspot',
            'high',
            hot.node.qualified_name,
            `${shortName(hot.node)} has ${totalOf(hot)} connections and no test. Why not?`,
          ),
        ),
      ...degrees
        .filter((degree) => degree.in > 1)
        .slice(0, 3)
        .map(({ node, in: dependents }) =>
          ask(
            'hub',
            'medium',
            node.qualified_name,
            `${dependents} symbols depend on ${shortName(node)}. What do they rely on it for?`,
          ),
        ),
      ...betweennessOf(inquiry.graph)
        .ranked.slice(0, 3)
        .map(({ node }) =>
          ask(
            'bridge',
            'medium',
            node.qualified_name,
            `Many paths lead through ${shortName(node)}. What fails if it does?`,
          ),
        ),
      ...surprises(inquiry, degrees, await communityMap(inquiry))
        .slice(0, 3)
        .map(({ source, target, reasons }) =>
          ask(
            'surprising_connection',
            'low',
            source,
            `${source} uses ${target} (${reasons.join(', ')}). Is that meant?`,
          ),
        ),
    ];
    const counts = ['high', 'medium', 'low'].map(
      (level) => [level, questions.filter(({ priority }) => priority === level).length] as const,
    );
    return answer(`${counted(questions.length, 'question')}.`, {
      questions,
      count: questions.length,
      by_priority: Object.fromEntries(counts),
      next_tool_suggestions: ['query_graph_tool', 'get_hub_nodes_tool'],
    });
  },
  text: (result) => [result.summary, ...numbered(result.questions.map((asked) => asked.question))],
});
