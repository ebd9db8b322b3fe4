import { isRecord } from '@crg/core';
import { clip, toJson } from './text.js';
import { greatest, loadTokenizer } from './tokens.js';

/**
 * Every list is cut to the first of these lengths before any is cut further, so that a long one does not crowd out the
 * others.
 */
const ROUNDS = [3, 0];
const STRING_LENGTHS = [1000, 200, 60];

/** How a result gives way to a budget. */
export interface Cutting<Result = unknown> {
  /**
   * The paths of the lists that may be cut to fit a budget, least important first. `*` stands for each item of a list.
   */
  cuts?: readonly string[];
  /** Makes a result whose lists were cut consistent again. */
  afterCut?(result: Result): Result;
}

type Json = Record<string, unknown>;

const sizeOf = (value: unknown): number =>
  Array.isArray(value) ? value.length : isRecord(value) ? Object.keys(value).length : 0;

/** The length of the longest list at this path. */
function lengthAt(value: unknown, [step, ...rest]: readonly string[]): number {
  if (step === undefined) return sizeOf(value);
  if (step === '*')
    return Array.isArray(value) ? value.reduce((most: number, item) => Math.max(most, lengthAt(item, rest)), 0) : 0;
  return isRecord(value) ? lengthAt(value[step], rest) : 0;
}

/**
 * A copy in which the lists at this path are no longer than `length`. Each one that is cut keeps its total beside it.
 */
function cutAt(value: unknown, [step, ...rest]: readonly string[], length: number): unknown {
  if (step === '*') return Array.isArray(value) ? value.map((item) => cutAt(item, rest, length)) : value;
  if (!isRecord(value) || !(step in value)) return value;
  const list = value[step];
  if (rest.length > 0) return { ...value, [step]: cutAt(list, rest, length) };
  if (sizeOf(list) <= length) return value;
  const kept = Array.isArray(list)
    ? list.slice(0, length)
    : Object.fromEntries(Object.entries(list as Json).slice(0, length));
  return { ...value, [step]: kept, [`${step}_total`]: value[`${step}_total`] ?? sizeOf(list) };
}

function listPaths(value: Json): string[][] {
  return Object.entries(value).flatMap(([key, item]) =>
    Array.isArray(item) ? [[key]] : isRecord(item) ? listPaths(item).map((path) => [key, ...path]) : [],
  );
}

const clipStrings = (value: Json, length: number): Json =>
  JSON.parse(
    JSON.stringify(value, (_, item: unknown) => (typeof item === 'string' ? clip(item, length) : item)),
  ) as Json;

/** A result as JSON of at most `budget` tokens, cut from the least important end. */
export async function fitResult(cutting: Cutting, result: object, budget: number): Promise<string> {
  const whole = toJson(result);
  // No token is shorter than a byte, so a small result needs no tokenizer.
  if (Buffer.byteLength(whole) <= budget) return whole;
  const tokenizer = await loadTokenizer();
  if (tokenizer.fits(whole, budget)) return whole;
  const spell = (value: unknown): string => toJson(cutting.afterCut?.(value) ?? value);
  const fits = (value: unknown): boolean => tokenizer.fits(spell(value), budget);
  let current: Json = { ...result, truncated: true, truncated_by: 'max_tokens' };
  const declared = (cutting.cuts ?? []).map((path) => path.split('.'));
  const paths = [...declared, ...listPaths(current).filter((path) => !cutting.cuts?.includes(path.join('.')))];
  const cut = (path: string[], length: number): Json => cutAt(current, path, length) as Json;
  for (const path of paths) current = cut(path, budget);
  for (const least of ROUNDS) {
    for (const path of paths) {
      const longest = lengthAt(current, path);
      if (longest <= least) continue;
      const length = greatest(least, longest, (tried) => fits(cut(path, tried)));
      if (length !== undefined) return spell(cut(path, length));
      current = cut(path, least);
    }
  }
  const clipped = STRING_LENGTHS.map((length) => clipStrings(current, length)).find(fits);
  if (clipped) return spell(clipped);
  const summary = typeof current.summary === 'string' ? clip(current.summary, 40) : undefined;
  return toJson({ status: current.status, summary, truncated: true, truncated_by: 'max_tokens' });
}
