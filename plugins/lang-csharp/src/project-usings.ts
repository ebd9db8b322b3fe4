import { posix } from 'node:path';
import { ancestorsOf, type Project } from '@crg/core';

const SHARED_FILES = ['Directory.Build.props', 'Directory.Build.targets'];
/** A comment matches only so that it is passed over. */
const USING = /<!--[^]*?-->|<Using\s+Include="([\w.;]+)"(?![^>]*\b(?:Alias|Static)=)/g;

export const isProjectFile = (path: string): boolean =>
  path.endsWith('.csproj') || SHARED_FILES.includes(posix.basename(path));

const usingsIn = (folder: string, project: Project): string[] =>
  [`${posix.basename(folder)}.csproj`, ...SHARED_FILES]
    .flatMap((name) => [...(project.read(posix.join(folder, name)) ?? '').matchAll(USING)])
    .flatMap(([, names]) => names?.split(';') ?? []);

/** The namespaces of the `Using` items in the project files above a source. */
export const impliedPackages = (path: string, project: Project): string[] =>
  project.cached(`csharp usings ${posix.dirname(path)}`, () =>
    ancestorsOf(path).flatMap((folder) => usingsIn(folder, project)),
  );
