import { type Communities, COMMUNITIES, counted, type GraphNode } from '@crg/core';
import { more, numbered } from '@crg/reports';
import { entryOf } from '../answers/entries.js';
import { answer, describe, nodeRecord } from '../answers/records.js';
import { blastRadius } from '../impact/blast-radius.js';
import { betweennessOf } from '../structure/betweenness.js';
import { degreesOf } from '../structure/degrees.js';
import { detailLevel, limit, question } from './question.js';
import { maxDepth } from './shared-params.js';

export const topN = (value: number) => limit(value, { flags: ['top-n', 'top', 'limit'] });

const placed = (node: GraphNode, communities: Communities) => ({
  ...nodeRecord(node),
  file: node.file_path,
  community_id: communities.of(node)?.id ?? null,
});

export const hubs = question({
  command: 'hubs',
  tool: 'get_hub_nodes_tool',
  isDefaultTool: true,
  description:
    'The production symbols that most others depend on, with the size of their blast radius. Ask to learn what is risky to touch.',
  params: { topN: topN(10), maxDepth: { ...maxDepth, only: 'cli' }, detailLevel: detailLevel() },
  async run(inquiry, args) {
    const ranked = degreesOf(inquiry.graph).filter((degree) => degree.in > 0);
    const communities = await inquiry.analysis(COMMUNITIES);
    const nodes = [];
    for (const { node, in: inward, out } of ranked.slice(0, args.topN)) {
      const { length } = (await blastRadius(inquiry, { present: [node] })).nodes;
      nodes.push({
        ...placed(node, communities),
        in_degree: inward,
        out_degree: out,
        total_degree: inward + out,
        blast_radius: length,
      });
      await inquiry.pause();
    }
    return answer(`The ${counted(nodes.length, 'symbol')} with the most production dependents.`, {
      hub_nodes: nodes,
      hub_nodes_total: ranked.length,
      count: nodes.length,
      total: ranked.length,
      next_tool_suggestions: ['get_impact_radius_tool', 'query_graph_tool'],
    });
  },
  text: (result) => [
    result.summary,
    ...numbered(
      result.hub_nodes.map((hub) =>
        describe(hub, `${counted(hub.in_degree, 'dependent')}, blast radius ${hub.blast_radius}`),
      ),
    ),
  ],
  minimal: (result) => ({
    ...result,
    hub_nodes: result.hub_nodes.map(({ name, kind, total_degree }) => ({ name, kind, total_degree })),
  }),
  compact: ({ hub_nodes: nodes, total }) => ({
    lists: {
      hub_nodes: { entries: nodes.map((hub) => entryOf(hub, { note: counted(hub.in_degree, 'dependent') })), total },
    },
  }),
  afterCut: (result) => ({ ...result, count: result.hub_nodes.length }),
});

export const bridges = question({
  command: 'bridges',
  tool: 'get_bridge_nodes_tool',
  description:
    'The production symbols on the most shortest paths between others: the places through which parts of the code meet.',
  params: { topN: topN(10), detailLevel: detailLevel() },
  async run(inquiry, args) {
    const { ranked, isSampled } = betweennessOf(inquiry.graph);
    const communities = await inquiry.analysis(COMMUNITIES);
    const nodes = ranked
      .slice(0, args.topN)
      .map(({ node, betweenness }) => ({ ...placed(node, communities), betweenness }));
    return answer(
      `The ${counted(nodes.length, 'symbol')} with the highest betweenness${isSampled ? ', estimated from samples' : ''}.`,
      {
        bridge_nodes: nodes,
        bridge_nodes_total: ranked.length,
        count: nodes.length,
        total: ranked.length,
        next_tool_suggestions: ['get_impact_radius_tool', 'get_hub_nodes_tool'],
      },
    );
  },
  text: (result) => [
    result.summary,
    ...numbered(
      result.bridge_nodes.map((bridge) => describe(bridge, `betweenness ${bridge.betweenness.toPrecision(2)}`)),
    ),
    ...more(result.total, result.count),
  ],
  minimal: (result) => ({
    ...result,
    bridge_nodes: result.bridge_nodes.map(({ name, kind, betweenness }) => ({ name, kind, betweenness })),
  }),
  afterCut: (result) => ({ ...result, count: result.bridge_nodes.length }),
});
