import type { EdgeKind, ResolvedEdge, ResolvedFile, SymbolId } from '@crg/core';
import type { Entity, Module } from '../module.js';

/** An end of an edge. */
export interface End {
  readonly name: string;
  readonly file: string;
}

export const endOf = ({ module, symbol }: Entity): End | undefined => symbol && { name: module.qualifiedName(symbol), file: module.path };
export const fileEnd = (path: string): End => ({ name: path, file: path });

/** Gathers what resolving one file finds. */
export class Collector {
  readonly constructors: ResolvedFile['constructors'] = [];
  readonly outsideCalls = new Map<SymbolId, number>();
  readonly #possibleCalls = new Map<SymbolId, Set<string>>();
  readonly #edges = new Map<string, ResolvedEdge>();
  readonly #numbers = new Map<string, number>();

  constructor(private readonly module: Module) {}

  get edges(): ResolvedEdge[] {
    return [...this.#edges.values()];
  }

  get possibleCalls(): Map<SymbolId, string[]> {
    return new Map([...this.#possibleCalls].map(([symbol, names]) => [symbol, [...names].sort()]));
  }

  own(symbol: SymbolId): End {
    return { name: this.module.qualifiedName(this.module.facts.symbols[symbol]), file: this.module.path };
  }

  edge(
    kind: EdgeKind,
    source: End | undefined,
    target: End | undefined,
    line: number,
    extra?: Pick<ResolvedEdge, 'weight' | 'exact'>,
  ): void {
    if (!source || !target || (source.name === target.name && kind !== 'CALLS')) return;
    const place = kind === 'IMPORTS_FROM' ? 0 : line;
    const key = `${this.#numberOf(kind)} ${this.#numberOf(source.name)} ${this.#numberOf(target.name)} ${place}`;
    // The first import of a file stands for all. Of two calls on one line, the one that dispatches says more.
    if (this.#edges.has(key) && (kind !== 'CALLS' || extra?.exact)) return;
    this.#edges.set(key, {
      kind,
      source: source.name,
      sourceFile: source.file,
      target: target.name,
      targetFile: target.file,
      line,
      ...extra,
    });
  }

  possibleCall(source: SymbolId, name: string): void {
    if (!this.#possibleCalls.get(source)?.add(name)) this.#possibleCalls.set(source, new Set([name]));
  }

  /** Keys of numbers are short, and so quick to hash. */
  #numberOf(text: string): number {
    return this.#numbers.get(text) ?? this.#numbers.set(text, this.#numbers.size).size - 1;
  }

  outsideCall(source: SymbolId): void {
    this.outsideCalls.set(source, (this.outsideCalls.get(source) ?? 0) + 1);
  }
}
