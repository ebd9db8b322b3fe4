import { crc32 } from 'node:zlib';
import type { FileFacts } from '@crg/core';
import { DamagedIndex } from './damage.js';

/*
 * Facts as bytes: a checksum, the length of a JSON list of constants, that list, then values. It holds whatever JSON does, and is
 * much quicker than deflated JSON at a like size. A value is a variable-length number whose low two bits are one of these tags.
 */
const INTEGER = 0;
const CONSTANT = 1;
const ARRAY = 2;
const OBJECT = 3;
const HEADER_BYTES = 8;
const MAX_INTEGER = 2 ** 28;

class Writer {
  bytes = new Uint8Array(1 << 14);
  length = 0;
  readonly constants = new Map<unknown, number>();

  value(value: unknown): void {
    if (typeof value === 'number' && value >>> 0 === value && value < MAX_INTEGER) this.token(value, INTEGER);
    else if (typeof value !== 'object' || value === null) this.constant(value);
    else if (Array.isArray(value)) {
      this.token(value.length, ARRAY);
      for (let at = 0; at < value.length; at++) this.value(value[at]);
    } else {
      // Keys and values in turn, up to a zero.
      this.token(0, OBJECT);
      for (const key in value) {
        const member = (value as Record<string, unknown>)[key];
        if (member === undefined) continue;
        this.constant(key);
        this.value(member);
      }
      this.token(0, INTEGER);
    }
  }

  private constant(value: unknown): void {
    let number = this.constants.get(value);
    if (number === undefined) this.constants.set(value, number = this.constants.size);
    this.token(number, CONSTANT);
  }

  private token(payload: number, tag: number): void {
    if (this.length + 5 > this.bytes.length) {
      const grown = new Uint8Array(this.bytes.length * 4);
      grown.set(this.bytes);
      this.bytes = grown;
    }
    let rest = payload << 2 | tag;
    for (; rest > 127; rest >>>= 7) this.bytes[this.length++] = rest & 127 | 128;
    this.bytes[this.length++] = rest;
  }
}

class Reader {
  constructor(private readonly bytes: Uint8Array, private readonly constants: unknown[], public at: number) {}

  value(): unknown {
    const token = this.token();
    const payload = token >> 2;
    switch (token & 3) {
      case INTEGER: return payload;
      case CONSTANT: return this.constants[payload];
      case ARRAY: {
        const array = new Array<unknown>(payload);
        for (let at = 0; at < payload; at++) array[at] = this.value();
        return array;
      }
      default: {
        const object: Record<string, unknown> = {};
        for (let key = this.token(); key !== 0; key = this.token()) object[this.constants[key >> 2] as string] = this.value();
        return object;
      }
    }
  }

  private token(): number {
    let byte = this.bytes[this.at++];
    let token = byte & 127;
    for (let shift = 7; byte > 127; shift += 7) token |= ((byte = this.bytes[this.at++]) & 127) << shift;
    return token;
  }
}

export function encodeFacts({ sites, ...rest }: FileFacts): Uint8Array {
  const writer = new Writer();
  writer.value(rest);
  writer.value(sites);
  const constants = Buffer.from(JSON.stringify([...writer.constants.keys()]));
  // Not a pooled Buffer, whose whole pool would be copied to another thread.
  const bytes = new Uint8Array(HEADER_BYTES + constants.length + writer.length);
  const header = new DataView(bytes.buffer);
  header.setUint32(4, constants.length);
  bytes.set(constants, HEADER_BYTES);
  bytes.set(writer.bytes.subarray(0, writer.length), HEADER_BYTES + constants.length);
  header.setUint32(0, crc32(bytes.subarray(4)));
  return bytes;
}

export function decodeFacts(data: Uint8Array): FileFacts {
  const bytes = Buffer.from(data.buffer, data.byteOffset, data.length);
  const isIntact = bytes.length >= HEADER_BYTES && bytes.readUint32BE(0) === crc32(bytes.subarray(4));
  if (!isIntact) throw new DamagedIndex('The index has unreadable facts.');
  const start = HEADER_BYTES + bytes.readUint32BE(4);
  const constants: unknown[] = JSON.parse(bytes.toString('utf8', HEADER_BYTES, start));
  const reader = new Reader(bytes, constants, start);
  const facts = reader.value() as FileFacts;
  // Sites are read once, to resolve their own file, while the rest serves other files for long. So they are not kept.
  return Object.defineProperty(facts, 'sites', { enumerable: true, get: () => new Reader(bytes, constants, reader.at).value() });
}
