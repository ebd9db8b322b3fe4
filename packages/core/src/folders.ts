import type { Project } from './language.js';

/** The folders around a path of the repository, nearest first. The last is the root, ''. */
export function ancestorsOf(path: string): string[] {
  const folders: string[] = [];
  for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) folders.push(path.slice(0, end));
  return [...folders, ''];
}

/** The nearest folder around a path that holds a file with one of these names. */
export const nearestFolderWith = (names: readonly string[], path: string, project: Project): string | undefined =>
  ancestorsOf(path).find((folder) => names.some((name) => project.has(folder ? `${folder}/${name}` : name)));
