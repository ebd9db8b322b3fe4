import { appendTo, type FileFacts, type SymbolFacts } from '@crg/core';
import type { ChangeKind } from '@crg/reports';
import { FactsBuilder } from '@crg/resolver';

/** A symbol, or a File, in one revision. */
export interface Version {
  path: string;
  qualifiedName: string;
  /** Its name within the file, without the suffixes that tell namesakes apart. */
  plainName: string;
  facts: SymbolFacts;
}

export interface Pair {
  before?: Version;
  after?: Version;
  /** Undefined if its tokens are the same and it stayed in its file. */
  change?: ChangeKind;
}

/** The token hash of a file that holds only symbols, imports and comments. */
const NO_TOKENS = new FactsBuilder('', '').finish().symbols[0].tokenHash;

function versionsIn(path: string, facts: FileFacts | undefined): Version[] {
  const versions: Version[] = [];
  for (const symbol of facts?.symbols ?? []) {
    const isFile = symbol.kind === 'File';
    const owner = symbol.parent ? versions[symbol.parent]?.plainName : symbol.parentName;
    const plainName = isFile ? '' : `${owner ?? ''}.${symbol.name}`;
    versions.push({ path, qualifiedName: isFile ? path : `${path}::${symbol.localName}`, plainName, facts: symbol });
  }
  return versions;
}

/** Pairs off the versions with equal keys, in order, and takes them out of both sets. */
function match(before: Set<Version>, after: Set<Version>, keyOf: (version: Version) => string): [Version, Version][] {
  const waiting = new Map<string, Version[]>();
  for (const version of [...before].reverse()) appendTo(waiting, keyOf(version), version);
  const pairs: [Version, Version][] = [];
  for (const version of after) {
    const partner = waiting.get(keyOf(version))?.pop();
    if (!partner) continue;
    before.delete(partner);
    after.delete(version);
    pairs.push([partner, version]);
  }
  return pairs;
}

const byTokens = ({ plainName, facts }: Version): string => `${facts.tokenHash} ${plainName}`;

/** From the surest likeness of two namesakes to the weakest. */
const LIKENESSES: ((version: Version) => string)[] = [
  byTokens,
  ({ plainName, facts }) => `${facts.signatureHash} ${plainName}`,
  ({ facts }) => facts.localName,
  ({ plainName }) => plainName,
];

function changeBetween({ facts: before }: Version, { facts: after }: Version): ChangeKind | undefined {
  if (before.tokenHash === after.tokenHash) return undefined;
  return before.signatureHash === after.signatureHash || after.kind === 'File' ? 'modified' : 'signature';
}

/** Pairs the symbols of the changed files at the base with those at the head. */
export function pairSymbols(files: readonly { path: string; before?: FileFacts; after?: FileFacts }[]): Pair[] {
  const pairs: Pair[] = [];
  const [gone, fresh] = [new Set<Version>(), new Set<Version>()];
  for (const file of files) {
    const [olds, news] = [new Set(versionsIn(file.path, file.before)), new Set(versionsIn(file.path, file.after))];
    for (const likeness of LIKENESSES) {
      for (const [before, after] of match(olds, news, likeness))
        pairs.push({ before, after, change: changeBetween(before, after) });
    }
    for (const version of olds) if (version.facts.tokenHash !== NO_TOKENS || version.plainName) gone.add(version);
    for (const version of news) if (version.facts.tokenHash !== NO_TOKENS || version.plainName) fresh.add(version);
  }
  for (const [before, after] of match(gone, fresh, byTokens)) pairs.push({ before, after, change: 'moved' });
  for (const before of gone) pairs.push({ before, change: 'deleted' });
  for (const after of fresh) pairs.push({ after, change: 'added' });
  return pairs;
}

/** For each added file that took most of a deleted file's moved symbols, the deleted file's path. */
export function renamedFiles(
  pairs: readonly Pair[],
  added: ReadonlySet<string>,
  deleted: ReadonlySet<string>,
): Map<string, string> {
  const votes = new Map<string, number>();
  for (const { before, after } of pairs) {
    if (!before || !after || !deleted.has(before.path) || !added.has(after.path)) continue;
    const key = `${after.path}\0${before.path}`;
    votes.set(key, (votes.get(key) ?? 0) + 1);
  }
  const renames = new Map<string, string>();
  for (const [key] of [...votes].sort((a, b) => b[1] - a[1])) {
    const [path, oldPath] = key.split('\0');
    if (!renames.has(path)) renames.set(path, oldPath);
  }
  return renames;
}
