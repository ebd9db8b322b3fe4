import type { Slot } from '@crg/core';
import { decoding } from '../damage.js';
import type { FileNodes, NodeRow } from './node-rows.js';

/*
 * A file's nodes are stored as a JSON array of the language and the rows, a line each. A row is an array that starts
 * with its slot.
 * JSON has no line break inside a string, so one row can be found without decoding the others.
 */
const ROW_SEPARATOR = '\n,';
const startOfRow = (slot: Slot): string => `${ROW_SEPARATOR}[${slot},`;

/** Most rows end before `traits`. */
type PackedRow = [
  slot: NodeRow['slot'],
  kind: NodeRow['kind'],
  localName: NodeRow['localName'],
  name: NodeRow['name'],
  parent: NodeRow['parent'],
  parentName: NodeRow['parentName'],
  lineStart: NodeRow['lineStart'],
  lineEnd: NodeRow['lineEnd'],
  isTest: 0 | 1,
  traits?: NodeRow['traits'],
  possibleCalls?: NodeRow['possibleCalls'],
  outsideCalls?: NodeRow['outsideCalls'],
];

const NONE: readonly never[] = [];

function pack(row: NodeRow): PackedRow {
  const { slot, kind, localName, name, parent, parentName, lineStart, lineEnd, traits, possibleCalls, outsideCalls } =
    row;
  const packed: PackedRow = [slot, kind, localName, name, parent, parentName, lineStart, lineEnd, row.isTest ? 1 : 0];
  if (traits.length || possibleCalls.length || outsideCalls) packed.push(traits, possibleCalls, outsideCalls);
  return packed;
}

const unpack = (packed: PackedRow): NodeRow => ({
  slot: packed[0],
  kind: packed[1],
  localName: packed[2],
  name: packed[3],
  parent: packed[4],
  parentName: packed[5],
  lineStart: packed[6],
  lineEnd: packed[7],
  isTest: packed[8] === 1,
  traits: packed[9] ?? NONE,
  possibleCalls: packed[10] ?? NONE,
  outsideCalls: packed[11] ?? 0,
});

export const encodeNodes = ({ language, rows }: FileNodes): string =>
  `[${[JSON.stringify(language), ...rows.map((row) => JSON.stringify(pack(row)))].join(ROW_SEPARATOR)}\n]`;

const parse = <T>(json: string): T => decoding('nodes', () => JSON.parse(json));
const lineFrom = (text: string, start: number): string => text.slice(start, text.indexOf('\n', start));

export function decodeNodes(text: string): FileNodes {
  const [language, ...rows] = parse<[string, ...PackedRow[]]>(text);
  return { language, rows: rows.map(unpack) };
}

export const decodeLanguage = (text: string): string => parse(lineFrom(text, '['.length));

export function decodeRow(text: string, slot: Slot): NodeRow | undefined {
  const start = text.indexOf(startOfRow(slot));
  return start < 0 ? undefined : unpack(parse(lineFrom(text, start + ROW_SEPARATOR.length)));
}
