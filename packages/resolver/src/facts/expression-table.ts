import { KIND, type Expression, type ExprId } from '@crg/core';
import { HashIndex, mix, mixText } from '../hash-index.js';

type Part = string | number | undefined | readonly Part[];

function areEqual(a: readonly Part[], b: readonly Part[]): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) {
    const one = a[i];
    const other = b[i];
    if (one !== other && (typeof one !== 'object' || typeof other !== 'object' || !areEqual(one, other))) return false;
  }
  return true;
}

function hashOf(parts: readonly Part[], from: number, seed: number): number {
  let hash = seed;
  for (let i = from; i < parts.length; i++) {
    const part = parts[i];
    if (typeof part === 'string') hash = mixText(hash, part);
    else hash = typeof part === 'object' ? hashOf(part, 0, hash + 1) : mix(hash, part ?? 0);
  }
  return hash | 0;
}

/** Gives equal expressions one id. */
export class ExpressionTable {
  readonly expressions: Expression[] = [];
  private readonly index = new HashIndex();

  constructor() {
    this.idOf(['unknown']);
  }

  idOf(expression: Expression): ExprId {
    const { expressions, index } = this;
    const hash = hashOf(expression, 1, expression[KIND].charCodeAt(0) << 24);
    for (let id = index.first(hash); id >= 0; id = index.next(hash))
      if (areEqual(expressions[id], expression)) return id;
    index.add(hash);
    return expressions.push(expression) - 1;
  }
}
