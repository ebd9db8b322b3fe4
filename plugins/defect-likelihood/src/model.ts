import { counted, type Edit, type History, type Likelihood, type Prediction } from '@crg/core';
import { changeFeatures, deciding, editFeatures, type JudgedEdit, sizeInWords, sum } from './features.js';
import { measure, type Measures } from './measures.js';
import fitted from './weights.json' with { type: 'json' };

type Weights = typeof fitted;
type Judged = JudgedEdit & Likelihood;

/** The share of an edit's priority that it has when nothing is at stake. */
const LEAST_STAKE = 0.5;

const logistic = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

export function judgeEdit(measures: Measures, weights: Weights['edit']): Judged {
  const terms = editFeatures.map(([id, feature]) => ({ feature, term: weights[id] * feature.value(measures) }));
  const raising = terms.filter(({ term }) => term > 0).sort((a, b) => b.term - a.term);
  return {
    measures,
    likelihood: logistic(weights.intercept + sum(terms.map(({ term }) => term))),
    reasons: [
      ...(measures.lines > 0 ? [sizeInWords(measures)] : []),
      ...raising.flatMap(({ feature }) => feature.reason?.(measures) || []),
    ],
  };
}

/** A change is at least as likely to be wrong as its likeliest edit, which its reasons name. */
function judgeChange(edits: readonly Edit[], judged: readonly Judged[], weights: Weights['change']): Likelihood {
  const own = deciding(judged);
  const top = own.reduce((best, one) => (one.likelihood > best.likelihood ? one : best));
  const logOdds = weights.intercept + sum(changeFeatures.map(([id, value]) => weights[id] * value(own)));
  const likelihood = Math.max(logistic(logOdds), top.likelihood);
  if (own.length === 1) return { likelihood, reasons: top.reasons };
  const total = (key: 'lines' | 'branches'): number => sum(own.map(({ measures }) => measures[key]));
  const size = sizeInWords({ lines: total('lines'), branches: total('branches') });
  const { qualified_name: name } = edits[judged.indexOf(top)].symbol;
  return {
    likelihood,
    reasons: [`${size} in ${counted(own.length, 'symbol')}`, `likeliest in ${name.replace(/^.*?::/s, '')}`],
  };
}

export function predict(edits: readonly Edit[], history: History, weights: Weights = fitted): Prediction {
  const judged = measure(edits, history).map((measures) => judgeEdit(measures, weights.edit));
  return {
    ...judgeChange(edits, judged, weights.change),
    edits: judged.map(({ likelihood, reasons }, at) => ({
      likelihood,
      reasons,
      priority: likelihood * (LEAST_STAKE + (1 - LEAST_STAKE) * edits[at].riskScore),
    })),
  };
}
