import { isBuiltin } from 'node:module';
import type { ModuleTarget, Project } from '@crg/core';
import {
  asObject,
  asStrings,
  extensionOf,
  findFile,
  folderOf,
  joinPath,
  matchPattern,
  nearestFile,
  readJson,
} from './files.js';
import { MANIFEST, packageOf } from './packages.js';
import { optionsFor } from './tsconfig.js';

const BUILD_FOLDER = /^(?:dist|build|lib|out|esm|cjs|types)(?:\/(?:esm|cjs|es|es\d+|types|dts|src|lib))?\//;
const ASSET =
  /^\.(?:json|css|scss|sass|less|svg|png|jpe?g|gif|webp|ico|wasm|node|html|md|mdx|txt|ya?ml|graphql|gql|astro)$/;

/** Every path that a target of `exports` or `imports` gives under some condition. */
function pathsOf(target: unknown): string[] {
  return typeof target === 'string' ? [target] : Object.values(asObject(target)).flatMap(pathsOf);
}

/** A manifest's entry often names build output, which stands for the source that it is built from. */
function findEntry(folder: string, entries: readonly string[], project: Project): string | undefined {
  const sources = entries.flatMap((entry) => {
    const path = joinPath(folder, entry).replace(/\.d\.[cm]?ts$|\.[cm]?js$/, '');
    const configured = optionsFor(folder, project).flatMap(({ outDir, rootDir }) =>
      outDir && path.startsWith(`${outDir}/`)
        ? (rootDir === undefined ? [joinPath(folder, 'src'), folder] : [rootDir]).map((root) =>
            joinPath(root, path.slice(outDir.length)),
          )
        : [],
    );
    const inPackage = path.slice(folder ? folder.length + 1 : 0);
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

function findInMap(map: unknown, specifier: string, folder: string, project: Project): string | undefined {
  const match = matchPattern(asObject(map), specifier);
  return (
    match &&
    findEntry(
      folder,
      pathsOf(match.target).map((path) => path.replaceAll('*', () => match.star)),
      project,
    )
  );
}

function findInFolder(folder: string, project: Project): string | undefined {
  if (!project.hasFolder(folder)) return undefined;
  const { source, module, main, types } = readJson(joinPath(folder, MANIFEST), project) ?? {};
  return (
    findEntry(folder, asStrings([source, module, main, types]), project) ?? findFile(joinPath(folder, 'index'), project)
  );
}

const findPath = (path: string, project: Project): string | undefined =>
  findFile(path, project) ?? findInFolder(path, project);

function findInPackage(specifier: string, project: Project): string | undefined {
  const { folder, subpath } = packageOf(specifier, project) ?? {};
  if (folder === undefined || !subpath) return undefined;
  const { exports } = readJson(joinPath(folder, MANIFEST), project) ?? {};
  if (exports)
    return findInMap(
      Object.keys(asObject(exports))[0]?.startsWith('.') ? exports : { '.': exports },
      subpath,
      folder,
      project,
    );
  const found = subpath === '.' ? findInFolder(folder, project) : findEntry(folder, [subpath], project);
  return found ?? findPath(joinPath(folder, 'src', subpath), project);
}

/** Where `paths` and `baseUrl` send a specifier. `isMapped` if a pattern means it in particular. */
function mappedPaths(specifier: string, folder: string, project: Project): { paths: string[]; isMapped: boolean } {
  const found: string[] = [];
  let isMapped = false;
  for (const { paths, baseUrl } of optionsFor(folder, project)) {
    const match = paths && matchPattern(paths.patterns, specifier);
    for (const target of match ? asStrings(match.target) : []) {
      found.push(
        joinPath(
          baseUrl ?? paths!.folder,
          target.replace('*', () => match!.star),
        ),
      );
    }
    isMapped ||= match !== undefined && match.star !== specifier;
    if (baseUrl !== undefined) found.push(joinPath(baseUrl, specifier));
  }
  return { paths: found, isMapped };
}

function resolveBare(specifier: string, folder: string, project: Project): ModuleTarget | undefined {
  const found = (file: string | undefined): ModuleTarget | undefined => (file === undefined ? undefined : { file });
  const { paths, isMapped } = mappedPaths(specifier, folder, project);
  for (const path of paths) {
    const file = findPath(path, project);
    if (file) return { file };
  }
  if (isBuiltin(specifier)) return undefined;
  const manifest = nearestFile(folder, [MANIFEST], project);
  const home = folderOf(manifest ?? '');
  if (specifier.startsWith('#'))
    return manifest === undefined
      ? undefined
      : found(findInMap(readJson(manifest, project)?.imports, specifier, home, project));
  // SvelteKit's alias is in a generated config that is never committed.
  if (/^\$lib(\/|$)/.test(specifier))
    return found(findPath(joinPath(home, 'src/lib', specifier.slice('$lib'.length)), project));
  return found(findInPackage(specifier, project)) ?? (isMapped ? { missing: true } : undefined);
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
  const file = project.cached(`path ${isFolder} ${path}`, () =>
    isFolder ? findInFolder(path, project) : findPath(path, project),
  );
  return file === undefined ? (isAsset ? undefined : { missing: true }) : { file };
}

/** Where an import may find a file that is not code. Node.js lets the extension of a JSON file be left out. */
export function locate(written: string, from: string, project: Project): string[] {
  const specifier = written.replace(/\?.*|^.*!/g, '');
  const folder = folderOf(from);
  if (/^\.\.?\//.test(specifier)) return [joinPath(folder, specifier), `${joinPath(folder, specifier)}.json`];
  if (!extensionOf(specifier)) return [];
  const { folder: home, subpath } = packageOf(specifier, project) ?? {};
  return [
    ...mappedPaths(specifier, folder, project).paths,
    ...(home !== undefined && subpath ? [joinPath(home, subpath)] : []),
  ];
}
