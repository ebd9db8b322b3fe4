import type { Project, ResolvedFile, StoreProvider } from '@crg/core';
import { changedLookups, createResolver, parseFile, type ParsedFile, type Resolver } from '@crg/resolver';
import type { ContentReader } from '../content-reader.js';
import { DamagedIndex } from '../damage.js';
import type { FileRecord } from '../file-record.js';
import type { Edits, IndexedWorld } from '../indexed-world.js';
import { SKIPPED, isStackOverflow } from '../limits.js';
import { firstLineOf } from '../parse/parse-task.js';
import type { State } from '../state.js';

function lookersOf(state: State, keys: Iterable<number>): Set<number> {
  const files = new Set<number>();
  const wanted = Int32Array.from(keys).sort();
  if (wanted.length > 0) state.lookups.forEach((lookups, file) => intersects(lookups, wanted) && files.add(file));
  return files;
}

export function filesThatLookedUp(state: State, keys: readonly number[]): string[] {
  const files = lookersOf(state, keys);
  return state.world.records.filter(({ id }) => files.has(id)).map(({ path }) => path);
}

const untouchedBy = ({ world }: State, edits: Edits): FileRecord[] =>
  edits.size > 0 ? world.records.filter((record) => world.isResolved(record) && !edits.has(record.path)) : [];

/** The look-ups that the edits may answer otherwise. None where no other file is left to have made one. */
export function lookupsChangedBy(state: State, edited: IndexedWorld, edits: Edits): number[] {
  if (untouchedBy(state, edits).length === 0) return [];
  // Nobody knows what a file that failed would have looked at.
  const failed = state.world.records.flatMap(({ path, unresolved }) => (unresolved ? [path] : []));
  const lookers = (keys: readonly number[]): string[] => [...filesThatLookedUp(state, keys), ...failed];
  return [...changedLookups(state.world, edited, edits.keys(), lookers)];
}

/** The paths of the stored world that are not edited, and may have made one of these look-ups. */
export function dependentsOf(state: State, edits: Edits, lookups: readonly number[]): string[] {
  const files = lookersOf(state, lookups);
  return untouchedBy(state, edits)
    .filter(({ id, unresolved }) => files.has(id) || unresolved)
    .map(({ path }) => path);
}

/** Both are sorted. */
export function intersects(a: Int32Array, b: Int32Array): boolean {
  const few = a.length < b.length ? a : b;
  const many = few === a ? b : a;
  let low = 0;
  for (let at = 0; at < few.length && low < many.length; at++) {
    const value = few[at];
    for (let high = many.length; low < high;) {
      const middle = (low + high) >> 1;
      if (many[middle] < value) low = middle + 1;
      else high = middle;
    }
    if (low < many.length && many[low] === value) return true;
  }
  return false;
}

export const unresolvedFile = (isTest = false): ResolvedFile => ({
  isTest,
  edges: [],
  constructors: [],
  possibleCalls: new Map(),
  outsideCalls: new Map(),
  lookups: new Int32Array(),
});

/** Thrown by a world that lacks facts which are still to come. It is no failure of the file that needed them. */
export class NotParsed extends Error {}

/** A file as the frameworks that read it as text have parsed it. */
export async function parsedForFrameworks(world: IndexedWorld, path: string): Promise<ParsedFile | undefined> {
  return world.hasReader(path) ? parseFile(path, world.read(path)!, world.frameworks) : undefined;
}

export interface Resolution {
  resolved: ResolvedFile;
  failure?: string;
}

/** Resolves files one by one, in bounded memory, such that a failure costs only its file. */
export class FileResolver {
  private resolver?: Resolver;

  constructor(
    private readonly contents: ContentReader,
    private readonly world: IndexedWorld,
    private readonly store?: StoreProvider,
  ) {}

  get project(): Project {
    return this.current().project;
  }

  resolve(path: string, parsed?: ParsedFile): Resolution {
    const { contents } = this;
    if (contents.isOverBudget) {
      this.resolver?.forget();
      contents.forgetDecoded();
    }
    try {
      return { resolved: this.current().resolveFile(path, parsed) };
    } catch (error) {
      if (this.isFatal(error)) throw error;
      this.resolver = undefined;
      const failure = `its uses could not be resolved: ${isStackOverflow(error) ? SKIPPED.tooDeep : firstLineOf(error)}`;
      return { resolved: unresolvedFile(), failure };
    }
  }

  private current(): Resolver {
    return (this.resolver ??= createResolver(this.world, this.isFatal));
  }

  private readonly isFatal = (error: unknown): boolean =>
    error instanceof DamagedIndex || error instanceof NotParsed || !!this.store?.isFault(error);
}
