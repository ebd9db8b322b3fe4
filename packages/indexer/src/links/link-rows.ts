import type { LinkedNode } from '@crg/linker';
import type { FileNodes, NodeRow } from '../graph/node-rows.js';
import { extensionOf } from '../paths.js';

/** A file's linked nodes, after a File. `language` is that of its code, if it is code. */
export function linkRowsOf(
  path: string,
  language: string | undefined,
  isTest: boolean,
  nodes: readonly LinkedNode[],
  possibleCalls: readonly string[] = [],
): FileNodes {
  const name = path.slice(path.lastIndexOf('/') + 1);
  const file = { kind: 'File', name, localName: '', line: 1, lastLine: 1, isTest, possibleCalls } as const;
  const rows = [file, ...nodes].map(
    ({ kind, name, localName, line, lastLine, isTest, possibleCalls = [] }, slot): NodeRow => ({
      slot,
      kind,
      name,
      localName,
      parent: 0,
      parentName: null,
      lineStart: line,
      lineEnd: lastLine,
      isTest,
      traits: kind === 'File' ? ['data'] : [],
      possibleCalls,
      outsideCalls: 0,
    }),
  );
  return { language: language ?? extensionOf(path).slice(1), rows };
}
