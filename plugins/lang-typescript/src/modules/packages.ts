import type { Project } from '@crg/core';
import { asObject, asStrings, folderOf, joinPath, matchPattern, nearestFile, readJson } from './files.js';

export const MANIFEST = 'package.json';
export const DENO_CONFIGS = ['deno.json', 'deno.jsonc'];

const depthOf = (path: string): number => path.split('/').length;

function workspacePatterns(project: Project): string[] {
  const { workspaces } = readJson(MANIFEST, project) ?? {};
  const listed = Array.from(
    project.read('pnpm-workspace.yaml')?.matchAll(/^\s*-\s*["']?([^"'\s#]+)/gm) ?? [],
    (match) => match[1],
  );
  return [...asStrings(asObject(workspaces).packages ?? workspaces), ...listed];
}

const isListed = (folder: string, patterns: readonly string[]): boolean =>
  patterns.some((pattern) => `${folder}/`.startsWith(pattern.replace(/^\.\//, '').split('*')[0]));

/**
 * Where each package of the repository lies. Of namesakes, such as fixtures, a workspace wins and then the shallowest.
 */
function packagesByName(project: Project): Map<string, string> {
  return project.cached('packages', () => {
    const patterns = workspacePatterns(project);
    const rank = (path: string): number => (isListed(folderOf(path), patterns) ? 0 : 1000) + depthOf(path);
    const folders = new Map<string, string>();
    for (const path of [MANIFEST, ...DENO_CONFIGS].flatMap(project.filesNamed).sort((a, b) => rank(a) - rank(b))) {
      const name = readJson(path, project)?.name;
      // A package under a test folder is a fixture, whatever it calls itself.
      const isFixture = /(^|\/)(tests?|__\w+__|fixtures?)\//.test(path) && !isListed(folderOf(path), patterns);
      if (typeof name === 'string' && !folders.has(name) && !isFixture) folders.set(name, folderOf(path));
    }
    return folders;
  });
}

/** A dependency may be another name for a package of the repository: `workspace:lib@*`, `file:../lib`. */
function folderOfDependency(name: string, from: string, project: Project): string | undefined {
  const manifest = nearestFile(from, [MANIFEST], project);
  const { dependencies, devDependencies } = (manifest !== undefined && readJson(manifest, project)) || {};
  const [version = ''] = asStrings(asObject(dependencies)[name] ?? asObject(devDependencies)[name]);
  const path = /^(?:workspace:(?=\.)|file:|link:|portal:)(.+)/.exec(version)?.[1];
  const folder = path && joinPath(folderOf(manifest!), path);
  if (folder !== undefined && project.hasFolder(folder)) return folder;
  return packagesByName(project).get(/^workspace:(@?[^@]+)@/.exec(version)?.[1] ?? name);
}

/** The folder of the repository's package that a bare specifier names, and the path inside it as `./path`. */
export function packageOf(
  specifier: string,
  from: string,
  project: Project,
): { folder: string; subpath: string } | undefined {
  const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
  const folder = folderOfDependency(name, from, project);
  return folder === undefined ? undefined : { folder, subpath: `.${specifier.slice(name.length)}` };
}

/** Every path that a target of `exports` or `imports` gives under some condition. */
function pathsOf(target: unknown): string[] {
  return typeof target === 'string' ? [target] : Object.values(asObject(target)).flatMap(pathsOf);
}

export function targetsIn(map: unknown, specifier: string): string[] {
  const match = matchPattern(asObject(map), specifier);
  return match ? pathsOf(match.target).map((path) => path.replaceAll('*', () => match.star)) : [];
}

/** What a package's `exports` give for a path inside it. Undefined if it has none. */
export function exportedAs(subpath: string, folder: string, project: Project): string[] | undefined {
  const manifests = [MANIFEST, ...DENO_CONFIGS].map((name) => readJson(joinPath(folder, name), project));
  const exports = manifests.find((manifest) => manifest?.exports)?.exports;
  if (!exports) return undefined;
  return targetsIn(Object.keys(asObject(exports))[0]?.startsWith('.') ? exports : { '.': exports }, subpath);
}
