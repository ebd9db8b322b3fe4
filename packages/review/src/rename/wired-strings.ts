import type { GraphNode } from '@crg/core';
import type { Snapshot } from '@crg/indexer';
import type { Spelling } from './spellings.js';

/** A call that wires a string may start some lines above it. */
const CALL_LINES = 3;

/** Whether the word is a string, or a part of a dotted name in one: `"app.tasks.send"`, `'users#show'`. */
const isNameInString = ({ before, after }: Spelling): boolean =>
  /(["'`]|\w[.:#@\\])$/.test(before) && /^(["'`.:#@\n]|$)/.test(after);

/** The strings through which a framework or a manifest names these symbols, or something inside them. */
export function wiredStrings(
  snapshot: Snapshot,
  symbols: readonly GraphNode[],
  spellings: readonly Spelling[],
): Set<Spelling> {
  const { graph } = snapshot;
  const strings = spellings.filter((one) => one.isText && isNameInString(one));
  const holds = ({ file_path, line_start, line_end }: GraphNode, { file, line }: Spelling): boolean =>
    file === file_path && line >= line_start && line <= line_end;
  // `@task(name="send") def send` is wired by the name that it is given, whatever its own is.
  const givesName = (node: GraphNode): boolean => {
    const declared = spellings.find((one) => !one.isText && holds(node, one));
    return strings.some((one) => holds(node, one) && one.offset < (declared?.offset ?? 0));
  };
  const wired = new Set<Spelling>();
  for (const node of symbols.filter((one) => !givesName(one)).flatMap((one) => [one, ...graph.childrenOf(one)])) {
    for (const { file_path, line } of graph.edgesInto(node)) {
      const isWire = snapshot.needsOf(file_path).some((need) => need.line === line && need.type !== 'import');
      const near = spellings.filter(
        (one) => one.file === file_path && one.line >= line && one.line <= line + (isWire ? CALL_LINES : 0),
      );
      const first = near.filter((one) => one.line === near[0].line);
      // Where code spells the name, that is what made the edge.
      const fitting = first.some(({ isText }) => !isText) ? [] : first.filter((one) => strings.includes(one));
      const isOwn = symbols.includes(node);
      const last = fitting.findLast(({ after }) => isOwn || after.startsWith(node.name, 1));
      if (last) wired.add(last);
    }
  }
  return wired;
}
