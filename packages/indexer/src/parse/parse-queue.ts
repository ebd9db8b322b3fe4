import { availableParallelism } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Cues, Language } from '@crg/core';
import type { Languages } from '../languages.js';
import { SKIPPED } from '../limits.js';
import type { IndexOptions } from '../snapshot.js';
import { ParsePool } from './parse-pool.js';
import { NO_SUCH_LANGUAGE, type FileParser, type ParseResult } from './parse-task.js';

interface Waiting {
  language: Language;
  path: string;
  text: string;
  cues?: Cues;
  done(result: ParseResult): void;
}

/** Less text than this is parsed sooner than workers start. */
const POOL_THRESHOLD = 750_000;
/** Without workers, this much is parsed at a time. */
const BATCH_CHARACTERS = 128_000;
/** With them it is less, since this thread also keeps them fed. */
const SHARE_CHARACTERS = 32_000;
/** Reading waits while this much text is in memory. */
const MAX_WAITING_CHARACTERS = 32_000_000;
const MAX_SHARED_CHARACTERS = 4_000_000;
const PATIENCE_MS = 3000;
const MAX_WORKERS = 8;

/** Parses the files of one refresh: in this thread while they are few, else in a pool that lasts until `close`. */
export class ParseQueue {
  pool?: ParsePool;
  private waiting: Waiting[] = [];
  private waitingCharacters = 0;
  /** Files of a language that was passed as an object, and so exists in this thread only. */
  private readonly strays: Waiting[] = [];
  private readonly workers: number;

  constructor(
    private readonly options: Pick<IndexOptions, 'workerUrl' | 'workers'>,
    private readonly languages: Languages,
    private readonly local: FileParser,
  ) {
    this.workers = options.workerUrl ? (options.workers ?? Math.min(availableParallelism(), MAX_WORKERS)) : 0;
  }

  async add(job: Waiting): Promise<void> {
    this.waiting.push(job);
    this.waitingCharacters += job.text.length;
    if (!this.workers) return this.waitingCharacters >= BATCH_CHARACTERS ? this.parseHere() : undefined;
    if (!this.pool && this.options.workers === undefined && this.waitingCharacters < POOL_THRESHOLD) return;
    for (const next of this.waiting.splice(0))
      this.parseInPool(next, this.options.workers === undefined && next.text.length < POOL_THRESHOLD);
    const pool = this.pool!;
    pool.receive();
    await this.until(() => pool.waitingCharacters < MAX_WAITING_CHARACTERS);
  }

  /** Waits for the pool, and meanwhile takes a share of its work. */
  async until(isReady: () => boolean): Promise<void> {
    while (!isReady() && this.pool!.giveBack(SHARE_CHARACTERS)) {
      await this.parseHere();
      await nextTurn();
    }
    await this.pool!.until(isReady);
  }

  /**
   * How to wait while there is other work to come. With much to parse, V8's compiler uses the core better at first.
   * Long waits show that parsing is the slower part, and this thread then helps.
   */
  waiterForNow(): (isReady: () => boolean) => Promise<void> {
    let patience = this.pool!.waitingCharacters < MAX_SHARED_CHARACTERS ? 0 : PATIENCE_MS;
    return async (isReady) => {
      const start = Date.now();
      await (patience > 0 ? this.pool! : this).until(isReady);
      patience -= Date.now() - start;
    };
  }

  async finish(): Promise<void> {
    await this.parseHere();
    const { pool } = this;
    if (pool) await this.until(() => pool.isIdle);
    for (const [at, result] of (await this.local.parse(this.strays)).entries()) this.strays[at].done(result);
  }

  /** No `done` is called after this. */
  async close(): Promise<void> {
    await this.pool?.close();
  }

  private async parseHere(): Promise<void> {
    const batch = this.waiting.splice(0);
    this.waitingCharacters = 0;
    for (const [at, result] of (await this.local.parse(batch)).entries()) {
      // A worker has a deeper stack, and the limit must not depend on where a file happened to be parsed.
      if (this.workers && 'skipped' in result && result.skipped === SKIPPED.tooDeep) this.parseInPool(batch[at], false);
      else batch[at].done(result);
    }
  }

  private parseInPool(waiting: Waiting, mayComeBack: boolean): void {
    const { language, path, text } = waiting;
    // One core is left to this thread.
    this.pool ??= new ParsePool(
      this.options.workerUrl!,
      this.options.workers ?? Math.max(this.workers - 1, 1),
      this.languages.cues,
    );
    this.pool.add({
      job: { path, text, languageId: language.id, moduleUrl: this.languages.moduleUrlOf(language) },
      done: (result) =>
        'skipped' in result && result.skipped === NO_SUCH_LANGUAGE ? this.strays.push(waiting) : waiting.done(result),
      takeBack: mayComeBack ? () => this.waiting.push(waiting) : undefined,
    });
  }
}
