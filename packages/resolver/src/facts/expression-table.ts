import type { Expression, ExprId } from '@crg/core';

type Part = string | number | undefined | readonly Part[];

function areEqual(a: Part, b: Part): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (!areEqual(a[i], b[i])) return false;
  return true;
}

/** Gives equal expressions one id. It hashes their parts: spelling a key for each took a tenth of a parser's time. */
export class ExpressionTable {
  readonly expressions: Expression[] = [];
  readonly #strings = new Map<string, number>();
  /** Of two expressions with one hash, the later takes the next free number. */
  readonly #byHash = new Map<number, ExprId>();

  constructor() {
    this.idOf(['unknown']);
  }

  idOf(expression: Expression): ExprId {
    // 30 bits stay an unboxed integer.
    for (let hash = this.#hash(expression) >>> 2; ; hash++) {
      const id = this.#byHash.get(hash);
      if (id === undefined) {
        this.#byHash.set(hash, this.expressions.length);
        return this.expressions.push(expression) - 1;
      }
      if (areEqual(this.expressions[id], expression)) return id;
    }
  }

  #hash(parts: readonly Part[]): number {
    let hash = parts.length;
    for (let i = 0; i < parts.length; i++) {
      const part = parts[i];
      const value = typeof part === 'number' ? part : typeof part === 'string' ? this.#numberOf(part) : part ? this.#hash(part) : 0;
      hash = Math.imul(hash ^ value, 0x5bd1e995);
      hash ^= hash >>> 15;
    }
    return hash;
  }

  #numberOf(text: string): number {
    let number = this.#strings.get(text);
    if (number === undefined) this.#strings.set(text, (number = this.#strings.size));
    return number;
  }
}
