import { crc32 } from 'node:zlib';
import type { Declaration, FileFacts, Site, SymbolFacts } from '@crg/core';
import { DamagedIndex } from './damage.js';
import { ByteReader, ByteWriter } from './facts-bytes.js';

/*
 * Facts as bytes: a checksum, the length of a JSON list of constants, that list, then values. Fields go by position, so that every
 * decoded declaration has one shape, which the resolver reads far sooner than many.
 */
const HEADER_BYTES = 8;

/** Makes the type checker ask for a field that is added later. */
type Complete<Facts> = { [Field in keyof Required<Facts>]: Facts[Field] };

function writeSymbol(writer: ByteWriter, symbol: SymbolFacts): void {
  writer.value(symbol.kind);
  writer.value(symbol.name);
  if (symbol.localName === symbol.name) writer.value(symbol.name);
  else writer.rare(symbol.localName);
  writer.value(symbol.parent);
  writer.value(symbol.parentName);
  writer.value(symbol.lineStart);
  writer.value(symbol.lineEnd);
  writer.rare(symbol.tokenHash);
  writer.rare(symbol.signatureHash);
  writer.value(symbol.isTest);
  writer.value(symbol.traits);
}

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

function writeDeclaration(writer: ByteWriter, declaration: Declaration): void {
  const {
    bases,
    interfaces,
    typeParameters,
    context,
    package: packageName,
    wildcards,
    reexports,
    wildcardNames,
  } = declaration;
  const hasMore =
    (bases ?? interfaces ?? typeParameters ?? context ?? packageName ?? wildcards ?? reexports ?? wildcardNames) !==
    undefined;
  writer.value(
    hasMore
      ? [bases, interfaces, typeParameters, context, packageName, wildcards, reexports, wildcardNames]
      : undefined,
  );
  writer.value(declaration.kind);
  writer.value(declaration.name);
  writer.value(declaration.parent);
  writer.value(declaration.symbol);
  writer.value(declaration.flags);
  writer.value(declaration.type);
  writer.value(declaration.value);
}

function readDeclaration(reader: ByteReader): Complete<Declaration> {
  const more = reader.value<never[] | undefined>();
  return {
    kind: reader.value(),
    name: reader.value(),
    parent: reader.value(),
    symbol: reader.value(),
    flags: reader.value(),
    type: reader.value(),
    value: reader.value(),
    bases: more?.[0],
    interfaces: more?.[1],
    typeParameters: more?.[2],
    context: more?.[3],
    package: more?.[4],
    wildcards: more?.[5],
    reexports: more?.[6],
    wildcardNames: more?.[7],
  };
}

const SITE_LENGTH: Site['length'] = 4;
const readSite = (reader: ByteReader): Site => [reader.value(), reader.value(), reader.value(), reader.value()];

const writer = new ByteWriter();

export function encodeFacts({ symbols, declarations, expressions, errorLines, sites }: FileFacts): Uint8Array {
  writer.clear();
  writer.value(symbols.length);
  for (const symbol of symbols) writeSymbol(writer, symbol);
  writer.value(declarations.length);
  for (const declaration of declarations) writeDeclaration(writer, declaration);
  writer.value(expressions);
  writer.value(errorLines);
  writer.value(sites.length);
  for (const site of sites) for (let at = 0; at < SITE_LENGTH; at++) writer.value(site[at]);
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

class DecodedFacts implements FileFacts {
  readonly symbols: FileFacts['symbols'];
  readonly declarations: FileFacts['declarations'];
  readonly expressions: FileFacts['expressions'];
  readonly errorLines: FileFacts['errorLines'];
  readonly #reader: ByteReader;
  readonly #sitesStart: number;

  constructor(reader: ByteReader) {
    this.symbols = reader.list(readSymbol);
    this.declarations = reader.list(readDeclaration);
    this.expressions = reader.value();
    this.errorLines = reader.value();
    this.#reader = reader;
    this.#sitesStart = reader.at;
  }

  /** Sites are read once, to resolve their own file, while the rest serves other files for long. So they are not kept. */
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
