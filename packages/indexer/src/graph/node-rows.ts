import type {
  FileFacts,
  GraphNode,
  Language,
  NodeKind,
  ResolvedFile,
  SymbolFacts,
  SymbolId,
  Trait,
  Slot,
} from '@crg/core';
import { matcherOf } from '../source/patterns.js';
import type { IndexRules } from '../snapshot.js';

/** What the index keeps of a node. */
export interface NodeRow {
  slot: Slot;
  kind: NodeKind;
  localName: string;
  name: string;
  /** A position among its file's rows. */
  parent: SymbolId;
  parentName: string | null;
  lineStart: number;
  lineEnd: number;
  isTest: boolean;
  traits: readonly Trait[];
  possibleCalls: readonly string[];
  outsideCalls: number;
}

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

export const qualify = (path: string, localName: string): string => (localName ? `${path}::${localName}` : path);

/**
 * The slot of each symbol. A name keeps the one that it had, so that edges from files that are not resolved again stay
 * right.
 */
export function assignSlots(symbols: readonly SymbolFacts[], old: readonly NodeRow[] = []): Slot[] {
  const oldSlots = new Map(old.map((row) => [row.localName, row.slot]));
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
  resolved: Pick<ResolvedFile, 'isTest' | 'possibleCalls' | 'outsideCalls' | 'entries' | 'managed' | 'testNames'>;
  override: boolean | undefined;
}

export function nodesOf({ path, language, facts, resolved, override }: NodeSource, slots: readonly Slot[]): FileNodes {
  const rows: NodeRow[] = [];
  const [entries, managed] = [new Set(resolved.entries), new Set(resolved.managed)];
  const withTrait = (traits: readonly Trait[], trait: Trait, has: boolean): readonly Trait[] =>
    has && !traits.includes(trait) ? [...traits, trait] : traits;
  facts.symbols.forEach((symbol, id) => {
    const isTest =
      override ??
      (resolved.isTest || symbol.isTest || symbol.kind === 'Test' || (id > 0 && rows[symbol.parent]?.isTest === true));
    const isNamedAsTest =
      symbol.kind === 'Function' &&
      resolved.testNames?.test(symbol.name) &&
      ['File', 'Class'].includes(rows[symbol.parent].kind);
    rows.push({
      slot: slots[id],
      kind: symbol.kind === 'Test' || isNamedAsTest ? (isTest ? 'Test' : 'Function') : symbol.kind,
      localName: symbol.localName,
      name: symbol.name,
      parent: symbol.parent,
      parentName: symbol.parentName ?? null,
      lineStart: symbol.lineStart,
      lineEnd: symbol.lineEnd,
      isTest,
      traits: withTrait(withTrait(symbol.traits ?? NONE, 'entry', entries.has(id)), 'managed', managed.has(id)),
      possibleCalls: resolved.possibleCalls.get(id) ?? NONE,
      outsideCalls: resolved.outsideCalls.get(id) ?? 0,
    });
  });
  return { language: language.nameOf?.(path) ?? language.id, rows };
}

export const nodeOf = (path: string, language: string, row: NodeRow, firstId: number): GraphNode => ({
  kind: row.kind,
  name: row.name,
  qualified_name: qualify(path, row.localName),
  file_path: path,
  line_start: row.lineStart,
  line_end: row.lineEnd,
  language,
  parent_name: row.parentName,
  is_test: row.isTest,
  id: firstId + row.slot,
  traits: row.traits,
  possibleCalls: row.possibleCalls,
  outsideCalls: row.outsideCalls,
});
