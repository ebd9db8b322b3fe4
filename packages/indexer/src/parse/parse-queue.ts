import { availableParallelism } from 'node:os';
import type { Language } from '@crg/core';
import type Tinypool from 'tinypool';
import type { Languages } from '../languages.js';
import { SKIPPED, WORKER_HEAP_MB, WORKER_STACK_MB } from '../limits.js';
import type { IndexOptions } from '../snapshot.js';
import { NO_SUCH_LANGUAGE, firstLineOf, type FileParser, type ParseJob, type ParseResult } from './parse-task.js';

interface Waiting {
  language: Language;
  path: string;
  text: string;
  done(result: ParseResult): void;
}

/** Less text than this is parsed sooner than workers start. */
const POOL_THRESHOLD = 750_000;
const BATCH_CHARACTERS = 128_000;
const MAX_WORKERS = 8;

/** Parses the files of one refresh: in this thread while they are few, else in a pool that lasts until `close`. */
export class ParseQueue {
  private waiting: Waiting[] = [];
  private waitingCharacters = 0;
  private readonly running = new Set<Promise<void>>();
  private readonly workers: number;
  private pool?: Promise<Tinypool>;
  private failure?: { error: unknown };

  constructor(
    private readonly options: Pick<IndexOptions, 'workerUrl' | 'workers'>,
    private readonly languages: Languages,
    private readonly local: FileParser,
  ) {
    this.workers = options.workerUrl ? options.workers ?? Math.min(availableParallelism(), MAX_WORKERS) : 0;
  }

  /** Waits while the workers have enough to do, so that few texts are in memory at once. */
  async add(job: Waiting): Promise<void> {
    this.waiting.push(job);
    this.waitingCharacters += job.text.length;
    if (!this.workers) return this.waitingCharacters >= BATCH_CHARACTERS ? this.parseHere() : undefined;
    if (this.waitingCharacters >= (this.usesPool ? BATCH_CHARACTERS : POOL_THRESHOLD)) this.dispatch();
    while (this.running.size > this.workers * 3) await Promise.race(this.running);
    if (this.failure) throw this.failure.error;
  }

  async finish(): Promise<void> {
    if (this.usesPool) this.dispatch();
    else await this.parseHere();
    await Promise.all(this.running);
    if (this.failure) throw this.failure.error;
  }

  /** No `done` is called after this. */
  async close(): Promise<void> {
    this.failure ??= { error: new Error('The parse queue is closed.') };
    await (await this.pool)?.destroy();
  }

  private get usesPool(): boolean {
    return this.pool !== undefined || (this.workers > 0 && this.options.workers !== undefined);
  }

  private async parseHere(): Promise<void> {
    const batch = this.waiting.splice(0);
    this.waitingCharacters = 0;
    for (const [at, result] of (await this.local.parse(batch)).entries()) {
      // A worker has a deeper stack, and the limit must not depend on where a file happened to be parsed.
      if (this.workers && 'skipped' in result && result.skipped === SKIPPED.tooDeep) await this.parseInPool([batch[at]]);
      else batch[at].done(result);
    }
  }

  private dispatch(): void {
    while (this.waiting.length) {
      let size = 0;
      const last = this.waiting.findIndex((job) => (size += job.text.length) >= BATCH_CHARACTERS);
      const task = this.parseInPool(this.waiting.splice(0, last < 0 ? Infinity : last + 1))
        .catch((error: unknown) => { this.failure ??= { error }; })
        .finally(() => this.running.delete(task));
      this.running.add(task);
    }
    this.waitingCharacters = 0;
  }

  private async parseInPool(batch: Waiting[]): Promise<void> {
    const pool = await (this.pool ??= this.startPool());
    const jobs = batch.map(({ language, path, text }): ParseJob =>
      ({ path, text, languageId: language.id, moduleUrl: this.languages.moduleUrlOf(language) }));
    let results: ParseResult[];
    try {
      results = await pool.run(jobs);
    } catch (error) {
      if (this.failure) return;
      // A worker died. Parsing one by one finds the file that killed it.
      if (batch.length > 1) {
        for (const job of batch) await this.parseInPool([job]);
        return;
      }
      const lasting = (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY';
      results = [{ skipped: lasting ? SKIPPED.tooMuchMemory : `its parser's thread failed: ${firstLineOf(error)}`, lasting }];
    }
    for (const [at, job] of batch.entries()) {
      let result = results[at];
      // A language that was passed as an object exists in this thread only.
      if ('skipped' in result && result.skipped === NO_SUCH_LANGUAGE) [result] = await this.local.parse([job]);
      if (!this.failure) job.done(result);
    }
  }

  private async startPool(): Promise<Tinypool> {
    const { Tinypool } = await import('tinypool');
    return new Tinypool({
      filename: this.options.workerUrl!.href,
      minThreads: 0,
      maxThreads: this.workers,
      idleTimeout: 60_000,
      execArgv: [],
      resourceLimits: { stackSizeMb: WORKER_STACK_MB, maxOldGenerationSizeMb: WORKER_HEAP_MB },
    });
  }
}
