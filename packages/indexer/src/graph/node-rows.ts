import type { FileFacts, GraphNode, Language, NodeKind, ResolvedFile, SymbolFacts, Trait } from '@crg/core';
import { decoding } from '../damage.js';
import { matcherOf } from '../source/patterns.js';
import type { IndexRules } from '../snapshot.js';

/** A node as it is stored. `parent` is a position among its file's rows. */
export type NodeRow = [
  slot: number,
  kind: NodeKind,
  localName: string,
  name: string,
  parent: number,
  parentName: string | null,
  lineStart: number,
  lineEnd: number,
  isTest: 0 | 1,
  traits?: Trait[],
  possibleCalls?: string[],
  outsideCalls?: number,
];

export interface FileNodes {
  language: string;
  rows: NodeRow[];
}

/** What the settings say of a file: test code, production code, or nothing. */
export type TestOverride = (path: string) => boolean | undefined;

export function testOverrideOf({ testGlobs, productionGlobs }: IndexRules): TestOverride {
  const [isTest, isProduction] = [testGlobs, productionGlobs].map((globs) => matcherOf(globs.join('\n')));
  return (path) => (isProduction(path) ? false : isTest(path) || undefined);
}

const NONE: readonly never[] = [];

/** A JSON array of the language and the rows, a line each. JSON has no line break inside a string, so a row can be found by its slot. */
export const encodeNodes = ({ language, rows }: FileNodes): string =>
  `[${JSON.stringify(language)}\n,${rows.map((row) => JSON.stringify(row)).join('\n,')}\n]`;

const parse = <T>(json: string): T => decoding('nodes', () => JSON.parse(json));
const lineFrom = (text: string, start: number): string => text.slice(start, text.indexOf('\n', start));

export function decodeNodes(text: string): FileNodes {
  const items = parse<[string, ...NodeRow[]]>(text);
  return { language: items[0], rows: items.slice(1) as NodeRow[] };
}

export const decodeLanguage = (text: string): string => parse(lineFrom(text, 1));

export function decodeRow(text: string, slot: number): NodeRow | undefined {
  const lineBreak = text.indexOf(`\n,[${slot},`);
  return lineBreak < 0 ? undefined : parse(lineFrom(text, lineBreak + 2));
}

export const qualify = (path: string, localName: string): string => (localName ? `${path}::${localName}` : path);

/** The slot of each symbol. A name keeps the one that it had, so that edges from files that are not resolved again stay right. */
export function assignSlots(symbols: readonly SymbolFacts[], old: readonly NodeRow[] = []): number[] {
  const oldSlots = new Map(old.map((row) => [row[2], row[0]]));
  const kept = symbols.map(({ localName }) => oldSlots.get(localName));
  const taken = new Set(kept);
  let free = 0;
  return kept.map((slot) => {
    while (slot === undefined && taken.has(free)) free++;
    return slot ?? free++;
  });
}

export interface NodeSource {
  path: string;
  language: Language;
  facts: FileFacts;
  resolved: Pick<ResolvedFile, 'isTest' | 'possibleCalls' | 'outsideCalls'>;
  override: boolean | undefined;
}

export function nodesOf(
  { path, language, facts, resolved, override }: NodeSource,
  slots: readonly number[],
): FileNodes {
  const rows: NodeRow[] = [];
  facts.symbols.forEach((symbol, id) => {
    const isTest =
      override ??
      (resolved.isTest || symbol.isTest || symbol.kind === 'Test' || (id > 0 && rows[symbol.parent]?.[8] === 1));
    const row: NodeRow = [
      slots[id],
      symbol.kind === 'Test' && !isTest ? 'Function' : symbol.kind,
      symbol.localName,
      symbol.name,
      symbol.parent,
      symbol.parentName ?? null,
      symbol.lineStart,
      symbol.lineEnd,
      isTest ? 1 : 0,
    ];
    const possibleCalls = resolved.possibleCalls.get(id);
    const outsideCalls = resolved.outsideCalls.get(id);
    if (symbol.traits || possibleCalls || outsideCalls)
      row.push(symbol.traits ?? [], possibleCalls ?? [], outsideCalls ?? 0);
    rows.push(row);
  });
  return { language: language.nameOf?.(path) ?? language.id, rows };
}

export const nodeOf = (path: string, language: string, row: NodeRow, firstId: number): GraphNode => ({
  kind: row[1],
  name: row[3],
  qualified_name: qualify(path, row[2]),
  file_path: path,
  line_start: row[6],
  line_end: row[7],
  language,
  parent_name: row[5],
  is_test: row[8] === 1,
  id: firstId + row[0],
  traits: row[9] ?? NONE,
  possibleCalls: row[10] ?? NONE,
  outsideCalls: row[11] ?? 0,
});
