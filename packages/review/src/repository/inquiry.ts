import fs from 'node:fs';
import path from 'node:path';
import { type AnalysisContext, CrgError, type Graph } from '@crg/core';
import type { PluginHost } from '@crg/core/host';
import { DamagedIndex, type Git, type Index, type Snapshot, toRepoPath } from '@crg/indexer';
import { Change } from '../change/change.js';
import { changedDependencies } from '../change/dependencies.js';
import type { Revisions } from '../git/revisions.js';
import type { Settings } from '../settings/schema.js';
import type { Analyses } from './analyses.js';

/** Follows links in as much of the path as exists, the file itself aside. */
function realPath(file: string): string {
  const folder = path.dirname(file);
  if (folder === file) return file;
  return path.join(fs.existsSync(folder) ? fs.realpathSync.native(folder) : realPath(folder), path.basename(file));
}

interface Circumstances {
  root: string;
  dataDir: string;
  host: PluginHost;
  analyses: Analyses;
  settings: Settings;
  index: Index;
  snapshot: Snapshot;
  work: { parsed: number; resolved: number };
  git: Git;
  isGit: boolean;
  revisions(): Promise<Revisions>;
  signal?: AbortSignal;
  /** Says that the answer rests on something besides the repository: the clock, or a file elsewhere. */
  doNotKeep(): void;
  /** Lends another repository, fresh and under the same plugins. */
  visit<Result>(root: string, use: (inquiry: Inquiry) => Promise<Result>): Promise<Result>;
}

/** What one question may draw on: a fresh index, held steady, and the settings in force. */
export interface Inquiry extends Circumstances, AnalysisContext {
  /** The analyses of another view of the graph. */
  contextFor(graph: Graph): AnalysisContext;
  /** The change from the base to the head, or its part in these files. `isOnlyThose` holds even for no files. */
  change(files?: readonly string[], isOnlyThose?: boolean): Promise<Change>;
  /** A file argument as results spell it. */
  pathOf(file: string): string;
  /** Such an error must reach the index, which then rebuilds itself and asks again. */
  isIndexFault(error: unknown): boolean;
  /** What to throw in place of a plugin's error: one that names it. */
  blame(culprit: string, error: unknown): unknown;
  /** Lets a cancellation, or git's answer, arrive between two long steps. */
  pause(): Promise<void>;
}

export function createInquiry(circumstances: Circumstances): Inquiry {
  const { root, host, analyses, settings, index, snapshot, signal } = circumstances;

  const isIndexFault = (error: unknown): boolean =>
    error instanceof DamagedIndex || host.get('stores', settings.store).isFault(error);

  const blame = (culprit: string, error: unknown): unknown =>
    error instanceof CrgError || isIndexFault(error) ? error : new CrgError(`${culprit} failed: ${messageOf(error)}`);

  const contextFor = (graph: Graph): AnalysisContext => analyses.contextFor(graph, { snapshot, settings, blame });

  function pathOf(file: string): string {
    const inside = toRepoPath(root, file) ?? toRepoPath(root, realPath(path.resolve(root, file)));
    if (inside === undefined) throw new CrgError(`${file} is outside the repository ${root}.`, 'usage');
    return inside;
  }

  return {
    ...circumstances,
    ...contextFor(snapshot.graph),
    contextFor,
    pathOf,
    isIndexFault,
    blame,
    async change(files = [], isOnlyThose = files.length > 0) {
      const revisions = await circumstances.revisions();
      const comparison = await index.compare(snapshot, revisions.base);
      const changeIn = async (only?: Set<string>): Promise<Change> => {
        const paths = only ? [...only] : comparison.changes.map((file) => file.path);
        return new Change(
          revisions,
          comparison,
          snapshot,
          await changedDependencies(comparison, snapshot, paths),
          only,
        );
      };
      if (files.length === 0 && !isOnlyThose) return changeIn();
      const only = new Set<string>();
      const unchanged: string[] = [];
      for (const wanted of files.map(pathOf)) {
        const matching = comparison.changes.filter((file) => isWithin(file.path, wanted));
        for (const file of matching) only.add(file.path);
        if (matching.length > 0) continue;
        if (!fs.existsSync(path.join(root, wanted)))
          throw new CrgError(`There is no file ${wanted} in the repository.`, 'usage');
        unchanged.push(wanted);
      }
      const change = await changeIn(only);
      change.unchanged.push(...unchanged);
      change.warnings.push(...unchanged.map((file) => `${file} does not differ from the base.`));
      return change;
    },
    async pause() {
      await new Promise(setImmediate);
      signal?.throwIfAborted();
    },
  };
}

/** Whether a file is this path, or lies under it. '' is the root. */
export const isWithin = (file: string, fileOrFolder: string): boolean =>
  fileOrFolder === '' || file === fileOrFolder || file.startsWith(`${fileOrFolder}/`);

export const messageOf = (error: unknown): string =>
  (error instanceof Error ? error.message : String(error)).split('\n')[0];
