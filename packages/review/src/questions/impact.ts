import { counted } from '@crg/core';
import { caveatLines, fileIn, more, numbered, radiusLine } from '@crg/reports';
import { entryOf } from '../answers/entries.js';
import { answer, capped, describe, estimateTokens, LIST_LIMIT, nodeRecord } from '../answers/records.js';
import { blastRadius } from '../impact/blast-radius.js';
import { followElsewhere, widened } from '../impact/elsewhere.js';
import { scopeOf } from '../impact/scope.js';
import { detailLevel, files, integer, question, text, toggle } from './question.js';
import { maxDepth, revisionParams, symbol, withCheckouts } from './shared-params.js';

const SEEDS_SHOWN = 10;
const IMPACTED_SHOWN = 40;

export const givenFiles = files('Start from all of these files instead of the change', {
  flags: ['files'],
  positional: true,
});

/** The scale on which code-review-graph's short answers rate a blast radius. */
export const breadthOf = (impacted: number): string => (impacted > 20 ? 'high' : impacted > 5 ? 'medium' : 'low');

function scoresOf(
  seeds: readonly { qualified_name: string }[],
  impacted: readonly { qualified_name: string; impact_score: number; repository?: string }[],
) {
  return Object.fromEntries<number>([
    ...seeds.map((node) => [node.qualified_name, 1] as const),
    ...impacted.map((node) => [fileIn({ ...node, file_path: node.qualified_name }), node.impact_score] as const),
  ]);
}

export const impact = question({
  command: 'impact',
  tool: 'get_impact_radius_tool',
  isDefaultTool: true,
  description:
    'The blast radius: what depends on a symbol, some files or the current change, ranked. Ask before an edit.',
  params: {
    changedFiles: givenFiles,
    symbol,
    ...revisionParams,
    with: withCheckouts,
    maxDepth,
    maxResults: integer('The most symbols listed (default 500)', 1, { setting: 'max_results' }),
    wholeFiles: toggle('Start from every symbol of the changed files'),
    engine: text('The traversal engine: sql or graph', { setting: 'engine', only: 'cli' }),
    detailLevel: detailLevel(),
  },
  async run(inquiry, args) {
    const scope = await scopeOf(inquiry, args);
    const estimate = estimateTokens(scope.files.map(scope.textOf));
    const own = await blastRadius(inquiry, scope.seeds);
    const elsewhere = await followElsewhere(inquiry, args.with, () => ({ ...scope, radius: own }));
    const radius = elsewhere ? widened(own, elsewhere) : own;
    const impacted = radius.nodes.slice(0, inquiry.settings.max_results);
    const seeds = scope.nodes.slice(0, Math.max(LIST_LIMIT, inquiry.settings.max_results)).map(nodeRecord);
    const unread =
      scope.unanalysed.length > 0 ? ` ${counted(scope.unanalysed.length, 'file')} could not be analysed.` : '';
    return answer(`${radiusLine(radius.nodes.length)} in ${counted(radius.files.length, 'file')}.${unread}`, {
      ...scope.revisions,
      ...capped('changed_files', scope.files, LIST_LIMIT),
      changed_nodes: seeds,
      changed_nodes_total: scope.nodes.length,
      impacted_nodes: impacted,
      impacted_nodes_total: radius.nodes.length,
      impact_scores: scoresOf(seeds, impacted),
      ...capped('impacted_files', radius.files, Math.max(LIST_LIMIT, inquiry.settings.max_results)),
      edges: impacted.map((node) => node.via),
      total_impacted: radius.nodes.length,
      nodes_omitted: radius.nodes.length - impacted.length,
      estimated_file_tokens: estimate,
      ...capped('unanalysed_files', scope.unanalysed, LIST_LIMIT),
      warnings: [...scope.warnings, ...(elsewhere?.warnings ?? [])],
    });
  },
  text(result) {
    const seeds = result.changed_nodes.slice(0, SEEDS_SHOWN).map((node) => describe(node, 'score 1.00'));
    const impacted = result.impacted_nodes
      .slice(0, IMPACTED_SHOWN)
      .map((node) => describe(node, `score ${node.impact_score.toFixed(2)}`));
    const lines = numbered([...seeds, ...impacted]);
    return [
      radiusLine(result.total_impacted),
      ...lines.slice(0, seeds.length),
      ...more(result.changed_nodes_total, seeds.length).map((line) => `${line} to start from`),
      ...lines.slice(seeds.length),
      ...more(result.total_impacted, impacted.length).map((line) => `${line}; --json lists them`),
      ...caveatLines(result),
    ];
  },
  minimal: ({
    status,
    summary,
    total_impacted,
    impacted_files_total,
    impacted_nodes,
    truncated,
    nodes_omitted,
    warnings,
  }) => ({
    status,
    summary,
    risk: breadthOf(total_impacted),
    impacted_file_count: impacted_files_total,
    key_entities: impacted_nodes.slice(0, 5).map((node) => node.name),
    total_impacted,
    truncated,
    nodes_omitted,
    warnings,
  }),
  compact: ({ impacted_nodes: nodes, total_impacted: total }) => ({
    lists: {
      impacted_nodes: {
        entries: nodes.map((node) =>
          entryOf(node, {
            lines: [node.via.file_path === node.file_path ? node.via.line : node.line_start],
            note: node.depth > 1 ? `via ${node.via.target.replace(/^.*?::/, '')}` : undefined,
          }),
        ),
        total,
      },
    },
  }),
  cuts: ['edges', 'changed_nodes', 'changed_files', 'impacted_files', 'unanalysed_files', 'impacted_nodes'],
  afterCut: (result) =>
    result.impacted_nodes
      ? {
          ...result,
          impact_scores: scoresOf(result.changed_nodes, result.impacted_nodes),
          nodes_omitted: result.total_impacted - result.impacted_nodes.length,
        }
      : result,
});

export const estimateFileTokens = question({
  description: 'About how many tokens reading some files, or the changed files, would take.',
  params: { changedFiles: givenFiles, ...revisionParams },
  async run(inquiry, args) {
    const scope = await scopeOf(inquiry, args);
    return estimateTokens(scope.files.map(scope.textOf));
  },
});
