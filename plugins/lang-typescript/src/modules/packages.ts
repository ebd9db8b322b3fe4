import type { Project } from '@crg/core';
import { asObject, asStrings, folderOf, readJson } from './files.js';

export const MANIFEST = 'package.json';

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
    for (const path of [...project.filesNamed(MANIFEST)].sort((a, b) => rank(a) - rank(b))) {
      const name = readJson(path, project)?.name;
      // A package under a test folder is a fixture, whatever it calls itself.
      const isFixture = /(^|\/)(tests?|__\w+__|fixtures?)\//.test(path) && !isListed(folderOf(path), patterns);
      if (typeof name === 'string' && !folders.has(name) && !isFixture) folders.set(name, folderOf(path));
    }
    return folders;
  });
}

/** The folder of the repository's package that a bare specifier names, and the path inside it as `./path`. */
export function packageOf(specifier: string, project: Project): { folder: string; subpath: string } | undefined {
  const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
  const folder = packagesByName(project).get(name);
  return folder === undefined ? undefined : { folder, subpath: `.${specifier.slice(name.length)}` };
}
