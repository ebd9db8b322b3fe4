import { CrgError, type Edit, type History, type Likelihood, type Prediction, roundScore } from '@crg/core';
import type { DefectForecast, ScoredSymbol, SymbolTexts } from '@crg/reports';
import type { Change, ChangedSymbol } from '../change/change.js';
import { historyOf, NO_HISTORY } from '../git/history.js';
import { cacheIn } from '../repository/analyses.js';
import { type Inquiry, messageOf } from '../repository/inquiry.js';
import type { Scoring } from './scoring.js';

const CUT_HISTORY =
  'History is missing from this shallow clone, so defect_likelihood counts too few past fixes. ' +
  'Run `git fetch --unshallow`, or check out with `fetch-depth: 0`.';
const UNREAD_HISTORY = 'History is missing, since git could not read it. defect_likelihood rests on the edits alone.';

/** Undefined where git cannot read it. Start it early: git then works beside the comparison. */
export async function readHistory({ git, snapshot, revisions, doNotKeep }: Inquiry): Promise<History | undefined> {
  try {
    return await historyOf(git, await revisions(), cacheIn(snapshot, 'history', {}));
  } catch (error) {
    if (!(error instanceof CrgError)) throw error;
    // A partial clone may get what it lacks while every commit's name stays the same.
    doNotKeep();
    return undefined;
  }
}

/** A rename that was not exact, or is not yet committed, has its history under the old name. */
function acrossRenames(history: History, { renames }: Change): History {
  if (renames.size === 0) return history;
  const names = new Map([...renames].map(([path, oldPath]) => [oldPath, path]));
  const earlier = history.earlier.map((commit) => ({
    ...commit,
    paths: commit.paths.map((path) => names.get(path) ?? path),
  }));
  return { ...history, earlier };
}

function share(name: string, value: number): number {
  if (typeof value !== 'number' || !(value >= 0 && value <= 1)) throw new CrgError(`its ${name} is not from 0 to 1`);
  return roundScore(value);
}

const forecastOf = ({ likelihood, reasons }: Likelihood): DefectForecast => ({
  defect_likelihood: share('likelihood', likelihood),
  defect_reasons: (reasons ?? []).map(String),
});

function ranksOf({ edits }: Prediction, count: number): Partial<ScoredSymbol>[] {
  if (edits?.length !== count) throw new CrgError('it did not answer once for each edit');
  return edits.map((edit) => ({ ...forecastOf(edit), priority: share('priority', edit.priority) }));
}

/**
 * Asks the defect model, and writes its answers into the records. Without one, or if it fails, `priority` stays the
 * risk score. No verdict or gate rests on it, so a failure is only a warning.
 */
export async function predictDefects(
  { host }: Inquiry,
  change: Change,
  production: Scoring['scored'],
  textsOf: (symbol: ChangedSymbol) => SymbolTexts,
  history: History | undefined,
): Promise<{ forecast: DefectForecast; warnings: string[] }> {
  const none = { defect_likelihood: 0, defect_reasons: [] };
  const model = host.all('defectModels').at(-1);
  if (!model || production.length === 0) return { forecast: none, warnings: [] };
  const edits = production.map(({ symbol, record }): Edit => {
    const { before, after } = textsOf(symbol);
    return {
      symbol: symbol.node,
      graph: symbol.graph,
      change: symbol.change as Edit['change'],
      before: before.map(({ text }) => text),
      after: after.map(({ text }) => text),
      riskScore: record.risk_score,
    };
  });
  const known = acrossRenames(history ?? { ...NO_HISTORY, isCut: true }, change);
  try {
    const prediction = await model.contribution.predict(edits, known);
    const forecast = forecastOf(prediction);
    ranksOf(prediction, edits.length).forEach((ranks, at) => Object.assign(production[at].record, ranks));
    return { forecast, warnings: !history ? [UNREAD_HISTORY] : history.isCut ? [CUT_HISTORY] : [] };
  } catch (error) {
    const culprit = `The defect model "${model.contribution.id}" of the plugin "${model.plugin.name}"`;
    const cause = messageOf(error).replace(/\.$/, '');
    return { forecast: none, warnings: [`${culprit} failed, so priority is the risk score: ${cause}.`] };
  }
}
