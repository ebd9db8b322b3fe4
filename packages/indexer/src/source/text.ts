import { createHash } from 'node:crypto';
import { SKIPPED } from '../limits.js';

/** A file's bytes, or why they were not read. */
export type Reading = { bytes: Buffer } | { skipped: string };

/** git looks this far for a NUL byte too. */
const BINARY_PROBE_BYTES = 8000;
const decoder = new TextDecoder();

export const textOnly = (reading: Reading): Reading =>
  'bytes' in reading && reading.bytes.subarray(0, BINARY_PROBE_BYTES).includes(0)
    ? { skipped: SKIPPED.binary }
    : reading;

/** UTF-8 without its byte-order mark, with `\n` for every line end. */
export const decodeText = (bytes: Uint8Array): string => decoder.decode(bytes).replace(/\r\n?/g, '\n');

export const isPlain = (bytes: Buffer): boolean =>
  !bytes.includes(13) && !(bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf);

export function textIn(reading: Reading | undefined): string | undefined {
  const checked = reading && textOnly(reading);
  return checked && 'bytes' in checked ? decodeText(checked.bytes) : undefined;
}

/** The id that git gives these bytes in a SHA-1 repository. In any other, ids differ and git itself is asked. */
export const blobId = (bytes: Uint8Array): string =>
  createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
