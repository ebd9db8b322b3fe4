import fs from 'node:fs';
import path from 'node:path';
import { CrgError } from '@crg/core';
import { type LoadedPlugin, PluginHost } from '@crg/core/host';
import { findGitRoot, Git, type Index, openIndex, type RefreshOptions } from '@crg/indexer';
import { chooseRevisions, type RevisionRequest, type Revisions } from '../git/revisions.js';
import { QUESTIONS } from '../questions/index.js';
import { checkOptions, type Options, type Question } from '../questions/question.js';
import type { Settings } from '../settings/schema.js';
import { resolveSettings, rulesAt, rulesOnDisk } from '../settings/settings.js';
import { createInquiry } from './inquiry.js';

export interface CallOptions {
  signal?: AbortSignal;
  /** Called while the index is brought up to date. */
  onProgress?: RefreshOptions['onProgress'];
}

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

export interface RepositoryOptions {
  plugins: readonly LoadedPlugin[];
  dataDir?: string;
  workerUrl?: URL;
  onNotice?(message: string): void;
}

/** The top of the git working tree that holds this folder; outside git, the folder itself. */
export function findRoot(folder: string): string {
  if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new CrgError(`There is no folder ${folder}.`, 'usage');
  return findGitRoot(folder) ?? fs.realpathSync.native(folder);
}

class OpenRepository {
  readonly #host: PluginHost;
  readonly #git: Git;
  readonly #indexes = new Map<string, Index>();

  constructor(
    readonly root: string,
    private readonly options: RepositoryOptions,
  ) {
    this.#host = new PluginHost(options.plugins);
    this.#git = new Git(root);
  }

  async ask(question: Question, options: unknown, { signal, onProgress }: CallOptions): Promise<unknown> {
    const args = checkOptions(question.params, options);
    const flags: Partial<Settings> = Object.fromEntries(
      Object.entries(question.params).flatMap(([key, { setting }]) => (setting ? [[setting, args[key]]] : [])),
    );
    const request: RevisionRequest = args;
    let chosen: Promise<Revisions> | undefined;
    const revisions = (): Promise<Revisions> => (chosen ??= this.#choose(request, signal));
    // A change that is being judged must not set its own rules.
    const isJudged = request.head !== undefined || request.prNumber !== undefined || (args.failOn ?? 'none') !== 'none';
    const { config, ignore } = isJudged ? await rulesAt(this.#git, (await revisions()).base) : rulesOnDisk(this.root);
    // git works on this while the index is refreshed. The failure reaches whoever awaits it.
    if (request.base !== undefined && !question.writes) revisions().catch(() => undefined);
    const settings = await resolveSettings(this.#host, config, flags);
    const index = this.#index(settings.store);
    const refresh: RefreshOptions = {
      rules: { ignore, testGlobs: settings.test_globs, productionGlobs: settings.production_globs },
      commit: isJudged ? (await revisions()).head : undefined,
      base: chosen?.then(({ base }) => base),
      rebuild: question.rebuilds?.(args),
      signal,
      onProgress,
    };
    const result = await index.read(refresh, async (snapshot, work) => {
      if (chosen) await chosen;
      const place = { root: this.root, host: this.#host, git: this.#git, isGit: findGitRoot(this.root) !== undefined };
      const inquiry = createInquiry({ ...place, settings, index, snapshot, work, revisions, signal });
      await inquiry.pause();
      return question.run(inquiry, args);
    });
    return args.detailLevel === 'minimal' && question.minimal ? question.minimal(result) : result;
  }

  async close(): Promise<void> {
    const indexes = [...this.#indexes.values()];
    this.#indexes.clear();
    for (const index of indexes) await index.close();
  }

  #index(store: string): Index {
    if (!this.#indexes.has(store)) {
      const languages = this.#host
        .all('languages')
        .map(({ contribution, plugin, moduleUrl }) => ({
          language: contribution,
          moduleUrl,
          version: `${plugin.name}@${plugin.version ?? ''}${moduleUrl ?? ''}`,
        }));
      const dataDir = path.resolve(this.options.dataDir ?? (process.env.CRG_DATA_DIR || path.join(this.root, '.crg')));
      const { workerUrl, onNotice } = this.options;
      const provider = this.#host.get('stores', store);
      this.#indexes.set(
        store,
        openIndex({ root: this.root, dataDir, store: provider, languages, workerUrl, onNotice }),
      );
    }
    return this.#indexes.get(store)!;
  }

  async #choose(request: RevisionRequest, signal?: AbortSignal): Promise<Revisions> {
    if (!findGitRoot(this.root)) {
      throw new CrgError(
        `${this.root} is not in a git repository, so there is no change to compare. Ask for the impact of files instead.`,
      );
    }
    return chooseRevisions(this.#git, request, (paths) => this.#hasSource(paths), signal);
  }

  async #hasSource(paths: string[]): Promise<boolean> {
    const extensions = new Set(this.#host.all('languages').flatMap(({ contribution }) => contribution.extensions));
    const sources = paths.filter((file) => extensions.has(path.posix.extname(file).toLowerCase()));
    if (sources.length === 0) return false;
    const { default: ignore } = await import('ignore');
    return ignore().add(rulesOnDisk(this.root).ignore).add('node_modules').filter(sources).length > 0;
  }
}

export function createRepository(folder: string, options: RepositoryOptions): Repository {
  const repository = new OpenRepository(findRoot(path.resolve(folder)), options);
  const methods = Object.entries(QUESTIONS).map(([name, question]) => [
    name,
    (given: unknown = {}, call: CallOptions = {}) => repository.ask(question as Question, given, call),
  ]);
  return { ...Object.fromEntries(methods), root: repository.root, close: () => repository.close() };
}
