import { isBuiltin } from 'node:module';
import type { ModuleTarget, Project } from '@crg/core';
import { aliasedPaths } from './aliases.js';
import {
  asStrings,
  extensionOf,
  findFile,
  findInAnyCase,
  folderOf,
  joinPath,
  matchPattern,
  nearestFile,
  readJson,
} from './files.js';
import { exportedAs, MANIFEST, packageOf, targetsIn } from './packages.js';
import { optionsFor, pathIn } from './tsconfig.js';

const BUILD_FOLDER = /^(?:dist|build|lib|out|esm|cjs|types)(?:\/(?:esm|cjs|es|es\d+|types|dts|src|lib))?\//;
/** React Native's bundler tries these without being told. */
const PLATFORMS = ['.native', '.ios', '.android', '.web'];
const ASSET =
  /^\.(?:json|css|scss|sass|less|svg|png|jpe?g|gif|webp|ico|wasm|node|html|md|mdx|txt|ya?ml|graphql|gql|astro)$/;

/** A manifest's entry often names build output, which stands for the source that it is built from. */
export function findEntry(folder: string, entries: readonly string[], project: Project): string | undefined {
  const sources = entries.flatMap((entry) => {
    const path = joinPath(folder, entry).replace(/\.d\.[cm]?ts$|\.[cm]?js$/, '');
    const configured = optionsFor(folder, project).flatMap(({ outDir, rootDir }) =>
      outDir && `${path}/`.startsWith(`${outDir}/`)
        ? (rootDir === undefined ? [joinPath(folder, 'src'), folder] : [rootDir]).map((root) =>
            joinPath(root, path.slice(outDir.length)),
          )
        : [],
    );
    const inPackage = `${path.slice(folder ? folder.length + 1 : 0)}/`;
    return BUILD_FOLDER.test(inPackage)
      ? [...configured, joinPath(folder, 'src', inPackage.replace(BUILD_FOLDER, ''))]
      : configured;
  });
  const [declarations, code] = [true, false].map((wanted) =>
    entries.filter((entry) => /\.d\.[cm]?ts$/.test(entry) === wanted).map((entry) => joinPath(folder, entry)),
  );
  for (const path of [...sources, ...code, ...declarations]) {
    const file = findFile(path, project) ?? findFile(joinPath(path, 'index'), project);
    if (file) return file;
  }
  return undefined;
}

export function findInFolder(folder: string, project: Project): string | undefined {
  if (!project.hasFolder(folder)) return undefined;
  const { source, module, main, types } = readJson(joinPath(folder, MANIFEST), project) ?? {};
  return (
    findEntry(folder, asStrings([source, module, main, types]), project) ?? findFile(joinPath(folder, 'index'), project)
  );
}

const findPath = (path: string, project: Project): string | undefined =>
  findFile(path, project) ?? findInFolder(path, project);

/** With each of `moduleSuffixes` in its turn. */
function findWithSuffixes(path: string, suffixes: readonly string[], project: Project): string | undefined {
  for (const suffix of suffixes) {
    const file = suffix
      ? (findFile(
          path.replace(/(\.[cm]?jsx?)?$/, (ending) => suffix + ending),
          project,
        ) ?? findFile(joinPath(path, `index${suffix}`), project))
      : findPath(path, project);
    if (file) return file;
  }
  return undefined;
}

/** The first of these paths that code in a folder would find. */
function findFirst(paths: readonly string[], folder: string, project: Project): string | undefined {
  const suffixes = optionsFor(folder, project).find(({ moduleSuffixes }) => moduleSuffixes)?.moduleSuffixes ?? [''];
  for (const path of paths) {
    const file = findWithSuffixes(path, suffixes, project);
    if (file) return file;
  }
  return undefined;
}

/** What an import that finds nothing as it is written would find on some platform. */
const findOnPlatform = (path: string, project: Project): string | undefined =>
  findWithSuffixes(path, PLATFORMS, project) ?? findInAnyCase(path, project);

/** A path, and then its namesakes under the other `rootDirs`. */
function underRoots(path: string, folder: string, project: Project): string[] {
  const roots = optionsFor(folder, project).find(({ rootDirs }) => rootDirs)?.rootDirs ?? [];
  const [own] = roots.filter((root) => !root || path.startsWith(`${root}/`)).sort((a, b) => b.length - a.length);
  return own === undefined ? [path] : [path, ...roots.map((root) => joinPath(root, path.slice(own.length)))];
}

/** React Router and SvelteKit write these outside the source folders, and nobody commits them. */
const ROUTE_TYPES = /\/(\+types(\/|$)|\$types(\.js)?$)/;

function findInPackage(specifier: string, from: string, project: Project): string | undefined {
  const { folder, subpath } = packageOf(specifier, from, project) ?? {};
  if (folder === undefined || !subpath) return undefined;
  const exported = exportedAs(subpath, folder, project);
  if (exported) return findEntry(folder, exported, project);
  const found = subpath === '.' ? findInFolder(folder, project) : findEntry(folder, [subpath], project);
  return found ?? findPath(joinPath(folder, 'src', subpath), project);
}

/** Where `paths` and `baseUrl` send a specifier. `isMapped` if a pattern means it in particular. */
function mappedPaths(specifier: string, folder: string, project: Project): { paths: string[]; isMapped: boolean } {
  const found: string[] = [];
  let isMapped = false;
  for (const { paths, baseUrl, configDir } of optionsFor(folder, project)) {
    const match = paths && matchPattern(paths.patterns, specifier);
    for (const target of match ? asStrings(match.target) : []) {
      const written = target.replace('*', () => match!.star);
      found.push(pathIn(baseUrl ?? paths!.folder, written, configDir));
    }
    isMapped ||= match !== undefined && match.star !== specifier;
    if (baseUrl !== undefined) found.push(joinPath(baseUrl, specifier));
  }
  return { paths: found, isMapped };
}

/** A target of `imports` is a path, or the name of a package. */
function findInImports(specifier: string, folder: string, project: Project): string | undefined {
  const manifest = nearestFile(folder, [MANIFEST], project);
  if (manifest === undefined) return undefined;
  const targets = targetsIn(readJson(manifest, project)?.imports, specifier);
  const [paths, names] = [true, false].map((isPath) => targets.filter((target) => target.startsWith('.') === isPath));
  return (
    findEntry(folderOf(manifest), paths, project) ??
    names.map((name) => findInPackage(name, folder, project)).find(Boolean)
  );
}

/** SvelteKit's alias is in a generated config that is never committed. */
function inSvelteLib(specifier: string, folder: string, project: Project): string[] {
  if (!/^\$lib(\/|$)/.test(specifier)) return [];
  return [
    joinPath(folderOf(nearestFile(folder, [MANIFEST], project) ?? ''), 'src/lib', specifier.slice('$lib'.length)),
  ];
}

/** Rails' import maps and Webpacker find a module by its path under `app/javascript`. */
function inRailsScripts(specifier: string, folder: string): string[] {
  const [root] = /^(.*\/)?app\/javascript(?=\/|$)/.exec(folder) ?? [];
  return root === undefined ? [] : [joinPath(root, specifier)];
}

function resolveBare(specifier: string, folder: string, project: Project): ModuleTarget | undefined {
  const { paths, isMapped } = mappedPaths(specifier, folder, project);
  let file = findFirst(paths, folder, project);
  if (!file && isBuiltin(specifier)) return undefined;
  file ??= (specifier.startsWith('#') ? findInImports : findInPackage)(specifier, folder, project);
  if (file) return { file };
  const aliased = [...aliasedPaths(specifier, folder, project), ...inSvelteLib(specifier, folder, project)];
  file = findFirst([...aliased, ...inRailsScripts(specifier, folder)], folder, project);
  for (const path of [...(isMapped ? paths : []), ...aliased]) file ??= findOnPlatform(path, project);
  if (file) return { file };
  return isMapped && !/^(#|\$lib)/.test(specifier) ? { missing: true } : undefined;
}

export function resolveModule(written: string, from: string, project: Project): ModuleTarget | undefined {
  if (written === '') return { file: from };
  const specifier = written.replace(/\?.*/, '');
  const folder = folderOf(from);
  const isAsset = ASSET.test(extensionOf(specifier));
  if (!/^\.\.?(\/|$)/.test(specifier))
    return project.cached(`bare ${folder}\0${specifier}`, () =>
      isAsset ? undefined : resolveBare(specifier, folder, project),
    );
  const path = joinPath(folder, specifier);
  const isFolder = /(^|\/)\.{0,2}$/.test(specifier);
  const file = project.cached(`path ${isFolder} ${folder}\0${path}`, () => {
    if (isFolder) return findInFolder(path, project);
    const found = findFirst(underRoots(path, folder, project), folder, project);
    return found ?? (isAsset ? undefined : findOnPlatform(path, project));
  });
  if (file !== undefined) return { file };
  return isAsset || ROUTE_TYPES.test(specifier) ? undefined : { missing: true };
}

/** Where an import may find a file that is not code. Node.js lets the extension of a JSON file be left out. */
export function locate(written: string, from: string, project: Project): string[] {
  const specifier = written.replace(/\?.*|^.*!/g, '');
  const folder = folderOf(from);
  if (/^\.\.?\//.test(specifier)) return [joinPath(folder, specifier), `${joinPath(folder, specifier)}.json`];
  if (!extensionOf(specifier)) return [];
  const { folder: home, subpath } = packageOf(specifier, folder, project) ?? {};
  return [
    ...mappedPaths(specifier, folder, project).paths,
    ...aliasedPaths(specifier, folder, project),
    ...inSvelteLib(specifier, folder, project),
    ...(home !== undefined && subpath ? [joinPath(home, subpath)] : []),
  ];
}
