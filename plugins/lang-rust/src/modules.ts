import { posix } from 'node:path';
import { ancestorsOf, isLibraryPath, libraryPath, nearestFolderWith, type ModuleTarget, type Project } from '@crg/core';
import { parse } from 'smol-toml';

/** What the parser asks for. A specifier is one of these words, then its argument after a space. */
export type Request = 'self' | 'super' | 'crate' | 'binary' | 'child' | 'file' | 'extern';

export const MANIFEST = 'Cargo.toml';
const STANDARD: ModuleTarget = { file: libraryPath('rust', 'std.rs') };
/** Crates whose `Result` is the standard one with another error. */
const RESULT_CRATES = ['anyhow', 'eyre', 'color_eyre', 'miette'];
const SINGLE_FILE_TARGET = /(^|\/)((tests|examples|benches|src\/bin)\/[^/]+|build)\.rs$/;

type Dependencies = Record<string, { package?: unknown; path?: unknown } | undefined>;

interface Manifest {
  dependencies?: Dependencies;
  'dev-dependencies'?: Dependencies;
  workspace?: { dependencies?: Dependencies };
  package?: { name?: unknown; autotests?: unknown };
  lib?: { name?: unknown; path?: unknown };
  bin?: { path?: unknown }[];
  test?: { path?: unknown }[];
  example?: { path?: unknown }[];
  bench?: { path?: unknown }[];
}

interface Crate {
  name: string;
  library: string;
  /** The roots that the manifest lists by path. */
  others: string[];
  /** Whether each file in `tests` is a crate of its own. */
  findsTests: boolean;
  /** The real names of the repository's crates that it renames. Without a path, that is another version of one. */
  renamed: Map<string, string>;
}

const crateName = (name: unknown): string => String(name).replaceAll('-', '_');

function crateIn(folder: string, project: Project): Crate {
  return project.cached(`rust crate ${folder}`, () => {
    let manifest: Manifest = {};
    try {
      manifest = parse(project.read(posix.join(folder, MANIFEST)) ?? '');
    } catch {
      // A manifest that is being edited leaves the default layout in force.
    }
    const listed = [manifest.bin, manifest.test, manifest.example, manifest.bench].flatMap((targets) =>
      Array.isArray(targets) ? targets : [],
    );
    const dependencies = Object.entries({
      ...manifest.workspace?.dependencies,
      ...manifest['dev-dependencies'],
      ...manifest.dependencies,
    });
    return {
      name: crateName(manifest.lib?.name ?? manifest.package?.name ?? ''),
      renamed: new Map(
        dependencies.flatMap(([name, entry]) =>
          entry?.package && entry.path ? [[crateName(name), crateName(entry.package)]] : [],
        ),
      ),
      findsTests: manifest.package?.autotests !== false,
      library: posix.join(folder, String(manifest.lib?.path ?? 'src/lib.rs')),
      others: listed.flatMap(({ path }) => (typeof path === 'string' ? [posix.join(folder, path)] : [])),
    };
  });
}

const crateAround = (path: string, project: Project): Crate =>
  crateIn(nearestFolderWith([MANIFEST], path, project) ?? '', project);

function isRoot(path: string, project: Project): boolean {
  const { library, others, findsTests } = crateAround(path, project);
  if (path === library || others.includes(path) || /(^|\/)(lib|main)\.rs$/.test(path)) return true;
  if (!findsTests && posix.basename(posix.dirname(path)) === 'tests') return false;
  return SINGLE_FILE_TARGET.test(path) && project.has(posix.join(path.replace(SINGLE_FILE_TARGET, '$1'), MANIFEST));
}

/** The folder that holds a module's children. */
const folderOf = (path: string, project: Project): string =>
  posix.basename(path) === 'mod.rs' || isRoot(path, project) ? posix.dirname(path) : path.slice(0, -'.rs'.length);

function firstFile(candidates: string[], project: Project): { file: string } | undefined {
  const file = candidates.find((candidate) => project.has(candidate));
  return file ? { file } : undefined;
}

/** The crate roots that may own the modules in a folder, the library first. */
function rootsIn(folder: string, from: string, project: Project): string[] {
  const { library, others } = crateAround(from, project);
  const listed = [library, ...others].filter((root) => posix.dirname(root) === (folder || '.'));
  return [...new Set([...listed, posix.join(folder, 'lib.rs'), posix.join(folder, 'main.rs')])].filter((root) =>
    project.has(root),
  );
}

function rootsAbove(from: string, project: Project): string[] {
  if (isRoot(from, project)) return [from];
  return (
    ancestorsOf(from)
      .map((folder) => rootsIn(folder, from, project))
      .find((roots) => roots.length > 0) ?? []
  );
}

function ancestorOf(from: string, levels: number, project: Project): ModuleTarget | undefined {
  const folder = posix.dirname(posix.basename(from) === 'mod.rs' ? posix.dirname(from) : from);
  const parent = firstFile([posix.join(folder, 'mod.rs'), ...rootsIn(folder, from, project), `${folder}.rs`], project);
  return parent && levels > 1 ? ancestorOf(parent.file, levels - 1, project) : parent;
}

function crateNamed(written: string, from: string, project: Project): ModuleTarget | undefined {
  if (written === 'std' || written === 'core' || written === 'alloc') return STANDARD;
  const name = crateAround(from, project).renamed.get(written) ?? crateIn('', project).renamed.get(written) ?? written;
  const crates = project.cached('rust crates', () =>
    project.filesNamed(MANIFEST).map((file) => crateIn(posix.dirname(file), project)),
  );
  const own = firstFile(
    crates.filter((crate) => crate.name === name).map(({ library }) => library),
    project,
  );
  return own ?? (RESULT_CRATES.includes(name) ? STANDARD : undefined);
}

export function resolveModule(specifier: string, from: string, project: Project): ModuleTarget | undefined {
  const [request, ...words] = specifier.split(' ') as [Request, ...string[]];
  const argument = words.join(' ');
  if (request === 'self' || isLibraryPath(from)) return { file: from };
  switch (request) {
    case 'super':
      return ancestorOf(from, Number(argument), project);
    case 'crate':
    case 'binary':
      return firstFile(rootsAbove(from, project).slice(request === 'crate' ? 0 : 1), project);
    case 'child': {
      const stem = posix.join(folderOf(from, project), argument);
      return firstFile([`${stem}.rs`, `${stem}/mod.rs`], project) ?? { missing: true };
    }
    case 'file':
      return firstFile([posix.join(from, '..', argument)], project);
    case 'extern':
      return crateNamed(argument, from, project);
  }
}

/** The standard library is one file, which stands for each of its modules. */
export const resolveSubmodule = (parent: ModuleTarget, name: string): ModuleTarget | undefined =>
  'file' in parent && isLibraryPath(parent.file) && /^[a-z]/.test(name) ? parent : undefined;
