import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { replaceFile } from '../files/replace-file.js';

/** By the digest of a text. A cosine ignores scale, so a byte for each dimension is enough. */
export type Vectors = Map<string, Int8Array>;

export const digestOf = (text: string): string => createHash('sha1').update(text).digest('base64url');

export function toBytes(vector: readonly number[]): Int8Array {
  const largest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), Number.MIN_VALUE);
  return Int8Array.from(vector, (value) => Math.round((127 * value) / largest));
}

export function cosine(a: Int8Array, b: Int8Array): number {
  let [both, ofA, ofB] = [0, 0, 0];
  for (let at = 0; at < a.length; at++) {
    both += a[at] * b[at];
    ofA += a[at] * a[at];
    ofB += b[at] * b[at];
  }
  return both && both / Math.sqrt(ofA * ofB);
}

/** Vectors cost time or money, so they lie in the user's cache, where they outlive the index. */
export function vectorFile(root: string, identity: string): string {
  const cache = process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache');
  return path.join(cache, 'crg', `vectors-${digestOf(`${root}\0${identity}`)}`);
}

/** A file that is absent or damaged holds none. */
export function readVectors(file: string): Vectors {
  try {
    return new Map(deserialize(fs.readFileSync(file)) as Vectors);
  } catch {
    return new Map();
  }
}

export const writeVectors = (file: string, vectors: Vectors): void => replaceFile(file, serialize(vectors));
