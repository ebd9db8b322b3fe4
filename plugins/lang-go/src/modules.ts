import { posix } from 'node:path';
import { compareText, libraryPath, type ModuleTarget, type Project } from '@crg/core';
import { library } from './library.js';

/** Ends the specifier and the package that hold one name only: the one that a package's clause gives it. */
export const OWN_NAME = '#name';

/** A package is its folder. Dots would split the name. */
export const packageIn = (folder: string): string => `go:${folder.replaceAll('.', '%2E')}`;

/** Module paths with their folders. Deeper paths come first, since the longest prefix of an import wins. */
function modulesOf(project: Project): (readonly [path: string, folder: string])[] {
  return project.cached('go modules', () =>
    project
      .filesNamed('go.mod')
      .flatMap((file) => {
        const [text, folder] = [project.read(file) ?? '', posix.dirname(file)];
        const own = /^\s*module\s+"?([^\s"]+)/m.exec(text)?.[1];
        const replaced = [...text.matchAll(/^\s*(?:replace\s+)?([\w./~-]+)(?:\s+v\S+)?\s*=>\s*(\.\.?(?:\/\S*)?)/gm)];
        return [
          ...(own ? [[own, folder] as const] : []),
          ...replaced.map(([, path, target]) => [path, posix.join(folder, target)] as const),
        ];
      })
      .sort(([a], [b]) => b.length - a.length || compareText(a, b)),
  );
}

function folderOf(path: string, from: string, project: Project): string | undefined {
  const owners = modulesOf(project).filter(([module]) => path === module || path.startsWith(`${module}/`));
  // Copies of one module, such as examples, each import their own packages.
  const [module, root] =
    owners.find(([name, folder]) => name === owners[0][0] && from.startsWith(`${folder}/`)) ?? owners[0] ?? [];
  return module === undefined ? undefined : posix.join(root!, `.${path.slice(module.length)}`).replace(/\/$/, '');
}

export function resolveModule(specifier: string, from: string, project: Project): ModuleTarget | undefined {
  const suffix = specifier.endsWith(OWN_NAME) ? OWN_NAME : '';
  const path = specifier.slice(0, specifier.length - suffix.length);
  const folder = folderOf(path, from, project);
  if (folder === undefined)
    return !suffix && Object.hasOwn(library, `${path}/api.go`)
      ? { file: libraryPath('go', `${path}/api.go`) }
      : undefined;
  return project.hasPackage(packageIn(folder)) ? { package: packageIn(folder) + suffix } : { missing: true };
}
