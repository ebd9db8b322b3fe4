import { appendTo } from './collections.js';
import type { Project, TestSelection } from './language.js';

/** The folders around a path of the repository, nearest first. The last is the root, ''. */
export function ancestorsOf(path: string): string[] {
  const folders: string[] = [];
  for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) folders.push(path.slice(0, end));
  return [...folders, ''];
}

/** The nearest folder around a path that holds a file with one of these names. */
export const nearestFolderWith = (names: readonly string[], path: string, project: Project): string | undefined =>
  ancestorsOf(path).find((folder) => names.some((name) => project.has(folder ? `${folder}/${name}` : name)));

/**
 * Selected tests by the nearest folder that holds one of these files, or the root. Their paths become relative to that
 * folder.
 */
export function testsByProject(
  selection: readonly TestSelection[],
  names: readonly string[],
  project: Project,
): [string, TestSelection[]][] {
  const groups = new Map<string, TestSelection[]>();
  for (const { file, tests } of selection) {
    const folder = nearestFolderWith(names, file, project) ?? '';
    appendTo(groups, folder, { file: folder ? file.slice(folder.length + 1) : file, tests });
  }
  return [...groups];
}
