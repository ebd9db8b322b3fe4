import { counted, type NodeRecord } from '@crg/core';
import {
  siteCount,
  type ApiChange,
  type BreakingChange,
  type ChangedDependency,
  type DefectForecast,
  type Gate,
  type ScoredSymbol,
  type Unknown,
} from './findings.js';
import type { Notable } from './material.js';

/** `Outer.name`, or a File's path. */
export const shortName = ({ qualified_name, file_path }: Pick<NodeRecord, 'qualified_name' | 'file_path'>): string =>
  qualified_name.slice(file_path.length + 2) || file_path;

export const placeOf = (node: Pick<NodeRecord, 'file_path' | 'line_start'>): string =>
  `${fileIn(node)}:${node.line_start}`;

/** A path, with its repository before it if that is another. */
export const fileIn = ({ file_path, repository }: { file_path: string; repository?: string }): string =>
  repository === undefined ? file_path : `${repository}:${file_path}`;

const WIDE = 20;

export const radiusLine = (count: number): string =>
  `${count > WIDE ? 'Wide blast radius' : 'Blast radius'}: ${counted(count, 'impacted symbol')}`;

export const brokenUses = (breaks: readonly BreakingChange[]): string => counted(siteCount(breaks), 'broken use');

/** The reasons of the factors that count, the weightiest first. */
export const reasonsOf = ({ factors }: ScoredSymbol): string[] =>
  factors
    .filter(({ score }) => score !== 0)
    .sort((a, b) => b.score - a.score)
    .map(({ reason, score }) => `${reason} ${score > 0 ? '+' : ''}${score.toFixed(2)}`);

export const forecastLine = ({ defect_likelihood: likelihood, defect_reasons: reasons }: DefectForecast): string =>
  `Defect likelihood ${likelihood.toFixed(2)}${reasons.length > 0 ? `: ${reasons.join('; ')}` : ''}.`;

export const gateLine = ({ fail_on, tripped, reason }: Gate): string =>
  `Gate (${fail_on}) ${tripped ? 'failed' : 'passed'}. ${reason}`;

/** Of a range, the lowest that it allows. */
export const majorOf = (version: string | null): string | undefined =>
  /(?<![\w.-])v?(\d+)/.exec(version?.replace(/(<=?|!=)\s*[\w.*]+/g, '') ?? '')?.[1];

export const notableTitle = ({ kind, detail }: Notable): string =>
  `${kind[0].toUpperCase()}${kind.slice(1)}${detail ? ` ${detail}` : ''}`;

export function dependencyLine({ name, before, after, through }: ChangedDependency): string {
  if (through) return `${name}, through ${through.join(', ')}`;
  const [was, is] = [before, after].map(majorOf);
  return before === null
    ? `${name} ${after} (new)`
    : after === null
      ? `${name} ${before} (removed)`
      : `${name} ${before} → ${after}${was && is && was !== is ? ' (major version)' : ''}`;
}

export const apiLine = ({ qualified_name, reason, before, after }: ApiChange): string =>
  `${qualified_name}: ${reason}${after === null ? '' : `: ${before} → ${after}`}`;

export const unknownLine = ({ file_path, reason }: Unknown): string =>
  reason.startsWith(file_path) ? reason : `${file_path}: ${reason}`;

export const sitesOf = (breaks: readonly BreakingChange[]): BreakingChange['sites'] =>
  breaks.flatMap(({ sites }) => sites);

const MAX_RANGES = 8;

/** `lines 3-5, 9`, of sorted numbers. */
export function lineRanges(lines: readonly number[]): string {
  const starts = lines.filter((line, at) => lines[at - 1] !== line - 1);
  const ends = lines.filter((line, at) => lines[at + 1] !== line + 1);
  const ranges = starts.slice(0, MAX_RANGES).map((start, at) => (start === ends[at] ? start : `${start}-${ends[at]}`));
  return `${lines.length > 1 ? 'lines' : 'line'} ${ranges.join(', ')}${starts.length > MAX_RANGES ? ', …' : ''}`;
}
