/** How deep evaluations may nest. A use that needs more stays unresolved. */
const MAX_DEPTH = 400;
const SHARED = 0;

class TooDeep extends Error {}
const tooDeep = new TooDeep();

/** A result, with the look-ups and other results that it rests on. */
export class Memo {
  value: unknown;
  readonly sources: (number | Memo)[] = [];
  height = 1;
  running = true;
  /** The only recording in which it holds, if it met a cycle. */
  validIn = SHARED;
  visitedIn = SHARED;
}

/**
 * Memoises evaluations and records what each one looked up. No result depends on the order of files: one that met a
 * cycle is kept for the current file only, and a memoised one counts towards the depth as if it ran again.
 */
export class Recorder {
  #current = new Memo();
  #depth = 0;
  #recording = 1;

  note(key: number): void {
    this.#current.sources.push(key);
  }

  /** Undefined for an evaluation that needs its own result. */
  memo<Key, T>(table: Map<Key, Memo>, key: Key, compute: () => T): T | undefined {
    const outer = this.#current;
    let memo = table.get(key);
    if (memo?.running) {
      outer.validIn = this.#recording;
      return undefined;
    }
    if (!memo || (memo.validIn !== SHARED && memo.validIn !== this.#recording)) {
      if (this.#depth >= MAX_DEPTH) throw tooDeep;
      table.set(key, (memo = this.#current = new Memo()));
      this.#depth++;
      try {
        memo.value = compute();
      } catch (error) {
        table.delete(key);
        outer.sources.push(memo);
        throw error;
      } finally {
        memo.running = false;
        this.#current = outer;
        this.#depth--;
      }
    }
    if (memo.sources.length > 0) outer.sources.push(memo.sources.length === 1 ? memo.sources[0] : memo);
    if (this.#depth + memo.height > MAX_DEPTH) throw tooDeep;
    if (memo.height >= outer.height) outer.height = memo.height + 1;
    if (memo.validIn !== SHARED) outer.validIn = memo.validIn;
    return memo.value as T;
  }

  /** Runs one independent step, and gives it up quietly if it nests too deep. */
  attempt<T>(step: () => T): T | undefined {
    try {
      return step();
    } catch (error) {
      if (error !== tooDeep) throw error;
      return undefined;
    }
  }

  /** The sorted keys of everything that `work` looked up, directly or through a memo. */
  record(work: () => void): Int32Array {
    const recording = ++this.#recording;
    const pending = [(this.#current = new Memo())];
    work();
    this.#current = new Memo();
    const keys = new Set<number>();
    for (let memo = pending.pop(); memo; memo = pending.pop()) {
      for (const source of memo.sources) {
        if (typeof source === 'number') keys.add(source);
        else if (source.visitedIn !== recording) {
          source.visitedIn = recording;
          pending.push(source);
        }
      }
    }
    return Int32Array.from(keys).sort();
  }
}
