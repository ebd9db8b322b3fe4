import type { NodeRecord } from '@crg/core';

/** A symbol at a line of the file that its qualified name starts with. */
export interface Located {
  qualified_name: string;
  line: number;
}

export const located = ({ qualified_name, line_start }: NodeRecord): Located => ({ qualified_name, line: line_start });

export function pathAndName(qualifiedName: string): [path: string, name: string] {
  const at = qualifiedName.indexOf('::');
  return at < 0 ? [qualifiedName, '(top level)'] : [qualifiedName.slice(0, at), qualifiedName.slice(at + 2)];
}
