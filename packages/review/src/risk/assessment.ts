import { counted, TEST_REACH } from '@crg/core';
import { type BreakingChange, brokenUses, type Gate, notAnalysed, type RiskLevel, type Verdict } from '@crg/reports';
import { breakingChanges } from '../change/breaks.js';
import type { Change } from '../change/change.js';
import { skippedWarning } from '../impact/scope.js';
import type { Inquiry } from '../repository/inquiry.js';
import { levelOf, RISK_LEVELS, scoreChange, type Scoring } from './scoring.js';

/** The verdict on a change, with the symbols and graphs behind it. */
export interface ChangeAssessment extends Verdict {
  change: Change;
  scored: Scoring['scored'];
}

function gateOf(failOn: Gate['fail_on'], level: RiskLevel, breaks: BreakingChange[], doubts: string[]): Gate {
  const [isMet, reason] =
    failOn === 'breaking'
      ? [breaks.length > 0, `The change has ${brokenUses(breaks)}.`]
      : [RISK_LEVELS.indexOf(level) >= RISK_LEVELS.indexOf(failOn), `The risk is ${level}.`];
  if (isMet || doubts.length === 0) return { fail_on: failOn, tripped: isMet, reason };
  return { fail_on: failOn, tripped: true, reason: `The analysis is incomplete. ${doubts[0]}` };
}

function summaryOf({
  change,
  production,
  riskScore,
  riskLevel,
  gaps,
  breaks,
  complete,
}: Omit<ChangeAssessment, 'summary'>): string {
  const caveats =
    notAnalysed(change.unanalysed.length) + (complete ? '' : ' The analysis is incomplete: see the warnings.');
  const verdict = `${breaks.length > 0 ? `${brokenUses(breaks)}. ` : ''}Risk ${riskLevel} (${riskScore.toFixed(2)})`;
  if (change.files.length === 0) return `${verdict}: nothing differs from the base.`;
  const files = counted(change.files.length, 'file');
  if (change.symbols.length === 0) return `${verdict}: no symbol changed in ${files}.${caveats}`;
  const inTests = change.symbols.filter(({ node }) => node.is_test).length;
  const moved = change.symbols.length - inTests - production.length;
  const parts = [inTests > 0 ? `${inTests} in tests` : '', moved > 0 ? `${moved} only moved` : '']
    .filter(Boolean)
    .join(', ');
  const untested = gaps.length > 0 ? ` ${counted(gaps.length, 'test gap')}.` : '';
  return `${verdict}: ${counted(change.symbols.length, 'symbol')} changed${parts && ` (${parts})`}, ${files}.${untested}${caveats}`;
}

export async function assessChange(
  inquiry: Inquiry,
  files?: string[],
  failOn?: Gate['fail_on'] | 'none',
): Promise<ChangeAssessment> {
  const change = await inquiry.change(files);
  const { scored, failures } = await scoreChange(inquiry, change);
  await inquiry.pause();
  const production = scored.filter(({ record }) => !record.is_test && record.change !== 'moved');
  const testable = production.filter(
    ({ record }) => record.change !== 'deleted' && ['Function', 'Class'].includes(record.kind),
  );
  const reach = await inquiry.analysis(TEST_REACH);
  const riskScore = production[0]?.record.risk_score ?? 0;
  const riskLevel = levelOf(riskScore, inquiry.settings.risk_levels);
  const breaks = breakingChanges(change);
  const doubts = [...failures, ...change.blindSpots];
  const assessment = {
    change,
    scored,
    production: production.map(({ record }) => record),
    riskScore,
    riskLevel,
    gaps: testable.filter(({ symbol }) => reach.count(symbol.node, 1) === 0).map(({ record }) => record),
    breaks,
    warnings: [...new Set([...doubts, ...change.warnings, ...skippedWarning(inquiry, change.unanalysed)])],
    complete: doubts.length === 0,
    gate: failOn && failOn !== 'none' ? gateOf(failOn, riskLevel, breaks, doubts) : undefined,
  };
  return { ...assessment, summary: summaryOf(assessment) };
}
