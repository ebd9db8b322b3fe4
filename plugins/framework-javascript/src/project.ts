import { posix } from 'node:path';
import { nearestFolderWith, type Value, type Wires } from '@crg/core';

export const FAMILIES = ['typescript'];

/** The folder of the package that holds the file being read. */
export const packageFolder = ({ file, project }: Wires): string =>
  nearestFolderWith(['package.json'], file, project) ?? '';

/** Whether the manifest in this folder names a package. `requires` would be met by any project of the repository. */
export const declares = (name: string, folder: string, { project }: Wires): boolean =>
  project.quotes?.(posix.join(folder, 'package.json'), name) ?? false;

/** A path that is written from the file being read, as one from the repository's root. */
export const beside = (path: string, { file }: Wires): string => posix.join(posix.dirname(file), path);

/** The source file at a path from the repository's root. The extension may be left out. */
export const moduleAt = (path: string, w: Wires): Value =>
  w.module(`./${posix.relative(`/${posix.dirname(w.file)}`, posix.join('/', path))}`);

/** The methods of a class, or of an instance's, whose names fit. */
export const methodsOf = (type: Value, names: RegExp): Value[] =>
  type.members.filter(({ name }) => names.test(name)).filter(({ kind }) => kind === 'function');

/** Every text that a value, or any item of it, may be. */
export const textsIn = (written: Value): string[] => written.items.flatMap(({ patterns }) => patterns);

/** A template's code may run any method or getter whose name it writes after a dot. */
export function mayCallMembers(code: string, w: Wires): void {
  for (const [member] of code.matchAll(/(?<=[\w$)\]][?!]?\.)[a-z_$][\w$]*/gi)) w.mayCall(member);
}
