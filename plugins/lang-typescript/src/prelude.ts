const GLOBALS = `
  AbortController AbortSignal ArrayBuffer Blob Buffer DataView Error Event EventTarget File FormData Headers Intl JSON Math Proxy
  RangeError Reflect Request Response TextDecoder TextEncoder TypeError URL URLSearchParams Uint8Array WebSocket Worker
  atob btoa clearImmediate clearInterval clearTimeout console crypto decodeURI decodeURIComponent document encodeURI encodeURIComponent
  escape fetch globalThis isFinite isNaN module navigator parseFloat parseInt performance process queueMicrotask require
  requestAnimationFrame setImmediate setInterval setTimeout unescape window`
  .trim()
  .split(/\s+/);

const STRING_METHODS = `at charAt concat normalize padEnd padStart repeat replace replaceAll slice substring
  toLowerCase toString toUpperCase trim trimEnd trimStart`.split(/\s+/);

/**
 * The standard library, as far as types flow through it. Members in brackets are what the parser spells `await`,
 * iteration, indexing and type guards as.
 */
export const PRELUDE = `
declare const ${GLOBALS.join(', ')};
declare function structuredClone<T>(value: T): T;
type Partial<T> = T; type Required<T> = T; type Readonly<T> = T; type NonNullable<T> = T; type NoInfer<T> = T;
type Pick<T, K> = T; type Omit<T, K> = T; type Exclude<T, U> = T; type Extract<T, U> = U | unknown;
interface Record<K, V> { '[key]': V }
interface $Component<P> { (props: P): unknown; '[key]': unknown }
interface TypeGuard<T> { '[narrowed]': T }
declare class Boolean {}
declare class Symbol {}
declare class BigInt {}
declare class Date { getTime(): number; toISOString(): string }
declare class Number { toFixed(): string; toString(): string }
declare class RegExp { test(text): boolean; exec(text): string[] }
declare class String implements Iterable<string> {
  '[index]': string; length: number;
  split(...a): string[]; match(...a): string[]; includes(...a): boolean; startsWith(...a): boolean; endsWith(...a): boolean;
  indexOf(...a): number; lastIndexOf(...a): number; charCodeAt(...a): number;
  ${STRING_METHODS.map((name) => `${name}(...a): string;`).join(' ')}
}
interface Iterable<T> { '[element]': T; [Symbol.iterator](): Iterator<T>; [Symbol.asyncIterator](): AsyncIterator<T> }
type AsyncIterable<T> = Iterable<T>;
interface IteratorResult<T> { value: T }
interface Iterator<T> extends Iterable<T> {
  next(...a): IteratorResult<T>; toArray(): T[]; map<U>(f: (item: T) => U): Iterator<U>; filter(f: (item: T) => unknown): Iterator<T>;
  forEach(f: (item: T) => void): void; find(f: (item: T) => unknown): T;
}
interface AsyncIterator<T> extends Iterable<T> { next(...a): Promise<IteratorResult<T>> }
type IterableIterator<T> = Iterator<T>; type Generator<T> = Iterator<T>;
type AsyncIterableIterator<T> = AsyncIterator<T>; type AsyncGenerator<T> = AsyncIterator<T>;
type ReadonlyArray<T> = T[]; type ArrayLike<T> = T[];
type Visitor<T, R> = (item: T, index: number, all: T[]) => R;
declare class Array<T> implements Iterable<T> {
  '[index]': T; length: number;
  static from<T>(items: Iterable<T>): T[];
  static from<T, U>(items: Iterable<T>, f: Visitor<T, U>): U[];
  static of<T>(...items: T[]): T[];
  at(index): T; pop(): T; shift(): T; push(...items: T[]): number; unshift(...items: T[]): number;
  join(...a): string; includes(...a): boolean; indexOf(...a): number; lastIndexOf(...a): number;
  concat(...a): T[]; slice(...a): T[]; splice(...a): T[]; fill(...a): T[]; reverse(): T[]; toReversed(): T[]; toSpliced(...a): T[];
  sort(f?: (a: T, b: T) => number): T[]; toSorted(f?: (a: T, b: T) => number): T[];
  flat(...a): unknown[];
  map<U>(f: Visitor<T, U>): U[]; flatMap<U>(f: Visitor<T, U | U[]>): U[];
  filter(f: Visitor<T, unknown>): T[]; find(f: Visitor<T, unknown>): T; findLast(f: Visitor<T, unknown>): T;
  findIndex(f: Visitor<T, unknown>): number; findLastIndex(f: Visitor<T, unknown>): number;
  some(f: Visitor<T, unknown>): boolean; every(f: Visitor<T, unknown>): boolean; forEach(f: Visitor<T, void>): void;
  reduce(f: (sum: T, item: T) => T): T; reduce<U>(f: (sum: U, item: T) => U, start: U): U;
  reduceRight(f: (sum: T, item: T) => T): T; reduceRight<U>(f: (sum: U, item: T) => U, start: U): U;
  keys(): Iterator<number>; values(): Iterator<T>; entries(): Iterator<[number, T]>;
}
type ReadonlyMap<K, V> = Map<K, V>; type ReadonlySet<T> = Set<T>;
declare class Map<K, V> implements Iterable<[K, V]> {
  constructor(entries?: Iterable<[K, V]>);
  size: number; get(key): V; set(key: K, value: V): this; has(key): boolean; delete(key): boolean; clear(): void;
  keys(): Iterator<K>; values(): Iterator<V>; entries(): Iterator<[K, V]>; forEach(f: (value: V, key: K) => void): void;
}
declare class Set<T> implements Iterable<T> {
  constructor(items?: Iterable<T>);
  size: number; add(item: T): this; has(item): boolean; delete(item): boolean; clear(): void;
  keys(): Iterator<T>; values(): Iterator<T>; entries(): Iterator<[T, T]>; forEach(f: (item: T) => void): void;
}
declare class WeakMap<K, V> extends Map<K, V> {}
declare class WeakSet<T> extends Set<T> {}
declare class WeakRef<T> { constructor(target: T); deref(): T }
type PromiseLike<T> = Promise<T>;
declare class Promise<T> {
  '[await]': T;
  constructor(start: (resolve: (value: T) => void, reject: (reason) => void) => void);
  static resolve<T>(value?: T | Promise<T>): Promise<T>;
  static all<T>(items: Iterable<T | Promise<T>>): Promise<T[]>;
  static race<T>(items: Iterable<T | Promise<T>>): Promise<T>;
  static any<T>(items: Iterable<T | Promise<T>>): Promise<T>;
  then<U>(f?: (value: T) => U | Promise<U>, g?): Promise<U>; catch(f): Promise<T>; finally(f): Promise<T>;
}
declare class Object {
  static keys(object): string[];
  static values<V>(object: Record<string, V>): V[];
  static entries<V>(object: Record<string, V>): [string, V][];
  static fromEntries<V>(entries: Iterable<[string, V]>): Record<string, V>;
  static freeze<T>(object: T): T; static seal<T>(object: T): T; static create<T>(prototype: T, properties?): T;
  static assign<T, U, V>(target: T, source?: U, other?: V): V & U & T;
}
`;

const ITERABLE = '\\[.*\\]';

/** All that the values of the standard types have. A match is an array here, and has more. */
export const STANDARD_MEMBERS = {
  Boolean: '',
  Symbol: 'description',
  BigInt: '',
  Number: 'to[A-Z].*',
  Date: '([gs]et|to)[A-Z].*',
  RegExp: `${ITERABLE}|exec|test|compile|source|flags|lastIndex|global|ignoreCase|multiline|dotAll|sticky|unicode.*|hasIndices`,
  Promise: `${ITERABLE}|then|catch|finally`,
  Function: `${ITERABLE}|\\(\\)|new\\(\\)|apply|bind|call|name|length|prototype|arguments|caller`,
  Iterable: ITERABLE,
  String: `${ITERABLE}|${Object.getOwnPropertyNames(String.prototype).join('|')}`,
  Array: `${ITERABLE}|index|input|groups|indices|${Object.getOwnPropertyNames(Array.prototype).join('|')}`,
  Map: `${ITERABLE}|size|get.*|set|has|delete|clear|keys|values|entries|forEach`,
  Set: `${ITERABLE}|size|add|has|delete|clear|keys|values|entries|forEach|union|intersection|.*ifference|is[A-Z].*`,
  Iterator: `${ITERABLE}|next|return|throw|map|filter|take|drop|flatMap|reduce|toArray|forEach|some|every|find`,
  AsyncIterator: `${ITERABLE}|next|return|throw`,
};
