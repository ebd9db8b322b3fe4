import { HashIndex } from '../hash-index.js';
import { WIRING_BIT } from './keys.js';

/** How deep evaluations may nest. A use that needs more stays unresolved. */
const MAX_DEPTH = 400;
const SHARED = 0;

export class TooMuchWork extends Error {}

class TooDeep extends Error {}
const tooDeep = new TooDeep();

type Source = number | Memo;

/** A result, with the look-ups and other results that it rests on. */
interface Memo {
  value: unknown;
  /** Most have one or none, which then needs no list. */
  sources: Source | Source[] | undefined;
  height: number;
  /**
   * `cycling` is running, and has been asked for its own result. If it nested too deep, `height` is only the least that
   * it needs.
   */
  state: 'running' | 'cycling' | 'done' | 'tooDeep';
  /** The only recording in which it holds, if it met a cycle. */
  validIn: number;
  visitedIn: number;
}

const newMemo = (): Memo => ({
  value: undefined,
  sources: undefined,
  height: 1,
  state: 'running',
  validIn: SHARED,
  visitedIn: SHARED,
});

export type Memos = (Memo | undefined)[];

/**
 * Memoises evaluations and records what each one looked up. No result depends on the order of files: one that met a
 * cycle is kept for the current file only, and a memoised one counts towards the depth as if it ran again.
 */
export class Recorder {
  #current = newMemo();
  /** What the running evaluations have looked up so far, the outermost first. */
  #sources: Source[] = [];
  #depth = 0;
  #recording = 1;
  #stepsLeft = Infinity;
  /** Where those of the file's wiring start among the sources. */
  #wiringStart = Infinity;
  #cycling = 0;
  /** Results that had to do without one that is still running. They are dropped once it is known. */
  readonly #provisional: [table: Memos, key: number][] = [];

  /** The rest of this recording is wiring. Call it outside any evaluation. */
  beginWiring(): void {
    this.#wiringStart = this.#sources.length;
  }

  note(key: number): void {
    this.#sources.push(key);
  }

  /**
   * Undefined for an evaluation that needs its own result. `a` and `b` are handed on, which saves hot callers a
   * closure.
   */
  memo<T, A, B>(table: Memos, key: number, compute: (a: A, b: B, key: number) => T, a?: A, b?: B): T | undefined {
    const outer = this.#current;
    let memo = table[key];
    if (--this.#stepsLeft < 0) throw new TooMuchWork();
    if (memo?.state === 'running' || memo?.state === 'cycling') {
      if (memo.state === 'running') this.#cycling++;
      memo.state = 'cycling';
      outer.validIn = this.#recording;
      return undefined;
    }
    if (memo && memo.validIn !== SHARED && memo.validIn !== this.#recording) memo = undefined;
    if (!memo || memo.state === 'tooDeep') {
      // Without this, each link of a long chain would walk down it again.
      if (memo && this.#depth + memo.height > MAX_DEPTH) throw tooDeep;
      if (this.#depth >= MAX_DEPTH) throw tooDeep;
      table[key] = memo = this.#current = newMemo();
      const first = this.#sources.length;
      this.#depth++;
      try {
        memo.value = compute(a!, b!, key);
      } catch (error) {
        const height = MAX_DEPTH - this.#depth + 2;
        table[key] = error === tooDeep ? { ...memo, state: 'tooDeep', height, validIn: this.#recording } : undefined;
        throw error;
      } finally {
        this.#current = outer;
        this.#depth--;
        if (this.#cycling > 0) this.#settle(memo, table, key);
      }
      memo.state = 'done';
      const count = this.#sources.length - first;
      if (count > 0) memo.sources = count === 1 ? this.#sources.pop() : this.#sources.splice(first);
    }
    if (memo.sources !== undefined) this.#sources.push(Array.isArray(memo.sources) ? memo : memo.sources);
    if (this.#depth + memo.height > MAX_DEPTH) throw tooDeep;
    if (memo.height >= outer.height) outer.height = memo.height + 1;
    if (memo.validIn !== SHARED) outer.validIn = memo.validIn;
    return memo.value as T;
  }

  /** For an evaluation that ends while a cycle is open. */
  #settle(memo: Memo, table: Memos, key: number): void {
    if (memo.state === 'cycling') this.#cycling--;
    if (this.#cycling === 0) for (const [home, at] of this.#provisional.splice(0)) home[at] = undefined;
    else if (memo.validIn !== SHARED) this.#provisional.push([table, key]);
  }

  /** Runs one independent step, and gives it up quietly if it nests too deep. */
  attempt<T, Input>(step: (input: Input) => T, input?: Input): T | undefined {
    try {
      return step(input!);
    } catch (error) {
      if (error !== tooDeep) throw error;
      return undefined;
    }
  }

  /** The sorted keys of everything that `work` looked up, directly or through a memo. A step is one evaluation. */
  record(work: () => void, steps = Infinity): Int32Array {
    this.#recording++;
    this.#current = newMemo();
    this.#sources = [];
    this.#wiringStart = Infinity;
    this.#stepsLeft = steps;
    work();
    // A framework's rule may have caught the error.
    if (this.#stepsLeft < 0) throw new TooMuchWork();
    this.#stepsLeft = Infinity;
    const keys: number[] = [];
    const seen = new HashIndex();
    const byWiring = this.#sources.splice(this.#wiringStart);
    this.#addKeys(this.#sources.splice(0), 0, keys, seen);
    this.#addKeys(byWiring, WIRING_BIT, keys, seen);
    return new Int32Array(keys).sort();
  }

  #addKeys(first: Source[], mark: number, keys: number[], seen: HashIndex): void {
    const recording = this.#recording;
    const pending = [first];
    for (let sources = pending.pop(); sources; sources = pending.pop()) {
      for (let at = 0; at < sources.length; at++) {
        const source = sources[at];
        if (typeof source === 'number') {
          if (seen.first(source >> 1) >= 0) continue;
          seen.add(source >> 1);
          keys.push(source | mark);
        } else if (source.visitedIn !== recording) {
          source.visitedIn = recording;
          pending.push(source.sources as Source[]);
        }
      }
    }
  }
}
