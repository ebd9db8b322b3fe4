import type { Project } from '@crg/core';
import { ConfigCode, entriesOf, isGroup, itemsOf, textOf, type Piece } from './config-code.js';
import { asObject, asStrings, folderOf, joinPath, matchPattern, nearestFile, readJson } from './files.js';
import { DENO_CONFIGS, MANIFEST } from './packages.js';

const TOOLS = ['vite', 'vitest', 'webpack', 'rspack', 'craco', 'vue', 'svelte', 'nuxt', 'astro', 'babel', 'jest'];
const EXTENSIONS = ['js', 'ts', 'mjs', 'mts', 'cjs'];
const TOOL_CONFIGS = new Set([
  ...[...TOOLS.map((tool) => `${tool}.config`), 'webpack.common'].flatMap((name) =>
    EXTENSIONS.map((end) => `${name}.${end}`),
  ),
  'jest.config.json',
]);

export const isToolConfig = (path: string): boolean => TOOL_CONFIGS.has(path.slice(path.lastIndexOf('/') + 1));

/** A pattern as in a tsconfig's `paths`, and a target from the repository's root. */
type Alias = readonly [pattern: string, target: string];

/** A name stands for itself and for what lies under it. webpack's `name$` stands for itself alone. */
function byName(name: string, target: string): Alias[] {
  if (name.endsWith('$')) return [[name.slice(0, -1), target]];
  const [stem, folder] = [name, target].map((one) => one.replace(/\/\*?$/, ''));
  return [
    [stem, folder],
    [`${stem}/*`, joinPath(folder, '*')],
  ];
}

/** A user's expression is never run. Those that are a fixed text with at most one `(.*)` are understood. */
function byExpression(source: string, target: string): Alias[] {
  const [, fixed, rest] = /^\^?((?:[\w@~#/-]|\\\W)+)(\(\.[*+]\)\$?|\$|)$/.exec(source) ?? [];
  if (fixed === undefined) return [];
  const name = fixed.replace(/\\(.)/g, '$1');
  if (rest.length > 1) return [[`${name}*`, target.replace('$1', '*')]];
  return rest ? [[name, target]] : byName(name, target);
}

function aliasesInCode(path: string, project: Project): Alias[] {
  const text = project.read(path) ?? '';
  if (!/alias|moduleNameMapper/.test(text)) return [];
  const code = new ConfigCode(text);
  const read = (make: typeof byName, key: string | undefined, value: Piece[] = []): Alias[] => {
    const parts = code.pathParts(value);
    return key && parts.length > 0 ? make(key, joinPath(folderOf(path), ...parts)) : [];
  };
  const inObject = (make: typeof byName, [object]: Piece[]): Alias[] =>
    isGroup(object, '{') ? entriesOf(object).flatMap(([key, value]) => read(make, key, value)) : [];
  const inList = ([list]: Piece[]): Alias[] =>
    (isGroup(list, '[') ? itemsOf(list) : []).flatMap(([item]) => {
      const { find: [find] = [], replacement } = isGroup(item) ? Object.fromEntries(entriesOf(item)) : {};
      return read(String(find).startsWith('/') ? byExpression : byName, textOf(find), replacement);
    });
  const [rootDir = []] = code.valuesOf('rootDir');
  const root = joinPath(folderOf(path), ...code.pathParts(rootDir));
  const mapped = code
    .valuesOf('moduleNameMapper')
    .flatMap(([object]) =>
      (isGroup(object, '{') ? entriesOf(object) : []).flatMap(([key, value]) =>
        byMapper(key, code.pathParts(value).join('/'), root),
      ),
    );
  return [...code.valuesOf('alias').flatMap((value) => [...inObject(byName, value), ...inList(value)]), ...mapped];
}

/** What Jest maps to a stand-in is still the real module for the code that ships. */
const byMapper = (source: string, target: string, root: string): Alias[] =>
  /mock|stub/i.test(target) || !target ? [] : byExpression(source, joinPath(root, target.replace('<rootDir>', '.')));

function aliasesIn(folder: string, project: Project): Alias[] {
  const configs = [...TOOL_CONFIGS].map((name) => joinPath(folder, name)).filter(project.has);
  const jest = asObject(readJson(joinPath(folder, MANIFEST), project)?.jest);
  const mapped = Object.entries(asObject(jest.moduleNameMapper)).flatMap(([source, target]) =>
    byMapper(source, asStrings(target)[0] ?? '', joinPath(folder, ...asStrings(jest.rootDir))),
  );
  const imported = DENO_CONFIGS.flatMap((name) =>
    Object.entries(asObject(readJson(joinPath(folder, name), project)?.imports)),
  ).flatMap(([name, target]) =>
    /^\.\.?\//.test(String(target)) ? byName(name, joinPath(folder, String(target))) : [],
  );
  // Nuxt's aliases are in a generated config that is never committed. Since version 4 its sources lie in `app`.
  const isNuxt = configs.some((path) => /(^|\/)nuxt\.config/.test(path));
  const sources = isNuxt ? ['app', '', 'src'].map((name) => joinPath(folder, name)) : [];
  const ofNuxt = [
    ...sources.flatMap((source) => ['~', '@'].flatMap((name) => byName(name, source))),
    ...(isNuxt
      ? [...byName('~~', folder), ...byName('@@', folder), ...byName('#shared', joinPath(folder, 'shared'))]
      : []),
  ];
  return [...configs.flatMap((path) => aliasesInCode(path, project)), ...mapped, ...imported, ...ofNuxt];
}

/** Where the tools of the packages around a folder send a specifier, nearest first. */
export function aliasedPaths(specifier: string, folder: string, project: Project): string[] {
  const manifest = nearestFile(folder, [MANIFEST, ...DENO_CONFIGS], project);
  const home = folderOf(manifest ?? '');
  const patterns = project.cached(`aliases ${home}`, () => {
    const targets = new Map<string, string[]>();
    for (const [pattern, target] of aliasesIn(home, project))
      targets.set(pattern, [...(targets.get(pattern) ?? []), target]);
    return Object.fromEntries(targets);
  });
  const match = matchPattern(patterns, specifier);
  if (match) return asStrings(match.target).map((target) => joinPath(target.replace('*', () => match.star)));
  return home ? aliasedPaths(specifier, folderOf(home), project) : [];
}
