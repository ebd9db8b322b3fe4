import type { Project } from '@crg/core';
import { asObject, asStrings, folderOf, joinPath, nearestFile, readJson, type Json } from './files.js';
import { packageOf } from './packages.js';

/** The options that decide what an import means. Folders are from the repository's root. */
export interface CompilerOptions {
  baseUrl?: string;
  paths?: { patterns: Json; folder: string };
  outDir?: string;
  rootDir?: string;
}

function configNamed(name: string, from: string, project: Project): string | undefined {
  const inPackage = name.startsWith('.') ? undefined : packageOf(name, project);
  const path = inPackage ? joinPath(inPackage.folder, inPackage.subpath) : joinPath(from, name);
  return [path, `${path}.json`, joinPath(path, 'tsconfig.json')].find((candidate) => project.has(candidate));
}

function readOptions(path: string, project: Project, extending: readonly string[]): CompilerOptions {
  const config = (!extending.includes(path) && readJson(path, project)) || {};
  const folder = folderOf(path);
  const options: CompilerOptions = {};
  for (const name of asStrings(config.extends)) {
    const base = configNamed(name, folder, project);
    if (base) Object.assign(options, readOptions(base, project, [...extending, path]));
  }
  const own = asObject(config.compilerOptions);
  for (const key of ['baseUrl', 'outDir', 'rootDir'] as const) {
    const [value] = asStrings(own[key]);
    if (value !== undefined) options[key] = joinPath(folder, value);
  }
  if (own.paths) options.paths = { patterns: asObject(own.paths), folder };
  return options;
}

/**
 * The options of the nearest config, then those of the configs beside it that it refers to, such as
 * `tsconfig.app.json`.
 */
export function optionsFor(folder: string, project: Project): readonly CompilerOptions[] {
  const path = nearestFile(folder, ['tsconfig.json', 'jsconfig.json', 'tsconfig.base.json'], project);
  if (path === undefined) return [];
  return project.cached(`options ${path}`, () => {
    const referenced = [readJson(path, project)?.references ?? []]
      .flat()
      .flatMap((reference) => asStrings(asObject(reference).path));
    const siblings = referenced
      .flatMap((name) => configNamed(name, folderOf(path), project) ?? [])
      .filter((other) => folderOf(other) === folderOf(path));
    return [path, ...siblings].map((config) => readOptions(config, project, []));
  });
}
