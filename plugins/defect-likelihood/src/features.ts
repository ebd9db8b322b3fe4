import { counted } from '@crg/core';
import type { Measures } from './measures.js';

const YEAR = 365;
/** A fix counts half as much after this many days. */
const HALF_LIFE = 90;

/** One term of the model. Its reason is given where it raises the likelihood. */
interface Feature {
  value(measures: Measures): number;
  reason?(measures: Measures): string | false;
}

const { log1p } = Math;

export const sizeInWords = ({ lines, branches }: Pick<Measures, 'lines' | 'branches'>): string =>
  `${counted(lines, 'new line')}${branches > 0 ? ` with ${counted(branches, 'branch', 'branches')}` : ''}`;

const OF_EDIT = {
  tokens: { value: ({ tokens }) => log1p(tokens) },
  handlesText: { value: ({ handlesText }) => Number(handlesText), reason: () => 'cuts or matches text' },
  removedBranches: {
    value: ({ removedBranches }) => log1p(removedBranches),
    reason: ({ removedBranches }) => `removes ${counted(removedBranches, 'condition')}`,
  },
  isNew: { value: ({ isNew }) => Number(isNew) },
  isFunction: { value: ({ isFunction }) => Number(isFunction) },
  isSideCode: { value: ({ isSideCode }) => Number(isSideCode) },
  fixes: {
    value: ({ fixAges }) => log1p(fixAges.reduce((sum, age) => sum + 2 ** (-age / HALF_LIFE), 0)),
    reason({ fixAges }) {
      const count = fixAges.filter((age) => age < YEAR).length;
      return count > 0 && `its file needed ${counted(count, 'fix', 'fixes')} in the past year`;
    },
  },
  isFix: { value: ({ isFix }) => Number(isFix), reason: () => 'part of a fix' },
  edits: { value: ({ edits }) => log1p(edits) },
} satisfies Record<string, Feature>;

export const editFeatures = Object.entries(OF_EDIT) as [keyof typeof OF_EDIT, Feature][];

export interface JudgedEdit {
  measures: Measures;
  likelihood: number;
}

export const sum = (numbers: readonly number[]): number => numbers.reduce((total, one) => total + one, 0);

/** The mean of a feature, where an edit counts by its likelihood. */
const typical =
  (feature: Feature) =>
  (edits: readonly JudgedEdit[]): number =>
    sum(edits.map(({ measures, likelihood }) => likelihood * feature.value(measures))) /
    sum(edits.map(({ likelihood }) => likelihood));

/** The edits that a change is judged by: those to the product, if it has any. */
export function deciding<Edit extends JudgedEdit>(edits: readonly Edit[]): readonly Edit[] {
  const own = edits.filter(({ measures }) => !measures.isSideCode);
  return own.length > 0 ? own : edits;
}

const OF_CHANGE = {
  tokens: (edits) => log1p(sum(edits.map(({ measures }) => (measures.isSideCode ? 0 : measures.tokens)))),
  handlesText: typical(OF_EDIT.handlesText),
  fixes: typical(OF_EDIT.fixes),
} satisfies Record<string, (edits: readonly JudgedEdit[]) => number>;

export const changeFeatures = Object.entries(OF_CHANGE) as [keyof typeof OF_CHANGE, typeof OF_CHANGE.fixes][];
