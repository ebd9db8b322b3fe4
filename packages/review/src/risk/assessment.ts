import { counted, TEST_REACH } from '@crg/core';
import { brokenUses, notAnalysed, type SymbolTexts, type Verdict, type VerdictName } from '@crg/reports';
import { apiChanges } from '../change/api.js';
import { breakingChanges } from '../change/breaks.js';
import type { Change, ChangedSymbol } from '../change/change.js';
import { symbolTexts } from '../change/edits.js';
import { coverageBySymbol, type SymbolCoverage } from '../coverage/changed-lines.js';
import { coverageOf } from '../coverage/coverage.js';
import { blastRadius, seedsOf } from '../impact/blast-radius.js';
import { type Elsewhere, followElsewhere } from '../impact/elsewhere.js';
import { skippedWarning } from '../impact/scope.js';
import type { Inquiry } from '../repository/inquiry.js';
import { gateOf } from './gates.js';
import { predictDefects, readHistory } from './prediction.js';
import { levelOf, scoreChange, type Scoring } from './scoring.js';
import { unknownsOf } from './unknowns.js';

/** The verdict on a change, with the symbols and graphs behind it. */
export interface ChangeAssessment extends Verdict {
  change: Change;
  scored: Scoring['scored'];
  textsOf(symbol: ChangedSymbol): SymbolTexts;
  elsewhere?: Elsewhere;
}

type Findings = Omit<ChangeAssessment, 'summary' | 'verdict' | 'gate'>;

function verdictOf({ breaks, riskLevel, unknowns }: Findings): VerdictName {
  if (breaks.length > 0) return 'broken';
  return unknowns.length > 0 && (riskLevel === 'low' || riskLevel === 'medium') ? 'unknown' : riskLevel;
}

/** A score says little of a change that is broken or was not followed, so it then comes last. */
function headlineOf(
  verdict: VerdictName,
  { breaks, unknowns, riskLevel, riskScore }: Findings,
): [lead: string, tail: string] {
  const risk = `${riskLevel} (${riskScore.toFixed(2)})`;
  if (verdict === 'broken') return [`Broken: ${brokenUses(breaks)}.`, ` Risk otherwise ${risk}.`];
  if (verdict !== 'unknown') return [`Risk ${risk}:`, ''];
  return [
    `Unknown: the effect of ${counted(unknowns.length, 'part')} of the change could not be followed.`,
    ` Risk otherwise ${risk}.`,
  ];
}

function extentOf({ change, production }: Findings): string {
  if (change.files.length === 0) return 'nothing differs from the base.';
  const files = counted(change.files.length, 'file');
  const packages = change.dependencies.changed.length;
  const besides = packages > 0 ? ` ${counted(packages, 'dependency', 'dependencies')} changed.` : '';
  if (change.symbols.length === 0) return `no symbol changed in ${files}.${besides}`;
  const inTests = change.symbols.filter(({ node }) => node.is_test).length;
  const moved = change.symbols.length - inTests - production.length;
  const parts = [inTests > 0 ? `${inTests} in tests` : '', moved > 0 ? `${moved} only moved` : '']
    .filter(Boolean)
    .join(', ');
  return `${counted(change.symbols.length, 'symbol')} changed${parts && ` (${parts})`}, ${files}.${besides}`;
}

function summaryOf(verdict: VerdictName, findings: Findings): string {
  const { change, gaps, complete, unknowns } = findings;
  const [lead, tail] = headlineOf(verdict, findings);
  const extent = tail ? extentOf(findings).replace(/^n/, 'N') : extentOf(findings);
  const counts = [
    [findings.apiChanges.length, 'API change'],
    [gaps.length, 'test gap'],
    [verdict === 'unknown' ? 0 : unknowns.length, 'unknown'],
  ] as const;
  const notes = counts.map(([count, noun]) => (count > 0 ? ` ${counted(count, noun)}.` : '')).join('');
  const caveats =
    (unknowns.length > 0 ? '' : notAnalysed(change.unanalysed.length)) +
    (complete ? '' : ' The analysis is incomplete: see the warnings.');
  return `${lead} ${extent}${notes}${tail}${caveats}`;
}

interface Request {
  changedFiles?: string[];
  failOn?: string | readonly string[];
  coverage?: string;
  with?: string[];
}

export async function assessChange(inquiry: Inquiry, request: Request): Promise<ChangeAssessment> {
  const history = readHistory(inquiry);
  history.catch(() => undefined);
  const change = await inquiry.change(request.changedFiles);
  await inquiry.pause();
  const paths = change.files.map(({ path }) => path);
  const report = request.coverage === undefined ? undefined : await coverageOf(inquiry, request.coverage, paths);
  if (report) inquiry.doNotKeep();
  const covered = report ? await coverageBySymbol(inquiry, change, report) : new Map<ChangedSymbol, SymbolCoverage>();
  const { scored, failures } = await scoreChange(inquiry, change, covered);
  await inquiry.pause();
  const production = scored.filter(({ record }) => !record.is_test && record.change !== 'moved');
  const testable = production.filter(
    ({ record }) => record.change !== 'deleted' && ['Function', 'Class'].includes(record.kind),
  );
  const reach = await inquiry.analysis(TEST_REACH);
  const riskScore = production[0]?.record.risk_score ?? 0;
  const doubts = [...failures, ...change.blindSpots.map(({ reason }) => reason)];
  const textsOf = symbolTexts(change, inquiry.snapshot);
  const defects = await predictDefects(inquiry, change, production, textsOf, await history);
  const elsewhere = await followElsewhere(inquiry, request.with, async () => {
    const seeds = seedsOf(inquiry, change);
    return { change, seeds, radius: await blastRadius(inquiry, seeds) };
  });
  const abroad = (isDoubtful: boolean) => elsewhere?.broken.filter((use) => !!use.isDoubtful === isDoubtful) ?? [];
  const findings: Findings = {
    change,
    elsewhere,
    textsOf,
    forecast: defects.forecast,
    scored,
    production: production.map(({ record }) => record),
    riskScore,
    riskLevel: levelOf(riskScore, inquiry.settings.risk_levels),
    gaps: testable
      .filter(({ symbol }) => !(covered.get(symbol)?.didRun ?? reach.count(symbol.node, 1) > 0))
      .map(({ record }) => record),
    breaks: breakingChanges([...change.brokenUses, ...abroad(false)]),
    doubtful: breakingChanges([...change.doubtfulUses, ...abroad(true)]),
    apiChanges: apiChanges(change, inquiry.snapshot),
    unknowns: unknownsOf(inquiry, change, failures),
    warnings: [
      ...new Set([
        ...doubts,
        ...(report?.warnings ?? []),
        ...change.warnings,
        ...(elsewhere?.warnings ?? []),
        ...skippedWarning(inquiry, change.unanalysed),
        ...defects.warnings,
      ]),
    ],
    complete: doubts.length === 0,
  };
  const verdict = verdictOf(findings);
  return {
    ...findings,
    verdict,
    gate: gateOf(request.failOn?.toString(), findings, doubts),
    summary: summaryOf(verdict, findings),
  };
}
