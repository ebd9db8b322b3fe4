import { appendTo, compareText } from '@crg/core';
import { type BreakingChange, fileIn } from '@crg/reports';
import type { BrokenUse } from '@crg/resolver';

const CAUSES: Record<BrokenUse['cause'], string> = {
  missing: 'it was deleted, renamed or moved away',
  hidden: 'it is no longer visible to its users',
  arguments: 'its parameters changed',
  unimplemented: 'implementers lack it',
  async: 'it became async',
  result: 'its result changed',
};

/** The broken uses, by what they use. The most used comes first. */
export function breakingChanges(found: readonly BrokenUse[]): BreakingChange[] {
  const byTarget = new Map<string, BrokenUse[]>();
  for (const use of found) appendTo(byTarget, use.target, use);
  return [...byTarget]
    .map(([target, uses]): BreakingChange => {
      uses.sort(
        (a, b) =>
          compareText(a.repository ?? '', b.repository ?? '') ||
          compareText(a.file_path, b.file_path) ||
          a.line - b.line ||
          compareText(a.reason, b.reason),
      );
      const sites = uses
        .filter(
          (use, index) => index === 0 || fileIn(use) !== fileIn(uses[index - 1]) || use.line !== uses[index - 1].line,
        )
        .map(({ file_path, line, reason, repository }) => ({
          file_path,
          line,
          reason,
          ...(repository && { repository }),
        }));
      const reason = [...new Set(uses.map(({ cause }) => CAUSES[cause]))].sort().join('; ');
      return { qualified_name: target, reason, sites, sites_total: sites.length };
    })
    .sort((a, b) => b.sites_total - a.sites_total || compareText(a.qualified_name, b.qualified_name));
}
