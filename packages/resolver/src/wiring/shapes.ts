import { UNKNOWN } from '@crg/core';
import type { Interpreter } from './interpreter.js';
import { Thing } from './thing.js';

/** More ways to read one text say nothing useful. */
const MAX_PATTERNS = 16;
const MAX_PATTERN_LENGTH = 2000;
const UNKNOWNS = new RegExp(`${UNKNOWN}+`, 'g');

export function once<T>(compute: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= compute());
}

export const textThing = (run: Interpreter, text: string): Thing =>
  new Thing(run, { kind: 'text', patterns: () => [text] });

export const listThing = (run: Interpreter, items: () => readonly Thing[]): Thing =>
  new Thing(run, { kind: 'list', items: once(items) });

/** A field whose default is empty has been given a value by the time that it is a part of a path. */
const gapAfter = (head: string, { facets: { entity } }: Thing): string =>
  head.endsWith('/') && entity?.kind === 'variable' && entity.parent?.isType ? UNKNOWN : '';

/** Lists or texts, one after the other. */
export function joined(run: Interpreter, parts: readonly Thing[]): Thing {
  if (parts.some(({ kind }) => kind === 'list')) return listThing(run, () => parts.flatMap(({ items }) => items));
  const append = (heads: string[], part: Thing): string[] => {
    const tails = part.patterns;
    return heads
      .flatMap((head) => tails.map((tail) => head + (tail || gapAfter(head, part))))
      .slice(0, MAX_PATTERNS)
      .map((text) => text.replace(UNKNOWNS, UNKNOWN))
      .map((text) => (text.length > MAX_PATTERN_LENGTH ? UNKNOWN : text));
  };
  const patterns = (): string[] => parts.reduce(append, ['']);
  return new Thing(run, { kind: 'text', patterns });
}

/** One of several values. A text beats what cannot be read, so `env.BASE || '/api'` is its default. */
export function eitherOf(run: Interpreter, options: readonly Thing[]): Thing {
  const known = options.filter(({ kind }) => kind !== 'unknown');
  if (known.length < 2) return known[0] ?? run.unknown;
  const texts = known.filter(({ kind }) => kind === 'text');
  if (texts.length > 0) {
    const patterns = (): string[] => {
      const all = known.flatMap((one) => (one.kind === 'text' || one.pattern !== UNKNOWN ? one.patterns : []));
      const distinct = [...new Set(all)];
      return [...distinct.filter((one) => one !== UNKNOWN), ...distinct.filter((one) => one === UNKNOWN)].slice(
        0,
        MAX_PATTERNS,
      );
    };
    return new Thing(run, { kind: 'text', patterns });
  }
  return known.every(({ kind }) => kind === 'list')
    ? listThing(run, () => known.flatMap(({ items }) => items))
    : known[0];
}

/** A value that also has a declared type. An outside value is then known by the origins of both. */
export function typedAs(run: Interpreter, value: Thing, type: Thing): Thing {
  const [held, declared] = [value.shape, type.shape];
  if (held.kind === 'unknown' || (held.kind === 'outside' && declared.kind === 'instance')) return type;
  if (held.kind !== 'outside' || declared.kind !== 'outside') return value;
  const origins = [...new Set([...held.origins, ...declared.origins])];
  return new Thing(
    run,
    { ...held, origins, ownOrigins: held.ownOrigins ?? held.origins },
    { ...value.made?.facets, routerId: run.routerIdOf(value) },
  );
}
