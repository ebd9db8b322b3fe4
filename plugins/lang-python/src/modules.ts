import { posix } from 'node:path';
import { ancestorsOf, isLibraryPath, libraryPath, type ModuleTarget, type Project } from '@crg/core';
import { DESCRIBED_MODULES, STANDARD_MODULES } from './library.js';
import { sourceFoldersOf } from './manifests.js';

function fileAt(stem: string, project: Project): ModuleTarget | undefined {
  const init = stem === '.' ? '__init__' : `${stem}/__init__`;
  const file = [`${init}.py`, `${stem}.py`, `${init}.pyi`, `${stem}.pyi`].find((candidate) => project.has(candidate));
  return file ? { file } : undefined;
}

const moduleAt = (stem: string, project: Project): ModuleTarget | undefined =>
  fileAt(stem, project) ?? (stem === '.' || project.hasFolder(stem) ? { folder: stem === '.' ? '' : stem } : undefined);

/** A project's folder, its `src`, and the folders that its build or pytest settings add to the path. */
export function rootsOfProject(folder: string, project: Project): string[] {
  return ['.', 'src', ...sourceFoldersOf(folder, project)].map((root) => posix.join(folder, root));
}

/** Where absolute imports in a folder are looked for, nearest first. A package's own folder is never on the path. */
function rootsFor(from: string, project: Project): string[] {
  return project.cached(`python roots ${posix.dirname(from)}`, () => {
    const folders = ancestorsOf(from).filter((folder) => folder === '' || !project.has(`${folder}/__init__.py`));
    const projects = ['pyproject.toml', 'setup.py']
      .flatMap((name) => project.filesNamed(name))
      .map((file) => posix.dirname(file));
    const roots = [...folders, ...projects].flatMap((folder) => rootsOfProject(folder, project));
    return [...new Set(roots)].filter((root) => root === '.' || project.hasFolder(root));
  });
}

function resolveAbsolute(specifier: string, from: string, project: Project): ModuleTarget | undefined {
  const [top] = specifier.split('.');
  const stem = specifier.replaceAll('.', '/');
  if (STANDARD_MODULES.has(top)) {
    const shadow = isLibraryPath(from) ? undefined : fileAt(top, project) && fileAt(stem, project);
    return shadow ?? (DESCRIBED_MODULES.has(specifier) ? { file: libraryPath('python', 'standard.pyi') } : undefined);
  }
  const roots = rootsFor(from, project);
  return project.cached(`python module ${roots.join('\0')} ${specifier}`, () => findOnRoots(roots, top, stem, project));
}

/** Whether a package makes itself a namespace, as pkgutil and pkg_resources do. */
const isSpread = (init: string, project: Project): boolean =>
  project.cached(`python spread ${init}`, () =>
    /^[^#\n]*\b(extend_path|declare_namespace)\(/m.test(project.read(init) ?? ''),
  );

const isPackage = (target: ModuleTarget): boolean => 'file' in target && /(^|\/)__init__\.pyi?$/.test(target.file);

function findOnRoots(roots: readonly string[], top: string, stem: string, project: Project): ModuleTarget | undefined {
  // A regular package on any root beats a namespace package, which may be spread over several.
  const home = roots.find((root) => {
    const found = fileAt(posix.join(root, top), project);
    // A plain module has no submodules. `shop/shop.py` is only on the path if the folder `shop` is no package.
    return found && (stem === top || isPackage(found) || posix.basename(root) !== top);
  });
  if (home) {
    const found = moduleAt(posix.join(home, stem), project);
    if (found || !isSpread(posix.join(home, top, '__init__.py'), project)) return found ?? { missing: true };
  }
  for (const locate of [fileAt, moduleAt]) {
    for (const root of roots) {
      const target = locate(posix.join(root, stem), project);
      if (target) return target;
    }
  }
  return undefined;
}

export function resolveModule(specifier: string, from: string, project: Project): ModuleTarget | undefined {
  if (specifier === 'builtins') return { file: libraryPath('python', 'builtins.pyi') };
  const level = specifier.length - specifier.replace(/^\.+/, '').length;
  if (level === 0) return resolveAbsolute(specifier, from, project);
  const stem = posix
    .join(from, '../'.repeat(level), specifier.slice(level).replaceAll('.', '/') || '.')
    .replace(/\/$/, '');
  return stem.startsWith('..') ? undefined : (moduleAt(stem, project) ?? { missing: true });
}

export function resolveSubmodule(parent: ModuleTarget, name: string, project: Project): ModuleTarget | undefined {
  if ('folder' in parent) return moduleAt(posix.join(parent.folder, name), project);
  if (!('file' in parent)) return undefined;
  if (isLibraryPath(parent.file)) return name === 'abc' ? parent : undefined;
  if (!isPackage(parent)) return undefined;
  const folder = posix.dirname(parent.file);
  const own = moduleAt(posix.join(folder, name), project);
  if (own || !isSpread(parent.file, project)) return own;
  const top = posix.basename(folder);
  return findOnRoots(rootsFor(parent.file, project), top, `${top}/${name}`, project);
}
