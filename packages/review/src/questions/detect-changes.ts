import {
  apiLine,
  caveatLines,
  dependencyLine,
  fileIn,
  forecastLine,
  gateLine,
  lineRanges,
  more,
  PRIORITIES,
  reasonsOf,
  section,
  siteCount,
  sitesOf,
  unknownLine,
  type BreakingChange,
  type ScoredSymbol,
} from '@crg/reports';
import { entryOf } from '../answers/entries.js';
import { answer, capped, describe, linesOf, LIST_LIMIT, pick } from '../answers/records.js';
import { affectedRoutes } from '../answers/routes.js';
import { changedSeeds } from '../impact/blast-radius.js';
import { possibleCallers } from '../impact/possible-callers.js';
import { assessChange } from '../risk/assessment.js';
import { affectedBy, flowLine } from './flows.js';
import { detailLevel, limit, needless, question, toggle } from './question.js';
import { changeParams, coverage, failOn, maxDepth, withCheckouts } from './shared-params.js';

const SOURCE_LINES = 80;

export const includeChurn = toggle("Also score how often each symbol's file changes", {
  setting: 'include_churn',
  flags: ['include-churn', 'churn'],
});

function priorityLines(symbol: ScoredSymbol, index: number): string[] {
  const reasons = reasonsOf(symbol).join(', ');
  return [
    `${index + 1}. ${describe(symbol, `${symbol.change}, risk ${symbol.risk_score.toFixed(2)}`)}`,
    ...(symbol.before === symbol.after ? [] : [`     was ${symbol.before}`, `     now ${symbol.after}`]),
    ...(symbol.uncovered_lines?.length ? [`     not run: ${lineRanges(symbol.uncovered_lines)}`] : []),
    ...(reasons ? [`     ${reasons}`] : []),
    ...(symbol.defect_reasons.length > 0 ? [`     ${forecastLine(symbol)}`] : []),
  ];
}

export const detectChanges = question({
  command: 'detect-changes',
  tool: 'detect_changes_tool',
  isDefaultTool: true,
  description:
    'Every changed symbol with its risk score and the reasons, broken uses, test gaps and affected flows. Ask after an edit.',
  params: {
    ...changeParams,
    includeChurn,
    coverage,
    includeSource: toggle("Add each changed symbol's source"),
    maxResults: limit(LIST_LIMIT),
    maxFlows: limit(20),
    failOn,
    with: withCheckouts,
    detailLevel: detailLevel(),
    maxDepth: { ...maxDepth, hidden: true },
    verify: needless('boolean', 'cli'),
  },
  isKept: () => true,
  async run(inquiry, args) {
    const { change, scored, gaps, breaks, ...verdict } = await assessChange(inquiry, args);
    const detailed = ({ symbol: { node, graph }, record }: (typeof scored)[number]) => {
      const text = (): string | undefined =>
        (record.change === 'deleted' ? change.comparison : inquiry.snapshot).textOf(node.file_path);
      const last = Math.min(node.line_end, node.line_start + SOURCE_LINES - 1);
      const source = args.includeSource
        ? { source: linesOf(text(), node.line_start, last).join('\n'), source_truncated: last < node.line_end }
        : {};
      return { ...record, possible_callers: node.is_test ? 0 : possibleCallers(graph, node), ...source };
    };
    const flows = await affectedBy(inquiry, changedSeeds(change));
    const gapRecords = gaps.map(({ factors: _factors, defect_reasons: _reasons, ...gap }) => ({
      ...gap,
      file: gap.file_path,
    }));
    const withCappedSites = (broken: BreakingChange): BreakingChange => ({
      ...broken,
      sites: broken.sites.slice(0, args.maxResults),
    });
    return answer(verdict.summary, {
      ...change.revisions,
      verdict: verdict.verdict,
      risk_score: verdict.riskScore,
      risk_level: verdict.riskLevel,
      ...verdict.forecast,
      complete: verdict.complete,
      ...(verdict.gate ? { gate: verdict.gate } : {}),
      warnings: verdict.warnings,
      ...capped('breaking_changes', breaks.map(withCappedSites), args.maxResults),
      broken_site_count: siteCount(breaks),
      ...capped('doubtful_uses', verdict.doubtful.map(withCappedSites), args.maxResults),
      ...capped('api_changes', verdict.apiChanges, args.maxResults),
      ...capped('unknowns', verdict.unknowns, args.maxResults),
      review_priorities: scored
        .filter(({ record }) => !record.is_test)
        .slice(0, PRIORITIES)
        .map(detailed),
      changed_functions: scored.slice(0, args.maxResults).map(detailed),
      changed_functions_total: scored.length,
      functions_truncated: scored.length > args.maxResults,
      ...capped('test_gaps', gapRecords, args.maxResults),
      ...(verdict.elsewhere && capped('impacted_elsewhere', verdict.elsewhere.nodes, args.maxResults)),
      ...capped('affected_routes', await affectedRoutes(inquiry, changedSeeds(change)), args.maxResults),
      ...capped('changed_dependencies', change.dependencies.changed, args.maxResults),
      ...capped('affected_flows', flows, args.maxFlows),
      ...capped(
        'changed_files',
        change.files.map(({ path }) => path),
        LIST_LIMIT,
      ),
      changed_file_count: change.files.length,
      ...capped('unanalysed_files', change.unanalysed, LIST_LIMIT),
      truncated: breaks.some(({ sites }) => sites.length > args.maxResults),
    });
  },
  text(result) {
    const sites = result.breaking_changes.flatMap((broken) =>
      broken.sites.map((site) => `${fileIn(site)}:${site.line}  ${site.reason}`),
    );
    const priorities = result.review_priorities;
    return [
      result.summary,
      ...(result.gate ? [gateLine(result.gate)] : []),
      ...section('Broken', sites, result.broken_site_count),
      ...section('API changes', result.api_changes.map(apiLine), result.api_changes_total),
      ...section('Unknown', result.unknowns.map(unknownLine), result.unknowns_total, 10),
      ...section(
        'May be broken',
        sitesOf(result.doubtful_uses).map((site) => `${fileIn(site)}:${site.line}  ${site.reason}`),
        siteCount(result.doubtful_uses),
        10,
      ),
      ...section('Review first', priorities.flatMap(priorityLines)),
      ...(priorities.length > 0 ? more(result.changed_functions_total, priorities.length) : []),
      ...section(
        result.test_gaps.some((gap) => gap.uncovered_lines) ? 'Test gaps' : 'No test reaches',
        result.test_gaps.map((gap) => describe(gap)),
        result.test_gaps_total,
        10,
      ),
      ...section(
        'In other repositories',
        (result.impacted_elsewhere ?? []).map((node) => describe(node)),
        result.impacted_elsewhere_total,
      ),
      ...section(
        'Affected routes',
        result.affected_routes.map(({ name }) => name),
        result.affected_routes_total,
        10,
      ),
      ...section(
        'Changed dependencies',
        result.changed_dependencies.map(dependencyLine),
        result.changed_dependencies_total,
        10,
      ),
      ...section('Affected flows', result.affected_flows.map(flowLine), result.affected_flows_total, 5),
      ...caveatLines(result),
    ];
  },
  minimal: (result) => ({
    ...pick(result, 'status', 'summary', 'verdict', 'base', 'risk_score', 'risk_level', 'complete', 'gate', 'warnings'),
    ...pick(result, 'changed_file_count', 'broken_site_count'),
    test_gap_count: result.test_gaps_total,
    review_priorities: result.review_priorities.slice(0, 3).map(({ name }) => name),
  }),
  compact(result) {
    const gaps = new Set(result.test_gaps.map((gap) => gap.qualified_name));
    const noteOn = ({ change, risk_score, qualified_name }: ScoredSymbol): string =>
      `${change}, risk ${risk_score.toFixed(2)}${gaps.has(qualified_name) ? ', test gap' : ''}`;
    const sites = (breaks: readonly BreakingChange[]) =>
      sitesOf(breaks).map((site) => ({ name: '', file: fileIn(site), lines: [site.line], note: site.reason }));
    const noted = (file: string, note: string) => ({ name: '', file, lines: [], note });
    const lists = {
      changed_functions: {
        entries: result.changed_functions.map((symbol) => entryOf(symbol, { note: noteOn(symbol) })),
        total: result.changed_functions_total,
      },
      impacted_elsewhere: {
        entries: (result.impacted_elsewhere ?? []).map((node) => entryOf(node)),
        total: result.impacted_elsewhere_total ?? 0,
      },
      doubtful_uses: { entries: sites(result.doubtful_uses), total: siteCount(result.doubtful_uses) },
      unknowns: {
        entries: result.unknowns.map((one) => noted(one.file_path, one.reason)),
        total: result.unknowns_total,
      },
      api_changes: {
        entries: result.api_changes.map((one) => noted(one.qualified_name, one.reason)),
        total: result.api_changes_total,
      },
      broken: { entries: sites(result.breaking_changes), total: result.broken_site_count },
    };
    return {
      lists: Object.fromEntries(Object.entries(lists).filter(([, { total }]) => total > 0)),
      keys: pick(result, 'verdict', 'gate'),
    };
  },
  cuts: [
    'affected_flows',
    'changed_files',
    'unanalysed_files',
    'impacted_elsewhere',
    'changed_functions',
    'affected_routes',
    'changed_dependencies',
    'test_gaps',
    'doubtful_uses',
    'review_priorities',
    'unknowns',
    'api_changes',
    'breaking_changes.*.sites',
    'breaking_changes',
    'warnings',
  ],
  afterCut: (result) => ({
    ...result,
    functions_truncated: result.changed_functions?.length < result.changed_functions_total,
  }),
});
