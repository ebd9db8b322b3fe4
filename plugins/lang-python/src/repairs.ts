import { blank, type Repair } from '@crg/tree-sitter';

const NESTED = String.raw`(?:[^[\]]|\[(?:[^[\]]|\[[^[\]]*\])*\])*`;
const DEFAULT = /=(?:[^,[\]()]|\[(?:[^[\]]|\[[^[\]]*\])*\]|\([^()]*\))*/g;

/** Valid Python that the grammar lacks. */
export const repairs: Repair[] = [
  // The defaults of type parameters.
  [new RegExp(String.raw`(?<=\b(?:class|def|type)\s+\w+\s*\[)${NESTED}`, 'g'), (list) => list.replace(DEFAULT, blank)],
  // The statement keeps its column.
  [/(?<=^[ \t]*)lazy +(?:import|from)\b/gm, (words) => words.replace(/^lazy +/, '').padEnd(words.length)],
  [/(?<=\{\s*)\*\*(?=[^{},]*\sfor\s)/g, blank],
];
