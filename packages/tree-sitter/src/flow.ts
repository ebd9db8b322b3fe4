import type { ExprId } from '@crg/core';
import type { FactsBuilder } from '@crg/resolver';

const MAX_EARLIER_CLAUSES = 16;

/** What each local holds at the current point of a function, for languages whose variables change type. */
export class Flow {
  #values = new Map<string, ExprId>();
  #hasLeft = false;

  constructor(private readonly facts: FactsBuilder) {}

  get(name: string): ExprId | undefined {
    return this.#values.get(name);
  }

  set(name: string, value: ExprId): void {
    this.#values.set(name, value);
  }

  /** Drops what is known about a name and about the paths that start with it. */
  forget(name: string): void {
    for (const key of this.#values.keys())
      if (key.startsWith(name) && (key.length === name.length || key[name.length] === '.')) this.#values.delete(key);
  }

  /** The current branch returns or throws, so the code after it never sees its values. */
  leave(): void {
    this.#hasLeft = true;
  }

  /** Visits alternatives of which exactly one runs, and returns their results. */
  branch<T>(...alternatives: (() => T)[]): T[] {
    const [before, hadLeft] = [this.#values, this.#hasLeft];
    const outcomes: Map<string, ExprId>[] = [];
    const results = alternatives.map((visit) => {
      this.#values = new Map(before);
      this.#hasLeft = false;
      const result = visit();
      if (!this.#hasLeft) outcomes.push(this.#values);
      return result;
    });
    this.#hasLeft = hadLeft || outcomes.length === 0;
    this.#values = outcomes[0] ?? before;
    for (const outcome of outcomes.slice(1)) this.#merge(outcome);
    return results;
  }

  /**
   * Visits an `if` with its `else if` and `else` clauses, and returns their values. `test` visits a clause's condition,
   * if it has one, and `assume` narrows by its outcome.
   */
  chain<C>(
    clauses: readonly C[],
    steps: { test(clause: C): void; assume(clause: C, holds: boolean): void; run(clause: C): ExprId },
  ): ExprId[] {
    steps.test(clauses[0]);
    return this.branch(
      ...clauses.map((clause, index) => () => {
        for (const earlier of clauses.slice(Math.max(0, index - MAX_EARLIER_CLAUSES), index))
          steps.assume(earlier, false);
        if (index > 0) steps.test(clause);
        steps.assume(clause, true);
        return steps.run(clause);
      }),
    );
  }

  /** Visits code that may not run. */
  maybe(visit: () => void): void {
    this.branch(visit, () => {});
  }

  /** Visits a nested function, which sees the current values unless it is `closed`, and leaves them as they are. */
  isolated<T>(visit: () => T, closed = false): T {
    const [before, hadLeft] = [this.#values, this.#hasLeft];
    this.#values = new Map(closed ? [] : before);
    this.#hasLeft = false;
    const result = visit();
    this.#values = before;
    this.#hasLeft = hadLeft;
    return result;
  }

  #merge(other: Map<string, ExprId>): void {
    for (const [name, value] of other) {
      const own = this.#values.get(name);
      if (own !== value) this.#values.set(name, this.facts.union([own ?? 0, value]));
    }
  }
}
