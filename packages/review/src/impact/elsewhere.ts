import { compareText } from '@crg/core';
import { fileIn, type ImpactedNode } from '@crg/reports';
import type { BrokenUse } from '@crg/resolver';
import type { Change } from '../change/change.js';
import type { Inquiry } from '../repository/inquiry.js';
import type { BlastRadius, Seeds } from './blast-radius.js';

/** What a change does in other checkouts. Each item has its `repository`. */
export interface Elsewhere {
  nodes: ImpactedNode[];
  broken: BrokenUse[];
  /** The source at a broken use, by `repository:path:line`. */
  quotes: Map<string, string>;
  warnings: string[];
}

/** Where a walk has got to in this repository. Without a change, nothing is broken. */
export interface Departure {
  seeds: Seeds;
  radius: BlastRadius;
  change?: Change;
}

/** Undefined unless other checkouts are named. */
export async function followElsewhere(
  inquiry: Inquiry,
  names: readonly string[] | undefined,
  departure: () => Departure | Promise<Departure>,
): Promise<Elsewhere | undefined> {
  if (!names?.length) return undefined;
  inquiry.doNotKeep();
  return (await import('../neighbours/follow.js')).followInto(inquiry, names, await departure());
}

export const byScore = (a: ImpactedNode, b: ImpactedNode): number =>
  b.impact_score - a.impact_score ||
  compareText(a.repository ?? '', b.repository ?? '') ||
  compareText(a.qualified_name, b.qualified_name) ||
  a.depth - b.depth;

export const widened = ({ nodes, files }: BlastRadius, elsewhere: Elsewhere): BlastRadius => ({
  nodes: [...nodes, ...elsewhere.nodes].sort(byScore),
  files: [...files, ...[...new Set(elsewhere.nodes.map(fileIn))].sort(compareText)],
});
