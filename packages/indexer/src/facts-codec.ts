import { crc32 } from 'node:zlib';
import type { Declaration, FileFacts, Site, SymbolFacts, Transcript } from '@crg/core';
import { DamagedIndex } from './damage.js';
import { ByteReader, ByteWriter } from './facts-bytes.js';

/*
 * Facts as bytes: a checksum, the length of a JSON list of constants, that list, then values. Fields go by position, so
 * that every
 * decoded declaration has one shape, which the resolver reads far sooner than many.
 */
const HEADER_BYTES = 8;

/** Makes the type checker ask for a field that is added later. */
type Complete<Facts> = { [Field in keyof Required<Facts>]: Facts[Field] };

/** What a writer returns: a receipt for each field, which does the same for writing. */
type Written<Facts> = Record<keyof Facts, void>;

const writeSymbol = (writer: ByteWriter, symbol: SymbolFacts): Written<SymbolFacts> => ({
  kind: writer.value(symbol.kind),
  name: writer.value(symbol.name),
  localName: symbol.localName === symbol.name ? writer.value(symbol.name) : writer.rare(symbol.localName),
  parent: writer.value(symbol.parent),
  parentName: writer.value(symbol.parentName),
  lineStart: writer.value(symbol.lineStart),
  lineEnd: writer.value(symbol.lineEnd),
  tokenHash: writer.rare(symbol.tokenHash),
  signatureHash: writer.rare(symbol.signatureHash),
  isTest: writer.value(symbol.isTest),
  traits: writer.value(symbol.traits),
});

const readSymbol = (reader: ByteReader): Complete<SymbolFacts> => ({
  kind: reader.value(),
  name: reader.value(),
  localName: reader.value(),
  parent: reader.value(),
  parentName: reader.value(),
  lineStart: reader.value(),
  lineEnd: reader.value(),
  tokenHash: reader.value(),
  signatureHash: reader.value(),
  isTest: reader.value(),
  traits: reader.value(),
});

/** The fields that most declarations lack. They are stored as a group. */
type RareField = Exclude<keyof Declaration, 'kind' | 'name' | 'parent' | 'symbol' | 'flags' | 'type' | 'value'>;

const writeRareFields = (writer: ByteWriter, declaration: Declaration): Written<Pick<Declaration, RareField>> => ({
  bases: writer.value(declaration.bases),
  interfaces: writer.value(declaration.interfaces),
  typeParameters: writer.value(declaration.typeParameters),
  context: writer.value(declaration.context),
  package: writer.value(declaration.package),
  wildcards: writer.value(declaration.wildcards),
  reexports: writer.value(declaration.reexports),
  wildcardNames: writer.value(declaration.wildcardNames),
});

function writeDeclaration(writer: ByteWriter, declaration: Declaration): Written<Omit<Declaration, RareField>> {
  const written = {
    kind: writer.value(declaration.kind),
    name: writer.value(declaration.name),
    parent: writer.value(declaration.parent),
    symbol: writer.value(declaration.symbol),
    flags: writer.value(declaration.flags),
    type: writer.value(declaration.type),
    value: writer.value(declaration.value),
  };
  writer.group(declaration, writeRareFields);
  return written;
}

function readDeclaration(reader: ByteReader): Complete<Declaration> {
  let rare: ByteReader | undefined;
  return {
    kind: reader.value(),
    name: reader.value(),
    parent: reader.value(),
    symbol: reader.value(),
    flags: reader.value(),
    type: reader.value(),
    value: reader.value(),
    bases: (rare = reader.group())?.value(),
    interfaces: rare?.value(),
    typeParameters: rare?.value(),
    context: rare?.value(),
    package: rare?.value(),
    wildcards: rare?.value(),
    reexports: rare?.value(),
    wildcardNames: rare?.value(),
  };
}

const SITE_LENGTH: Site['length'] = 4;

function writeSite(writer: ByteWriter, site: Site): void {
  for (let at = 0; at < SITE_LENGTH; at++) writer.value(site[at]);
}

const readSite = (reader: ByteReader): Site => [reader.value(), reader.value(), reader.value(), reader.value()];

/** Sites come last, so that they can be read apart. */
const writeFacts = (writer: ByteWriter, facts: FileFacts): Written<FileFacts> => ({
  symbols: writer.list(facts.symbols, writeSymbol),
  declarations: writer.list(facts.declarations, writeDeclaration),
  expressions: writer.value(facts.expressions),
  errorLines: writer.value(facts.errorLines),
  transcript: facts.transcript ? writer.rare(JSON.stringify(facts.transcript)) : writer.value(undefined),
  sites: writer.list(facts.sites, writeSite),
});

const writer = new ByteWriter();

export function encodeFacts(facts: FileFacts): Uint8Array {
  writer.clear();
  writeFacts(writer, facts);
  const constants = Buffer.from(JSON.stringify(writer.constants));
  // Not a pooled Buffer, whose whole pool would be copied to another thread.
  const bytes = new Uint8Array(HEADER_BYTES + constants.length + writer.length);
  const header = new DataView(bytes.buffer);
  header.setUint32(4, constants.length);
  bytes.set(constants, HEADER_BYTES);
  bytes.set(writer.bytes.subarray(0, writer.length), HEADER_BYTES + constants.length);
  header.setUint32(0, crc32(bytes.subarray(4)));
  return bytes;
}

class DecodedFacts implements Complete<FileFacts> {
  readonly symbols: FileFacts['symbols'];
  readonly declarations: FileFacts['declarations'];
  readonly expressions: FileFacts['expressions'];
  readonly errorLines: FileFacts['errorLines'];
  #transcript: FileFacts['transcript'] | string;
  readonly #reader: ByteReader;
  readonly #sitesStart: number;

  constructor(reader: ByteReader) {
    this.symbols = reader.list(readSymbol);
    this.declarations = reader.list(readDeclaration);
    this.expressions = reader.value();
    this.errorLines = reader.value();
    this.#transcript = reader.value();
    this.#reader = reader;
    this.#sitesStart = reader.at;
  }

  get transcript(): FileFacts['transcript'] {
    if (typeof this.#transcript === 'string') this.#transcript = JSON.parse(this.#transcript) as Transcript;
    return this.#transcript;
  }

  /**
   * Sites are read once, to resolve their own file, while the rest serves other files for long. So they are not kept.
   */
  get sites(): FileFacts['sites'] {
    this.#reader.at = this.#sitesStart;
    return this.#reader.list(readSite);
  }
}

export function decodeFacts(data: Uint8Array): FileFacts {
  const bytes = Buffer.from(data.buffer, data.byteOffset, data.length);
  const isIntact = bytes.length >= HEADER_BYTES && bytes.readUint32BE(0) === crc32(bytes.subarray(4));
  if (!isIntact) throw new DamagedIndex('The index has unreadable facts.');
  const start = HEADER_BYTES + bytes.readUint32BE(4);
  return new DecodedFacts(new ByteReader(bytes, JSON.parse(bytes.toString('utf8', HEADER_BYTES, start)), start));
}
