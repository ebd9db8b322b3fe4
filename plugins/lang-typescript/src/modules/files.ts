import { posix } from 'node:path';
import type { Project } from '@crg/core';
import { parse } from 'jsonc-parser';

/** In the order in which the compiler tries them. */
const IMPLIED_EXTENSIONS = [
  '.ts',
  '.tsx',
  '.js',
  '.jsx',
  '.d.ts',
  '.mts',
  '.cts',
  '.mjs',
  '.cjs',
  '.vue',
  '.svelte',
  '.astro',
];
/** The sources that each kind of output is built from. */
const SOURCES_OF: Record<string, readonly string[] | undefined> = {
  '.js': ['.ts', '.tsx', '.js', '.jsx', '.d.ts'],
  '.jsx': ['.tsx', '.jsx'],
  '.mjs': ['.mts', '.mjs', '.d.mts'],
  '.cjs': ['.cts', '.cjs', '.d.cts'],
};

export const extensionOf = (path: string): string => posix.extname(path).toLowerCase();

/** A path from the repository's root, which is ''. */
export function joinPath(...parts: string[]): string {
  const plain = parts.filter(Boolean).join('/');
  // Resolving a monorepo's imports joins many paths, and few of them need normalising.
  if (!/(^|\/)\.{0,2}(\/|$)/.test(plain)) return plain;
  const path = posix.join('.', plain).replace(/\/$/, '');
  return path === '.' ? '' : path;
}

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

export type Json = { readonly [key: string]: unknown };
export const asObject = (value: unknown): Json => (typeof value === 'object' && value !== null ? (value as Json) : {});
export const asStrings = (value: unknown): string[] => [value].flat().filter((item) => typeof item === 'string');

/** By path. A review looks at several states of the repository, and most manifests are the same in all of them. */
const lastParsed = new Map<string, { text: string; json: Json }>();

/** Comments and trailing commas are allowed, and what can be read of a damaged file is used. */
export function readJson(path: string, project: Project): Json | undefined {
  return project.cached(`json ${path}`, () => {
    const text = project.read(path);
    if (text === undefined) return undefined;
    if (lastParsed.get(path)?.text !== text)
      lastParsed.set(path, { text, json: asObject(parse(text, [], { allowTrailingComma: true })) });
    return lastParsed.get(path)!.json;
  });
}

/** The path of the nearest file with one of these names, in this folder or above. */
export function nearestFile(folder: string, names: readonly string[], project: Project): string | undefined {
  return project.cached(`nearest ${names.join()} ${folder}`, () => {
    const found = names.map((name) => joinPath(folder, name)).find((path) => project.has(path));
    return found ?? (folder ? nearestFile(folderOf(folder), names, project) : undefined);
  });
}

/** The source file that a path means, with its extension left out or given as that of the output. */
export function findFile(path: string, project: Project): string | undefined {
  if (!project.hasFolder(folderOf(path))) return undefined;
  const candidates = candidatesFor(path);
  const inCapitals = (candidate: string): string => candidate.replace(/\.\w+$/, (ending) => ending.toUpperCase());
  return candidates.find(project.has) ?? candidates.map(inCapitals).find(project.has);
}

/** Like `findFile`, as a file system would that ignores letter case. */
export function findInAnyCase(path: string, project: Project): string | undefined {
  const candidates = [path, joinPath(path, 'index')].flatMap(candidatesFor);
  return candidates.map((candidate) => project.spellingOf?.(candidate)).find(Boolean);
}

function candidatesFor(path: string): string[] {
  const extension = posix.extname(path);
  const stem = path.slice(0, path.length - extension.length);
  const exact =
    SOURCES_OF[extension]?.map((source) => stem + source) ??
    (IMPLIED_EXTENSIONS.includes(extension.toLowerCase()) ? [path] : []);
  return [...exact, ...IMPLIED_EXTENSIONS.map((implied) => path + implied)];
}

/** The targets of the key that fits best in a map with `*` patterns, and what the `*` stands for. */
export function matchPattern(map: Json, specifier: string): { target: unknown; star: string } | undefined {
  if (Object.hasOwn(map, specifier)) return { target: map[specifier], star: '' };
  const [best] = Object.keys(map)
    .map((key) => ({ key, ends: key.split('*') }))
    .filter(
      ({ key, ends }) =>
        ends.length === 2 &&
        specifier.length >= key.length - 1 &&
        specifier.startsWith(ends[0]) &&
        specifier.endsWith(ends[1]),
    )
    .sort((a, b) => b.ends[0].length - a.ends[0].length || b.key.length - a.key.length);
  return (
    best && {
      target: map[best.key],
      star: specifier.slice(best.ends[0].length, specifier.length - best.ends[1].length),
    }
  );
}
