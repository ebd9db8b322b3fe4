import type { Project } from '@crg/core';
import { asObject, asStrings, folderOf, joinPath, nearestFile, readJson, type Json } from './files.js';
import { exportedAs, packageOf } from './packages.js';

/** The options that decide what an import means. Folders are from the repository's root. */
export interface CompilerOptions {
  baseUrl?: string;
  paths?: { patterns: Json; folder: string };
  outDir?: string;
  rootDir?: string;
  rootDirs?: string[];
  moduleSuffixes?: string[];
  /** The folder of the config that extends all the others. */
  configDir: string;
}

const CONFIG_DIR = '${configDir}';

/** A path as a config in `folder` writes it. */
export const pathIn = (folder: string, written: string, configDir: string): string =>
  written.startsWith(CONFIG_DIR) ? joinPath(configDir, written.slice(CONFIG_DIR.length)) : joinPath(folder, written);

function configNamed(name: string, from: string, project: Project): string | undefined {
  const inPackage = name.startsWith('.') ? undefined : packageOf(name, from, project);
  const path = inPackage ? joinPath(inPackage.folder, inPackage.subpath) : joinPath(from, name);
  const exported = (inPackage && exportedAs(inPackage.subpath, inPackage.folder, project)) ?? [];
  return [
    ...exported.map((one) => joinPath(inPackage!.folder, one)),
    path,
    `${path}.json`,
    joinPath(path, 'tsconfig.json'),
  ].find((candidate) => project.has(candidate));
}

function readOptions(path: string, project: Project, extending: readonly string[]): CompilerOptions {
  const config = (!extending.includes(path) && readJson(path, project)) || {};
  const folder = folderOf(path);
  const configDir = folderOf(extending[0] ?? path);
  const options: CompilerOptions = { configDir };
  for (const name of asStrings(config.extends)) {
    const base = configNamed(name, folder, project);
    if (base) Object.assign(options, readOptions(base, project, [...extending, path]));
  }
  const own = asObject(config.compilerOptions);
  for (const key of ['baseUrl', 'outDir', 'rootDir'] as const) {
    const [value] = asStrings(own[key]);
    if (value !== undefined) options[key] = pathIn(folder, value, configDir);
  }
  if (own.rootDirs) options.rootDirs = asStrings(own.rootDirs).map((root) => pathIn(folder, root, configDir));
  if (own.moduleSuffixes) options.moduleSuffixes = asStrings(own.moduleSuffixes);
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
