import { isDeepStrictEqual } from 'node:util';
import { isRecord } from '@crg/review';
import {
  applyEdits,
  createScanner,
  findNodeAtLocation,
  modify,
  type ParseError,
  parse,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import * as toml from 'smol-toml';

type Table = Record<string, unknown>;

/** Sets these fields of the server `name` under `key`, or removes the server. Throws if the text does not allow it. */
export type Editor = (text: string, key: string, name: string, fields: Table | undefined) => string;

const lineEndOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');

function serverIn(config: unknown, key: string, name: string): Table | undefined {
  if (!isRecord(config)) throw new Error('it does not hold an object');
  const servers = config[key] ?? {};
  if (!isRecord(servers) || !isRecord(servers[name] ?? {})) throw new Error(`"${key}" is not a table of servers`);
  return servers[name] as Table | undefined;
}

/** jsonc-parser's own removal takes the comments around a property with it. */
function withoutProperty(text: string, location: string[]): string {
  const property = findNodeAtLocation(parseTree(text, [], { allowTrailingComma: true })!, location)!.parent!;
  const commaAfter = ({ offset, length }: typeof property): number[] => {
    const scanner = createScanner(text, true);
    scanner.setPosition(offset + length);
    scanner.scan();
    return text[scanner.getTokenOffset()] === ',' ? [scanner.getTokenOffset()] : [];
  };
  const siblings = property.parent!.children!;
  const previous = siblings[siblings.indexOf(property) - 1];
  const [comma] = [...commaAfter(property), ...(previous ? commaAfter(previous) : [])];
  const before = text.slice(0, property.offset);
  const start = /^\s*,?[ \t]*\r?\n/.test(text.slice(property.offset + property.length))
    ? before.replace(/\r?\n[ \t]*$/, '').length
    : property.offset;
  const edits = [{ offset: start, length: property.offset + property.length - start, content: '' }];
  return applyEdits(text, comma === undefined ? edits : [...edits, { offset: comma, length: 1, content: '' }]);
}

export const editJson: Editor = (text, key, name, fields) => {
  const errors: ParseError[] = [];
  const config: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length > 0)
    throw new Error(
      `${printParseErrorCode(errors[0].error)} on line ${text.slice(0, errors[0].offset).split('\n').length}`,
    );
  const current = serverIn(config === undefined ? {} : config, key, name);
  if (!fields) return current ? withoutProperty(text, [key, name]) : text;
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const eol = lineEndOf(text);
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length, eol };
  // A new property goes first, so that no comment after the last one changes its owner.
  const set = (edited: string, location: string[], value: unknown): string =>
    applyEdits(edited, modify(edited, location, value, { formattingOptions, getInsertionIndex: () => 0 }));
  if (config === undefined) return `${text.trimEnd()}${text.trim() && eol}${set('{}', [key, name], fields)}${eol}`;
  if (!current) return set(text, [key, name], fields);
  const changed = Object.entries(fields).filter(([field, value]) => !isDeepStrictEqual(current[field], value));
  return changed.reduce((edited, [field, value]) => set(edited, [key, name, field], value), text);
};

const asData = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));

function withoutTables(text: string, key: string, name: string): string {
  const ownHeader = new RegExp(String.raw`^\s*\[\s*["']?${key}["']?\s*\.\s*["']?${name}["']?\s*[.\]]`);
  let isOwn = false;
  const kept = text.split(/(?<=\n)/).filter((line) => {
    if (/^\s*\[[^=,]*\]\s*(#.*)?\s*$/.test(line)) isOwn = ownHeader.test(line);
    return !isOwn || /^\s*(#|$)/.test(line);
  });
  return isOwn ? kept.join('').replace(/(\r?\n)\s*$/, '$1') : kept.join('');
}

/**
 * TOML libraries drop comments, so lines are edited, and the result is parsed again to prove that nothing else changed.
 */
export const editToml: Editor = (text, key, name, fields) => {
  const config = toml.parse(text);
  const current = serverIn(config, key, name);
  const wanted = fields && { ...current, ...fields };
  if (isDeepStrictEqual(asData(current), asData(wanted))) return text;
  const rest = withoutTables(text, key, name);
  const eol = lineEndOf(text);
  const table =
    wanted &&
    toml
      .stringify({ [key]: { [name]: wanted } })
      .trimEnd()
      .replaceAll('\n', eol);
  const edited = table ? `${rest.trimEnd()}${rest.trim() && eol + eol}${table}${eol}` : rest;
  const withServer = (whole: Table, server: unknown): unknown =>
    asData({ ...whole, [key]: { ...(whole[key] as Table), [name]: server } });
  const reread = toml.parse(edited);
  if (!isDeepStrictEqual(withServer(reread, serverIn(reread, key, name)), withServer(config, wanted))) {
    throw new Error(`"${name}" is not written as a [${key}.${name}] table`);
  }
  return edited;
};
