import { appendTo, compareText, counted, type GraphNode } from '@crg/core';
import {
  PRIORITIES,
  siteCount,
  type ApiChange,
  type ChangedDependency,
  type Gate,
  type RiskLevel,
  type Unknown,
  type VerdictName,
} from '../findings.js';
import {
  type FileRole,
  isSideCode,
  type Material,
  type Notable,
  type OutsideUse,
  PACKET_COMMAND_LENGTH,
} from '../material.js';
import { clip } from '../output/text.js';
import { lineRanges, radiusLine, sitesOf } from '../phrases.js';
import { type Located, located } from './located.js';
import { prioritiesOf, type Priority } from './priorities.js';

const MINOR_USES = 10;
const NAMED_SUBJECTS = 6;
const SENTENCE_LENGTH = 240;

export interface Packet {
  status: 'ok';
  summary: string;
  base: string;
  head?: string;
  verdict: VerdictName;
  risk_score: number;
  risk_level: RiskLevel;
  defect_likelihood?: number;
  complete: boolean;
  gate?: Gate;
  blast_radius: string;
  warnings: string[];
  breaking_changes: {
    qualified_name: string;
    reason: string;
    sites: { file_path: string; line: number; reason: string; repository?: string; code?: string }[];
  }[];
  api_changes?: ApiChange[];
  unknowns?: Unknown[];
  doubtful_uses?: { file_path: string; line: number; reason: string; repository?: string }[];
  /** The symbols that the change reaches in other checkouts. */
  impacted_elsewhere?: (Located & { repository: string })[];
  /** Migrations, new routes, and routes' guards and response models. */
  notable?: (Notable & { total: number })[];
  /** By `priority`, with the product's own code before benchmarks, examples and generated code. */
  review_priorities: Priority[];
  /** The reasons that every one of them has. */
  shared_reasons?: string[];
  /** By name, nearest first. */
  affected_routes?: string[];
  changed_dependencies?: ChangedDependency[];
  /** The symbols outside the diff that use a changed one. `kind` is left out for a call. */
  callers: { of: string; total: number; sites: (Located & { kind?: string; role?: FileRole; code?: string })[] }[];
  /** Symbols that use an import which now points elsewhere. */
  rewired: Located[];
  test_gaps: Located[];
  /** The changed lines that a coverage report shows no test to have run. */
  not_run?: (Located & { lines: string })[];
  test_files: string[];
  commands: string[];
  /** For how many of the test files no command is known. */
  without_command?: number;
  unanalysed_files: string[];
  /** How many of each kind did not fit. */
  left_out: Partial<Record<Part, number>>;
  /** How to get them. */
  more?: string;
  truncated: boolean;
  /** The packet's own, and about what reading the changed files and their callers' files would take. */
  tokens: { packet: number; reading_files: number };
}

/** What a packet spends tokens on, with its noun. */
export const PARTS = {
  warnings: 'warning',
  broken_sites: 'broken use',
  api_changes: 'API change',
  unknowns: 'unknown',
  doubtful_uses: 'doubtful use',
  notable: 'note',
  priorities: 'changed symbol',
  routes: 'route',
  dependencies: 'changed package',
  callers: 'caller',
  rewired: 'rewired symbol',
  elsewhere: 'outside symbol',
  quotes: 'quote',
  test_gaps: 'test gap',
  not_run: 'partly run symbol',
  test_files: 'test file',
  commands: 'command',
  unanalysed_files: 'unanalysed file',
} as const;
export type Part = keyof typeof PARTS;

/** How many items of each part a packet holds. */
export type Shares = Record<Part, number>;

export const quotableCount = (uses: readonly OutsideUse[]): number => uses.filter((use) => !use.isMinor).length;

export function totalsOf(material: Material): Shares {
  const { assessment, notable, reading, routes, dependencies, uses, rewired, testFiles, commands, elsewhere } =
    material;
  const broken = siteCount(assessment.breaks);
  return {
    warnings: assessment.warnings.length,
    broken_sites: broken,
    api_changes: assessment.apiChanges.length,
    unknowns: assessment.unknowns.length,
    doubtful_uses: siteCount(assessment.doubtful),
    notable: notable.length,
    priorities: reading.length,
    routes: routes.length,
    dependencies: dependencies.length,
    callers: uses.length,
    rewired: rewired.length,
    elsewhere: elsewhere?.length ?? 0,
    quotes: broken + quotableCount(uses),
    test_gaps: assessment.gaps.length,
    not_run: notRun(assessment).length,
    test_files: testFiles.length,
    commands: commands.length,
    unanalysed_files: assessment.change.unanalysed.length,
  };
}

const isShort = ({ length }: string): boolean => length <= PACKET_COMMAND_LENGTH;

/**
 * The order in which a budget is spent: up to this many of this part, then on to the next. Names come before quotes.
 */
export function spendingPlan(material: Material): [Part, number][] {
  const productGaps = material.gaps.filter(({ file_path: path }) => !isSideCode(material.roleOf(path))).length;
  return [
    ['warnings', 2],
    ['broken_sites', Infinity],
    ['api_changes', 5],
    ['unknowns', 5],
    ['priorities', 3],
    ['notable', 5],
    ['doubtful_uses', 5],
    ['dependencies', 5],
    ['routes', 5],
    ['elsewhere', 10],
    ['callers', Math.min(25, quotableCount(material.uses))],
    ['priorities', PRIORITIES],
    ['rewired', 5],
    ['test_gaps', 5],
    ['not_run', 5],
    ['commands', material.commands.filter(isShort).length],
    ['test_files', 5],
    ['unanalysed_files', 5],
    ['warnings', 10],
    ['api_changes', 25],
    ['unknowns', 20],
    ['doubtful_uses', 20],
    ['notable', 15],
    ['routes', 15],
    ['dependencies', 15],
    ['callers', quotableCount(material.uses) + MINOR_USES],
    ['rewired', Infinity],
    ['elsewhere', 50],
    ['quotes', 40],
    ['test_gaps', Math.min(25, productGaps)],
    ['not_run', 25],
    ['commands', Infinity],
    ['test_files', 10],
    ['unanalysed_files', 20],
    ['quotes', Infinity],
    ['test_gaps', productGaps],
    ['warnings', Infinity],
  ];
}

const notRun = ({ production }: Material['assessment']): NonNullable<Packet['not_run']> =>
  production.flatMap((symbol) =>
    symbol.uncovered_lines?.length ? { ...located(symbol), lines: lineRanges(symbol.uncovered_lines) } : [],
  );

function brokenSites({ assessment, quote }: Material, shares: Shares): Packet['breaking_changes'] {
  let taken = 0;
  return assessment.breaks.flatMap(({ qualified_name, reason, sites: all }) => {
    const sites = all
      .slice(0, shares.broken_sites - taken)
      .map((site) => ({
        ...site,
        ...(taken++ < shares.quotes ? { code: quote(site.file_path, site.line, site.repository) } : {}),
      }));
    return sites.length > 0 ? [{ qualified_name, reason, sites }] : [];
  });
}

function callerGroups({ uses, quote, roleOf }: Material, shares: Shares): Packet['callers'] {
  const quoted = new Set(uses.slice(0, Math.max(0, shares.quotes - shares.broken_sites)));
  const isSide = ({ user }: OutsideUse): number => Number(isSideCode(roleOf(user.file_path)));
  const groups = new Map<GraphNode, OutsideUse[]>();
  for (const use of uses.slice(0, shares.callers)) appendTo(groups, use.target, use);
  const totals = new Map<GraphNode, number>();
  for (const { target } of uses) totals.set(target, (totals.get(target) ?? 0) + 1);
  return [...groups].map(([target, shown]) => ({
    of: target.qualified_name,
    total: totals.get(target)!,
    sites: shown
      .sort(
        (a, b) => isSide(a) - isSide(b) || compareText(a.edge.file_path, b.edge.file_path) || a.edge.line - b.edge.line,
      )
      .map((use) => {
        const { user, edge } = use;
        const line = edge.file_path === user.file_path ? edge.line : user.line_start;
        return {
          qualified_name: user.qualified_name,
          line,
          ...(edge.kind === 'CALLS' ? {} : { kind: edge.kind }),
          ...(isSide(use) ? { role: roleOf(user.file_path) } : {}),
          ...(quoted.has(use) ? { code: quote(user.file_path, line) } : {}),
        };
      }),
  }));
}

export const leftOutPhrases = (leftOut: Packet['left_out']): string[] =>
  Object.entries(leftOut).map(([part, count]) => counted(count, PARTS[part as Part]));

export function buildPacket(material: Material, shares: Shares, tokens: number): Packet {
  const { assessment, radius } = material;
  const totals = {
    ...totalsOf(material),
    quotes: shares.broken_sites + quotableCount(material.uses.slice(0, shares.callers)),
  };
  const leftOut: Packet['left_out'] = Object.fromEntries(
    (Object.keys(PARTS) as Part[]).flatMap((part) =>
      totals[part] > shares[part] ? [[part, totals[part] - shares[part]]] : [],
    ),
  );
  for (const { others } of material.reading.slice(shares.priorities)) leftOut.priorities! += others.length;
  const notable = material.notable
    .slice(0, shares.notable)
    .map((one) => ({ ...one, subjects: one.subjects.slice(0, NAMED_SUBJECTS), total: one.subjects.length }));
  const commands = [...material.commands.filter(isShort), ...material.commands.filter((one) => !isShort(one))];
  const truncated = Object.keys(leftOut).length > 0;
  const lacksRoom = spendingPlan(material).some(([part, most]) => shares[part] < Math.min(most, totals[part]));
  const { gate } = assessment;
  return {
    status: 'ok',
    summary: assessment.summary,
    ...assessment.change.revisions,
    verdict: assessment.verdict,
    risk_score: assessment.riskScore,
    risk_level: assessment.riskLevel,
    defect_likelihood: assessment.forecast.defect_likelihood,
    complete: assessment.complete,
    // The warnings hold the rest of the reason.
    ...(gate ? { gate: { ...gate, reason: gate.reason.replace(/(?<=\.) .*/s, '') } } : {}),
    blast_radius: radiusLine(radius.nodes.length + totals.elsewhere),
    warnings: assessment.warnings.slice(0, shares.warnings).map((warning) => clip(warning, SENTENCE_LENGTH)),
    breaking_changes: brokenSites(material, shares),
    ...(shares.api_changes > 0 ? { api_changes: assessment.apiChanges.slice(0, shares.api_changes) } : {}),
    ...(shares.unknowns > 0 ? { unknowns: assessment.unknowns.slice(0, shares.unknowns) } : {}),
    ...(shares.doubtful_uses > 0 ? { doubtful_uses: sitesOf(assessment.doubtful).slice(0, shares.doubtful_uses) } : {}),
    ...(notable.length > 0 ? { notable } : {}),
    ...prioritiesOf(material.reading.slice(0, shares.priorities)),
    ...(shares.routes > 0 ? { affected_routes: material.routes.slice(0, shares.routes).map(({ name }) => name) } : {}),
    ...(shares.dependencies > 0 ? { changed_dependencies: material.dependencies.slice(0, shares.dependencies) } : {}),
    callers: callerGroups(material, shares),
    ...(material.elsewhere && {
      impacted_elsewhere: material.elsewhere
        .slice(0, shares.elsewhere)
        .map((node) => ({ repository: node.repository!, ...located(node) })),
    }),
    rewired: material.rewired.slice(0, shares.rewired).map(located),
    test_gaps: material.gaps.slice(0, shares.test_gaps).map(located),
    ...(shares.not_run > 0 ? { not_run: notRun(assessment).slice(0, shares.not_run) } : {}),
    test_files: material.testFiles.slice(0, shares.test_files),
    commands: commands.slice(0, shares.commands),
    ...(shares.test_files > 0 && material.withoutCommand.length > 0
      ? { without_command: material.withoutCommand.length }
      : {}),
    unanalysed_files: assessment.change.unanalysed.slice(0, shares.unanalysed_files).map(({ file_path }) => file_path),
    left_out: leftOut,
    ...(truncated ? { more: `See detect-changes, impact and tests${lacksRoom ? ', or raise max_tokens' : ''}` } : {}),
    truncated,
    tokens: { packet: tokens, reading_files: material.readingTokens },
  };
}
