import type { NodeRecord } from '@crg/core';
import { fileIn, shortName } from '@crg/reports';

/** One result of a compact answer. */
export interface Entry {
  name: string;
  /** With the repository before it, if that is another. */
  file: string;
  lines: readonly number[];
  note?: string;
  /** Test code is folded into one line for each file. */
  isTest?: boolean;
}

export interface Listing {
  entries: readonly Entry[];
  /** Their number before any cap. */
  total: number;
}

/** What a compact answer holds beside its status, summary and warnings. */
export interface Digest {
  lists: Record<string, Listing>;
  keys?: object;
}

export const entryOf = (node: NodeRecord, more?: Partial<Entry>): Entry => ({
  name: node.kind === 'File' ? '' : shortName(node),
  file: fileIn(node),
  lines: [node.line_start],
  isTest: node.is_test,
  ...more,
});
