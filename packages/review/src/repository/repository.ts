import fs from 'node:fs';
import path from 'node:path';
import { CrgError } from '@crg/core';
import type { LoadedPlugin } from '@crg/core/host';
import { findGitRoot } from '@crg/indexer';
import { QUESTIONS } from '../questions/index.js';
import type { Options, Question } from '../questions/question.js';
import { Asker, type CallOptions } from './asker.js';
import { Indexes } from './indexes.js';
import type { Place } from './place.js';
import { assemble } from './services.js';

type Method<Q> =
  Q extends Question<infer Ps, infer Result>
    ? object extends Options<Ps>
      ? (options?: Options<Ps>, call?: CallOptions) => Promise<Result>
      : (options: Options<Ps>, call?: CallOptions) => Promise<Result>
    : never;

/** An open repository. Each question first brings the index up to date. */
export type Repository = { [Name in keyof typeof QUESTIONS]: Method<(typeof QUESTIONS)[Name]> } & {
  readonly root: string;
  close(): Promise<void>;
};

export interface RepositoryOptions extends Omit<Place, 'root' | 'askElsewhere'> {
  plugins: readonly LoadedPlugin[];
}

/** The top of the git working tree that holds this folder; outside git, the folder itself. */
export function findRoot(folder: string): string {
  if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new CrgError(`There is no folder ${folder}.`, 'usage');
  return findGitRoot(folder) ?? fs.realpathSync.native(folder);
}

export function createRepository(folder: string, { plugins, ...options }: RepositoryOptions): Repository {
  const root = findRoot(path.resolve(folder));
  const servicesAt = (at: string) => assemble({ ...options, root: at, askElsewhere }, plugins);
  function askElsewhere(other: string, question: Question, signal?: AbortSignal): Promise<unknown> {
    const visited = servicesAt(other);
    return visited
      .get(Asker)
      .ask(question, {}, { signal })
      .finally(() => visited.get(Indexes).close());
  }
  const services = servicesAt(root);
  const methods = Object.entries(QUESTIONS).map(([name, question]) => [
    name,
    (given: unknown = {}, call: CallOptions = {}) => services.get(Asker).ask(question as Question, given, call),
  ]);
  return { ...Object.fromEntries(methods), root, close: () => services.get(Indexes).close() };
}
