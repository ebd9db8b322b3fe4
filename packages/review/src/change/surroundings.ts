import { ancestorsOf } from '@crg/core';
import type { Snapshot } from '@crg/indexer';
import type { Surroundings } from '@crg/resolver';
import ignore from 'ignore';
import type { DependencyChanges } from './dependencies.js';

/** How files are named that a build writes, whether or not git is told to ignore them. */
const GENERATED = /(?:^|[/._-])(?:generated|gen|dist|build|out|target|node_modules|pb2?)(?:[/._-]|$)/i;
/** Sources that are compiled to a module of the same name. */
const COMPILED = ['.pyx', '.c', '.cpp', '.rs', '.coffee', '.res', '.json', '.node', '.proto'];

type Read = (path: string) => string | undefined;

function isIgnored(textOf: Read, path: string): boolean {
  return ancestorsOf(path).some((folder) => {
    const prefix = folder && `${folder}/`;
    const [lines, inner] = [textOf(`${prefix}.gitignore`), path.slice(prefix.length)];
    return !!lines && ignore.isPathValid(inner) && ignore().add(lines).ignores(inner);
  });
}

const plain = (name: string): string => name.toLowerCase().replace(/[-_.]/g, '/');

export function surroundingsOf(
  head: Snapshot,
  textOf: Read,
  textAtBase: Read,
  { changed }: DependencyChanges,
): Surroundings {
  const isThere = (path: string): boolean => !path.startsWith('.') && textOf(path) !== undefined;
  return {
    textOf,
    textAtBase,
    mayBeBuilt: (path) =>
      GENERATED.test(path) ||
      isIgnored(textOf, path) ||
      [path, ...COMPILED.map((extension) => path.replace(/\.\w+$/, extension))].some(isThere),
    isPackage: (specifier) =>
      head.linker.packages.some(({ name }) => `${plain(specifier)}/`.startsWith(`${plain(name)}/`)),
    hasNewPackages: changed.some(({ before, after }) => before === null && after !== null),
  };
}
