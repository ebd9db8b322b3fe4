import { counted, type GraphNode, splitWords, TEST_REACH } from '@crg/core';
import { radiusLine, shortName } from '@crg/reports';
import { answer, capped, distinctSorted, isCut, linesOf, LIST_LIMIT, nodeRecord } from '../answers/records.js';
import { blastRadius, changedSeeds } from '../impact/blast-radius.js';
import { type Scope, scopeOf } from '../impact/scope.js';
import { assessChange } from '../risk/assessment.js';
import { communityMap } from '../structure/community-map.js';
import { affectedBy } from './flows.js';
import { breadthOf, givenFiles } from './impact.js';
import { detailLevel, limit, question, text, toggle, withDefault } from './question.js';
import { changeParams, maxDepth, revisionParams } from './shared-params.js';

const FEW = 5;

const TOOLS_BY_TASK: [words: string[], tools: string[]][] = [
  [
    ['debug', 'bug', 'error', 'fix'],
    ['semantic_search_nodes_tool', 'query_graph_tool', 'get_flow_tool'],
  ],
  [
    ['refactor', 'rename', 'dead', 'clean'],
    ['get_impact_radius_tool', 'query_graph_tool', 'refactor_tool'],
  ],
  [
    ['onboard', 'understand', 'explore', 'architecture'],
    ['get_architecture_overview_tool', 'get_hub_nodes_tool', 'list_flows_tool'],
  ],
];

export const minimalContext = question({
  tool: 'get_minimal_context_tool',
  description:
    'A few lines on the current change: its risk, its main symbols, communities and flows, and which tools to ask next.',
  params: { task: text('What you are about to do'), ...changeParams },
  async run(inquiry, args) {
    const words = splitWords(args.task ?? '');
    const next = TOOLS_BY_TASK.find(([known]) => known.some((word) => words.includes(word)))?.[1];
    const indexed = `${counted(inquiry.graph.files().length, 'file')} indexed.`;
    const suggestions = {
      next_tool_suggestions: next ?? ['review_pr_tool', 'select_tests_tool', 'get_impact_radius_tool'],
    };
    if (!inquiry.isGit) return answer(`${indexed} Outside git there is no change to assess.`, suggestions);
    const { change, production, summary, riskLevel } = await assessChange(inquiry, { changedFiles: args.changedFiles });
    const seeds = changedSeeds(change);
    const map = await communityMap(inquiry);
    const lists = {
      key_entities: production.map(shortName),
      communities: distinctSorted(seeds.present.flatMap((node) => map.of(node)?.name ?? [])),
      flows_affected: (await affectedBy(inquiry, seeds)).map(({ name }) => name),
    };
    const shown = Object.entries(lists)
      .filter(([, list]) => list.length > 0)
      .map(([key, list]) => capped(key, list, FEW));
    return answer(`${indexed} ${summary}`, {
      risk: riskLevel,
      ...(Object.assign({}, ...shown) as object),
      ...suggestions,
    });
  },
});

/** The numbered lines of a file's seed symbols. */
function snippetOf(scope: Scope, nodes: readonly GraphNode[], most: number): { snippet: string; isCut: boolean } {
  const lines = linesOf(scope.textOf(nodes[0].file_path), 1, Math.max(...nodes.map((node) => node.line_end)));
  const numbered = lines.flatMap((line, index) =>
    nodes.some(({ line_start, line_end }) => index + 1 >= line_start && index + 1 <= line_end)
      ? [`${index + 1}: ${line}`]
      : [],
  );
  return { snippet: numbered.slice(0, most).join('\n'), isCut: numbered.length > most };
}

export const reviewContext = question({
  tool: 'get_review_context_tool',
  description: 'The blast radius with the source of the changed symbols. review_pr_tool says more in fewer tokens.',
  params: {
    changedFiles: givenFiles,
    ...revisionParams,
    maxDepth,
    includeSource: withDefault(toggle('Add the source of the changed symbols'), true),
    maxLinesPerFile: limit(200, {}, 'The most lines of source for a file'),
    maxResults: limit(100),
    maxFiles: limit(25, {}, 'The most files listed'),
    detailLevel: detailLevel(),
  },
  async run(inquiry, args) {
    const scope = await scopeOf(inquiry, args);
    const radius = await blastRadius(inquiry, scope.seeds);
    const reach = await inquiry.analysis(TEST_REACH);
    const gaps = scope.seeds.present.filter(
      (node) => !node.is_test && ['Function', 'Class'].includes(node.kind) && !reach.count(node, 1),
    );
    const deleted = new Set(scope.seeds.deleted.map(({ node }) => node));
    const snippets = scope.files.slice(0, args.includeSource ? args.maxFiles : 0).flatMap((file) => {
      const nodes = scope.nodes.filter((node) => node.file_path === file && !deleted.has(node));
      return nodes.length > 0 ? [{ file, ...snippetOf(scope, nodes, args.maxLinesPerFile) }] : [];
    });
    const graph = {
      ...capped('changed_nodes', scope.nodes.map(nodeRecord), args.maxResults),
      ...capped(
        'impacted_nodes',
        radius.nodes.map(({ via: _via, ...node }) => node),
        args.maxResults,
      ),
      ...capped(
        'edges',
        radius.nodes.map(({ via }) => via),
        args.maxResults,
      ),
    };
    const files = {
      ...capped('changed_files', scope.files, args.maxFiles),
      ...capped('impacted_files', radius.files, args.maxFiles),
    };
    const truncated = isCut(graph) || isCut(files) || snippets.some((snippet) => snippet.isCut);
    const untested =
      gaps.length > 0
        ? ` No test reaches ${gaps.length} of the changed: ${gaps.slice(0, FEW).map(shortName).join(', ')}.`
        : '';
    const summary = `${radiusLine(radius.nodes.length)} in ${counted(radius.files.length, 'file')}.`;
    const source_snippets = Object.fromEntries(snippets.map(({ file, snippet }) => [file, snippet]));
    return answer(summary, {
      ...scope.revisions,
      context: { ...files, graph, truncated, source_snippets, review_guidance: summary + untested },
      test_gaps: gaps.length,
      ...capped('unanalysed_files', scope.unanalysed, LIST_LIMIT),
      warnings: scope.warnings,
      truncated,
    });
  },
  minimal: ({ status, summary, context, test_gaps, warnings }) => ({
    status,
    summary,
    risk: breadthOf(context.graph.impacted_nodes_total),
    changed_file_count: context.changed_files_total,
    impacted_file_count: context.impacted_files_total,
    key_entities: context.graph.changed_nodes.slice(0, FEW).map(({ name }) => name),
    test_gaps,
    warnings,
    next_tool_suggestions: ['review_pr_tool', 'detect_changes_tool'],
  }),
  cuts: [
    'context.graph.edges',
    'context.graph.changed_nodes',
    'context.graph.impacted_nodes',
    'context.source_snippets',
  ],
});
