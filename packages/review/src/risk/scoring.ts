import { byQualifiedName, CrgError, type RiskContext, type RiskFactor, roundScore } from '@crg/core';
import type { FactorScore, RiskLevel, ScoredSymbol } from '@crg/reports';
import { nodeRecord } from '../answers/records.js';
import type { Change, ChangedSymbol } from '../change/change.js';
import type { SymbolCoverage } from '../coverage/changed-lines.js';
import { commitCounts } from '../git/churn.js';
import { type Inquiry, messageOf } from '../repository/inquiry.js';
import type { Settings } from '../settings/schema.js';

export const RISK_LEVELS: readonly RiskLevel[] = ['low', 'medium', 'high', 'critical'];

export interface Scoring {
  /** Riskiest first; production code before test code. */
  scored: { symbol: ChangedSymbol; record: ScoredSymbol }[];
  /** One sentence for each factor that failed. */
  failures: string[];
}

export const levelOf = (score: number, levels: Settings['risk_levels']): RiskLevel =>
  score >= levels.critical ? 'critical' : score >= levels.high ? 'high' : score >= levels.medium ? 'medium' : 'low';

function historyOf({ git, doNotKeep }: Inquiry, change: Change): RiskContext['commitsTo'] {
  const byDays = new Map<number, Promise<Map<string, number>>>();
  return async (path, days) => {
    doNotKeep();
    if (!byDays.has(days)) byDays.set(days, commitCounts(git, change.revisions.head ?? 'HEAD', days));
    const counts = await byDays.get(days)!;
    // A rename that is not yet committed has its history under the old name.
    return counts.get(path) ?? counts.get(change.renames.get(path) ?? path) ?? 0;
  };
}

async function assess(
  factor: RiskFactor<object>,
  { node }: ChangedSymbol,
  context: RiskContext<object>,
): Promise<FactorScore> {
  const { value, score, reason } = (await factor.assess(node, context)) ?? {};
  for (const [name, number] of Object.entries({ score, value })) {
    const shown = typeof number === 'string' ? `"${number}"` : String(number);
    if (!Number.isFinite(number)) throw new CrgError(`its ${name} is ${shown}, not a number`);
  }
  return { id: factor.id, value, score: roundScore(score), reason: String(reason ?? factor.id) };
}

function recordOf({ node, change, movedFrom, signatures }: ChangedSymbol, factors: FactorScore[]): ScoredSymbol {
  const sum = factors.reduce((total, { score }) => total + score, 0);
  const origin = movedFrom === undefined ? {} : { moved_from: movedFrom };
  const score = roundScore(Math.max(0, Math.min(sum, 1)));
  return {
    ...nodeRecord(node),
    change,
    ...origin,
    ...signatures,
    risk_score: score,
    defect_likelihood: 0,
    defect_reasons: [],
    priority: score,
    factors,
  };
}

export async function scoreChange(
  inquiry: Inquiry,
  change: Change,
  covered: ReadonlyMap<ChangedSymbol, SymbolCoverage>,
): Promise<Scoring> {
  const active = inquiry.host.all('riskFactors').flatMap(({ contribution: factor, plugin }) => {
    const { enabled = !factor.optIn, ...overrides } = inquiry.settings.factors[factor.id] ?? {};
    return enabled ? [{ factor, plugin, settings: { ...factor.defaults, ...overrides } }] : [];
  });
  const commitsTo = historyOf(inquiry, change);
  const failures = new Map<string, string>();
  const scored: Scoring['scored'] = [];
  for (const symbol of change.symbols) {
    if (scored.length % 200 === 199) await inquiry.pause();
    const exemption = symbol.node.is_test
      ? 'test code'
      : symbol.change === 'moved'
        ? 'moved without a change'
        : undefined;
    const context = { ...inquiry.contextFor(symbol.graph), commitsTo, didRun: covered.get(symbol)?.didRun };
    const factors: FactorScore[] = [];
    for (const { factor, plugin, settings } of active) {
      const { id } = factor;
      try {
        inquiry.host.requireNeeds(factor);
        factors.push(
          exemption
            ? { id, value: 0, score: 0, reason: exemption }
            : await assess(factor, symbol, { ...context, settings }),
        );
      } catch (error) {
        if (inquiry.isIndexFault(error)) throw error;
        const cause = messageOf(error).replace(/\.$/, '');
        factors.push({ id, value: 0, score: 0, reason: `failed: ${cause}`, failed: true });
        if (!failures.has(id))
          failures.set(id, `The risk factor "${id}" of the plugin "${plugin.name}" failed: ${cause}.`);
      }
    }
    const lines = covered.has(symbol) ? { uncovered_lines: covered.get(symbol)!.uncovered } : {};
    scored.push({ symbol, record: { ...recordOf(symbol, factors), ...lines } });
  }
  scored.sort(
    ({ record: a }, { record: b }) =>
      b.risk_score - a.risk_score || Number(a.is_test) - Number(b.is_test) || byQualifiedName(a, b),
  );
  return { scored, failures: [...failures.values()] };
}
