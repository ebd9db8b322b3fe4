import { posix } from 'node:path';
import { ancestorsOf, type RepositoryFiles, type TestSelection } from '@crg/core';

/** The nearest file above a path whose name fits. */
export function nearest(name: RegExp, path: string, files: RepositoryFiles): string | undefined {
  for (const folder of ancestorsOf(path)) {
    const found = files.namesIn(folder).find((one) => name.test(one));
    if (found) return posix.join(folder, found);
  }
  return undefined;
}

/** '' for the root, and for no file. */
export const folderOf = (path = ''): string => ancestorsOf(path)[0] ?? '';

/** A path that no program takes for a flag. */
export const asArgument = (path: string): string => (path.startsWith('-') ? `./${path}` : path);

export const pathsOf = (selection: readonly TestSelection[]): string[] => selection.map(({ file }) => asArgument(file));

/** The selected tests' names, unless a file is to be run whole. */
export const namesOf = (selection: readonly TestSelection[]): string[] | undefined =>
  selection.every(({ tests }) => tests.length > 0)
    ? [...new Set(selection.flatMap(({ tests }) => tests.map((test) => test.replace(/#\d+$/, ''))))]
    : undefined;

/** The outermost classes of the selected tests. A file that is run whole stands for the class of its name. */
export const classesOf = (selection: readonly TestSelection[]): string[] => [
  ...new Set(
    selection.flatMap(({ file, tests }) =>
      tests.length > 0 ? tests.map((test) => test.split('.')[0]) : posix.parse(file).name,
    ),
  ),
];

export const escapedForPattern = (text: string): string => text.replace(/[\\^$*+?()[\]{}|]/g, '\\$&');

/** Fits a whole word that fits one of the patterns between spaces. */
export const anyOf = (patterns: string): RegExp => new RegExp(`^(${patterns.trim().split(/\s+/).join('|')})$`);
