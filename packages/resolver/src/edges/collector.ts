import type { EdgeKind, NodePlace, ResolvedEdge, ResolvedFile, SymbolId } from '@crg/core';
import { HashIndex, mix, mixText } from '../hash-index.js';
import type { Entity, Module } from '../module.js';

export const endOf = ({ module, declaration }: Entity): NodePlace | undefined =>
  declaration.symbol === undefined || module.isLibrary ? undefined : module.placeOf(declaration.symbol);
export const fileEnd = (file: string): NodePlace => ({ file, symbol: 0 });
const isSamePlace = (a: NodePlace, b: NodePlace): boolean => a.symbol === b.symbol && a.file === b.file;

/** Gathers what resolving one file finds. */
export class Collector {
  readonly edges: ResolvedEdge[] = [];
  readonly constructors: ResolvedFile['constructors'] = [];
  readonly outsideCalls = new Map<SymbolId, number>();
  readonly #possibleCalls = new Map<SymbolId, Set<string>>();
  readonly #index = new HashIndex();

  constructor(private readonly module: Module) {}

  get possibleCalls(): Map<SymbolId, string[]> {
    const lists = new Map<SymbolId, string[]>();
    this.#possibleCalls.forEach((names, symbol) => lists.set(symbol, [...names].sort()));
    return lists;
  }

  own(symbol: SymbolId): NodePlace {
    return this.module.placeOf(symbol);
  }

  edge(
    kind: EdgeKind,
    source: NodePlace | undefined,
    target: NodePlace | undefined,
    line: number,
    extra?: Pick<ResolvedEdge, 'weight' | 'exact'>,
  ): void {
    if (!source || !target || (kind !== 'CALLS' && isSamePlace(source, target))) return;
    // The first import of a file stands for all.
    const isImport = kind === 'IMPORTS_FROM';
    const hash = mix(mix(mix(isImport ? 0 : line, 0), source.symbol), target.symbol || mixText(0, target.file));
    for (let at = this.#index.first(hash); at >= 0; at = this.#index.next(hash)) {
      const known = this.edges[at];
      if (known.kind !== kind || (known.line !== line && !isImport)) continue;
      if (!isSamePlace(known.source, source) || !isSamePlace(known.target, target)) continue;
      // Of two calls on one line, the one that dispatches says more.
      if (kind === 'CALLS' && !extra?.exact) known.exact = undefined;
      return;
    }
    this.#index.add(hash);
    this.edges.push({ kind, source, target, line, weight: extra?.weight, exact: extra?.exact });
  }

  possibleCall(source: SymbolId, name: string): void {
    if (!this.#possibleCalls.get(source)?.add(name)) this.#possibleCalls.set(source, new Set<string>().add(name));
  }

  outsideCall(source: SymbolId): void {
    this.outsideCalls.set(source, (this.outsideCalls.get(source) ?? 0) + 1);
  }
}
