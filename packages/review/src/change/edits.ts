import type { FileFacts, SymbolFacts } from '@crg/core';
import type { Snapshot } from '@crg/indexer';
import type { OwnLine, SymbolTexts } from '@crg/reports';
import type { Change, ChangedSymbol } from './change.js';
import type { Version } from './pairing.js';

/** docs/limits.md states this. Thousands of symbols may share the one line of a bundle. */
const MAX_LINE_LENGTH = 1000;

type Reader = (version: Version | undefined) => OwnLine[];

/** For each symbol of a file, its lines less those of the symbols inside it. A line that both share counts for both. */
function ownLinesIn(text: string, { symbols }: FileFacts): Map<string, OwnLine[]> {
  const lines = text.split('\n').map((line) => line.slice(0, MAX_LINE_LENGTH));
  const holders: SymbolFacts[] = lines.map(() => symbols[0]);
  const widestFirst = symbols.slice(1).sort((a, b) => b.lineEnd - b.lineStart - (a.lineEnd - a.lineStart));
  for (const symbol of widestFirst) holders.fill(symbol, symbol.lineStart - 1, symbol.lineEnd);
  const lineAt = (at: number): OwnLine => ({ line: at + 1, text: lines[at] ?? '' });
  const own = new Map(symbols.map(({ localName }) => [localName, [] as OwnLine[]]));
  holders.forEach(({ localName }, at) => own.get(localName)!.push(lineAt(at)));
  for (const { localName, lineStart } of widestFirst)
    if (holders[lineStart - 1]?.localName !== localName) own.get(localName)!.unshift(lineAt(lineStart - 1));
  return own;
}

function readerOf(textOf: Change['baseText'], world: Snapshot['world']): Reader {
  const files = new Map<string, Map<string, OwnLine[]>>();
  return (version) => {
    if (!version) return [];
    const { path, facts } = version;
    if (!files.has(path)) files.set(path, ownLinesIn(textOf(path) ?? '', world.factsOf(path)!));
    return files.get(path)!.get(facts.localName) ?? [];
  };
}

/** Gives a changed symbol's own lines at the base and at the head. */
export function symbolTexts(change: Change, head: Snapshot): (symbol: ChangedSymbol) => SymbolTexts {
  const atBase = readerOf(change.baseText, change.comparison.world);
  const atHead = readerOf(change.headText, head.world);
  return ({ pair }) => ({ before: atBase(pair?.before), after: atHead(pair?.after) });
}
