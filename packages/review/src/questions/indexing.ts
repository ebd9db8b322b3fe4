import {
  compareEdges,
  COMMUNITIES,
  counted,
  FLOWS,
  isSymbol,
  type EdgeRecord,
  type Graph,
  type GraphNode,
} from '@crg/core';
import { section } from '@crg/reports';
import { allNodes, answer, capped, distinctSorted, edgeRecord, LIST_LIMIT, nodeRecord } from '../answers/records.js';
import { testMap } from '../impact/test-map.js';
import type { Inquiry } from '../repository/inquiry.js';
import { choice, needless, question, toggle, withDefault } from './question.js';

/** Every edge, with those that the graph derives: CONTAINS and TESTED_BY. */
function* everyEdge(graph: Graph, nodes: readonly GraphNode[]): Generator<EdgeRecord> {
  for (const node of nodes) {
    const { qualified_name: name, file_path } = node;
    const parent = graph.parentOf(node);
    if (parent)
      yield { kind: 'CONTAINS', source: parent.qualified_name, target: name, file_path, line: node.line_start };
    const firstUses = new Map<GraphNode, number>();
    for (const edge of graph.edgesFrom(node)) {
      yield edgeRecord(edge);
      const { target, line } = edge;
      if (node.kind === 'Test' && !target.is_test && isSymbol(target))
        firstUses.set(target, Math.min(line, firstUses.get(target) ?? line));
    }
    for (const [used, line] of firstUses)
      yield { kind: 'TESTED_BY', source: used.qualified_name, target: name, file_path, line };
  }
}

function tally(keys: Iterable<string>): Record<string, number> {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return Object.fromEntries(distinctSorted(counts.keys()).map((key) => [key, counts.get(key)!]));
}

const skippedFiles = ({ snapshot }: Inquiry) =>
  capped(
    'errors',
    snapshot.skipped.map(({ path, reason }) => ({ file_path: path, reason })),
    LIST_LIMIT,
  );

const skippedLines = ({ errors, errors_total }: ReturnType<typeof skippedFiles>): string[] =>
  section(
    'Skipped',
    errors.map(({ file_path, reason }) => `${file_path}: ${reason}`),
    errors_total,
  );

function totals(graph: Graph) {
  const nodes = allNodes(graph);
  const kinds = Array.from(everyEdge(graph, nodes), ({ kind }) => kind);
  return {
    total_nodes: nodes.length,
    total_edges: kinds.length,
    nodes_by_kind: tally(nodes.map(({ kind }) => kind)),
    edges_by_kind: tally(kinds),
  };
}

function refreshed(inquiry: Inquiry, isFull: boolean) {
  const { parsed, resolved } = inquiry.work;
  const files = inquiry.graph.files().length;
  return answer(`${counted(files, 'file')} indexed: ${parsed} parsed, ${resolved} resolved.`, {
    build_type: isFull ? 'full' : 'incremental',
    files_count: files,
    files_parsed: parsed,
    files_updated: parsed,
    files_resolved: resolved,
    ...skippedFiles(inquiry),
  });
}

const refreshText = (result: ReturnType<typeof refreshed>): string[] => [result.summary, ...skippedLines(result)];
const skipParams = { skipFlows: needless('boolean'), skipPostprocess: needless('boolean') };

export const build = question({
  command: 'build',
  writes: true,
  description: 'Index the repository from nothing. No question needs it: each refreshes the index first.',
  params: skipParams,
  rebuilds: () => true,
  run: async (inquiry) => refreshed(inquiry, true),
  text: refreshText,
});

export const update = question({
  command: 'update',
  writes: true,
  description: 'Bring the index up to date. No question needs it: each does so first.',
  params: { ...skipParams, base: needless('string'), verify: needless('boolean') },
  run: async (inquiry) => refreshed(inquiry, false),
  text: refreshText,
});

export const buildOrUpdate = question({
  tool: 'build_or_update_graph_tool',
  writes: true,
  description: 'Bring the index up to date, or rebuild it. No other tool needs it: each refreshes the index first.',
  params: {
    fullRebuild: toggle('Start from nothing'),
    base: needless('string'),
    postprocess: needless('string'),
    recurseSubmodules: needless('boolean'),
  },
  rebuilds: ({ fullRebuild }) => fullRebuild === true,
  async run(inquiry, { fullRebuild }) {
    const { total_nodes, total_edges } = totals(inquiry.graph);
    return { ...refreshed(inquiry, fullRebuild === true), total_nodes, total_edges };
  },
});

const stage = (what: string) => withDefault(toggle(`Prepare ${what}`), true);

export const postprocess = question({
  command: 'postprocess',
  tool: 'run_postprocess_tool',
  writes: true,
  description:
    'Work out flows, communities and the search index now, and count them. Questions do so when they need them.',
  params: { flows: stage('flows'), communities: stage('communities'), fts: stage('the search index') },
  async run(inquiry, args) {
    const { graph } = inquiry;
    if (args.fts) (await import('../search/keywords.js')).byKeywords(inquiry, 'main');
    const counts = {
      ...(args.flows ? { flows_detected: (await inquiry.analysis(FLOWS)).entries().length } : {}),
      ...(args.communities ? { communities_detected: (await inquiry.analysis(COMMUNITIES)).all.length } : {}),
      ...(args.fts ? { fts_indexed: allNodes(graph).length } : {}),
    };
    return answer(
      `${
        Object.entries(counts)
          .map(([key, count]) => `${key.replace('_', ' ')}: ${count}`)
          .join(', ') || 'Nothing asked'
      }.`,
      counts,
    );
  },
  text: ({ summary }) => [summary],
});

export const status = question({
  command: 'status',
  tool: 'list_graph_stats_tool',
  description: 'What the index holds: files, languages, nodes and edges by kind, and the files that were skipped.',
  params: {},
  async run(inquiry) {
    const { graph, git } = inquiry;
    const counts = totals(graph);
    const files = graph.files().length;
    const [sha, branch] = inquiry.isGit
      ? await Promise.all([git.commitOf('HEAD'), git.tryText(['symbolic-ref', '-q', '--short', 'HEAD'])])
      : [];
    return answer(
      `${counted(files, 'file')}, ${counted(counts.total_nodes, 'node')}, ${counted(counts.total_edges, 'edge')}.`,
      {
        ...counts,
        files_count: files,
        languages: distinctSorted([...inquiry.snapshot.world.sources].map((file) => graph.nodesIn(file)[0].language)),
        // The names that code-review-graph's `status --json` has for the same counts.
        nodes: counts.total_nodes,
        edges: counts.total_edges,
        files,
        vcs: inquiry.isGit ? 'git' : 'none',
        current_branch: branch ?? null,
        current_sha: sha ?? null,
        ...skippedFiles(inquiry),
      },
    );
  },
  text(result) {
    const listed = (counts: Record<string, number>): string =>
      Object.entries(counts)
        .map(([key, count]) => `${key} ${count}`)
        .join(', ');
    return [
      result.summary,
      `Languages: ${result.languages.join(', ')}`,
      `Nodes: ${listed(result.nodes_by_kind)}`,
      `Edges: ${listed(result.edges_by_kind)}`,
      ...skippedLines(result),
    ];
  },
});

export const exportGraph = question({
  command: 'export',
  description: 'The whole graph as JSON, GraphML or Cypher, or the test files that reach each production symbol.',
  params: {
    format: withDefault(choice('What to export', ['json', 'test-map', 'graphml', 'cypher']), 'json'),
    safe: toggle('In a test map, give the selection of `tests --safe`'),
  },
  async run(inquiry, { format, safe }) {
    const nodes = allNodes(inquiry.graph);
    if (format === 'test-map') {
      return testMap(
        inquiry,
        nodes.filter((node) => !node.is_test && isSymbol(node)),
        safe,
      );
    }
    const communities = await inquiry.analysis(COMMUNITIES);
    const whole = {
      nodes: nodes.map((node) => ({ ...nodeRecord(node), community_id: communities.of(node)?.id ?? null })),
      edges: [...everyEdge(inquiry.graph, nodes)]
        .sort(compareEdges)
        .filter((edge, index, all) => index === 0 || compareEdges(edge, all[index - 1]) !== 0),
    };
    if (format === 'json') return whole;
    const { toCypher, toGraphMl } = await import('../export/formats.js');
    // The command prints `content`, as it does a review's.
    return { ...whole, content: (format === 'graphml' ? toGraphMl : toCypher)(whole) } as typeof whole & {
      content?: string;
    };
  },
});
