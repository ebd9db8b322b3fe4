import type { XmlElement } from '@rgrove/parse-xml';

/** Parsed JSON, TOML or YAML, of which nothing is taken for granted. */
export type Table = { readonly [key: string]: unknown };

export const tableIn = (value: unknown, ...keys: string[]): Table =>
  keys.reduce<Table>(
    (table, key) => tableIn(table[key]),
    typeof value === 'object' && value !== null ? (value as Table) : {},
  );

export const entriesIn = (value: unknown, ...keys: string[]): [string, unknown][] =>
  Object.entries(tableIn(value, ...keys));
export const keysIn = (value: unknown, ...keys: string[]): string[] => Object.keys(tableIn(value, ...keys));
export const valuesIn = (value: unknown, ...keys: string[]): unknown[] => Object.values(tableIn(value, ...keys));
export const textsIn = (value: unknown, ...keys: string[]): string[] =>
  valuesIn(value, ...keys).filter((one) => typeof one === 'string');

/** A version that is a text, or a table with the version or the source. */
export function versionIn(spec: unknown): string {
  if (typeof spec !== 'object' || spec === null) return String(spec);
  const { version, git, url, path, rev, tag, branch } = spec as Table;
  return (
    [version, git, url, path, rev, tag, branch].filter((part) => typeof part === 'string').join(' ') ||
    JSON.stringify(spec)
  );
}

/** Comments and trailing commas are allowed. */
export async function parseJson(text: string): Promise<Table> {
  const { parse, printParseErrorCode } = await import('jsonc-parser');
  const errors: Parameters<typeof parse>[1] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length === 0) return tableIn(value);
  throw new Error(
    `${printParseErrorCode(errors[0].error)} at line ${text.slice(0, errors[0].offset).split('\n').length}`,
  );
}

export const parseToml = async (text: string): Promise<Table> => (await import('smol-toml')).parse(text);

/** Every value stays a text, so that version 1.10 is not 1.1. */
export async function parseYaml(text: string): Promise<Table[]> {
  const { loadAll, FAILSAFE_SCHEMA } = await import('js-yaml');
  return loadAll(text, null, { schema: FAILSAFE_SCHEMA }).map((document) => tableIn(document));
}

/** A parser, since a manifest may need others to be read. */
export async function xmlParser(): Promise<(text: string) => XmlElement> {
  const { parseXml } = await import('./xml.js');
  return (text) => parseXml(text.trimStart(), { ignoreUndefinedEntities: true }).root!;
}

/** The elements at the end of a path of names. `*` is any. */
export const elementsIn = (root: XmlElement, ...names: string[]): XmlElement[] =>
  names.reduce(
    (parents, name) =>
      parents.flatMap(({ children }) =>
        children.filter((child): child is XmlElement => 'children' in child && [child.name, '*'].includes(name)),
      ),
    [root],
  );

export const textAt = (root: XmlElement, ...names: string[]): string | undefined =>
  elementsIn(root, ...names)[0]?.text.trim();
