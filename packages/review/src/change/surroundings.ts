import { ancestorsOf } from '@crg/core';
import type { Snapshot } from '@crg/indexer';
import type { BrokenUse, Surroundings } from '@crg/resolver';
import ignore from 'ignore';
import type { DependencyChanges } from './dependencies.js';

/** How files are named that a build writes, whether or not git is told to ignore them. */
const GENERATED = /(?:^|[/._-])(?:generated|gen|dist|build|out|target|node_modules|pb2?)(?:[/._-]|$)/i;
/** Sources that are compiled to a module of the same name. */
const COMPILED = ['.pyx', '.c', '.cpp', '.rs', '.coffee', '.res', '.json', '.node', '.proto'];

const EXPECTED_ERROR = /\b(?:Type|Attribute|Import|ModuleNotFound|Name|NoMethod|Argument|ArgumentCount)Error\b/;
const EXPECTS = /\b(?:raises|assertRaises\w*|assert_raises|raise_error|expectException|suppress)\b/;
const HANDLES = /^\s*(?:except|rescue)\b/;
const PROBES = /\b(?:hasattr|respond_to\?|(?:method|property|function|class)_exists|isset)\W|\btypeof\b.*[!=]=/;
/** How many lines may lie between a use and what guards it. */
const GUARD_REACH = 3;

type Read = (path: string) => string | undefined;

function isIgnored(textOf: Read, path: string): boolean {
  return ancestorsOf(path).some((folder) => {
    const prefix = folder && `${folder}/`;
    const [lines, inner] = [textOf(`${prefix}.gitignore`), path.slice(prefix.length)];
    return !!lines && ignore.isPathValid(inner) && ignore().add(lines).ignores(inner);
  });
}

const plain = (name: string): string => name.toLowerCase().replace(/[-_.]/g, '/');

export function surroundingsOf(head: Snapshot, textOf: Read, { changed }: DependencyChanges): Surroundings {
  const isThere = (path: string): boolean => !path.startsWith('.') && textOf(path) !== undefined;
  return {
    mayBeBuilt: (path) =>
      GENERATED.test(path) ||
      isIgnored(textOf, path) ||
      [path, ...COMPILED.map((extension) => path.replace(/\.\w+$/, extension))].some(isThere),
    isPackage: (specifier) =>
      head.linker.packages.some(({ name }) => `${plain(specifier)}/`.startsWith(`${plain(name)}/`)),
    hasNewPackages: changed.some(({ before, after }) => before === null && after !== null),
  };
}

/** Whether the code around a use expects it to fail, or first asks whether its target is there. */
export function isGuarded({ file_path, line, target }: BrokenUse, textOf: Read): boolean {
  const lines = textOf(file_path)?.split('\n') ?? [];
  const name = target.match(/\w+/g)?.at(-1) ?? '';
  const from = Math.max(0, line - 1 - GUARD_REACH);
  return (
    /@ts-(?:expect-error|ignore)/.test(lines[line - 2] ?? '') ||
    lines.slice(from, line).some((one) => PROBES.test(one) && one.split(/\W+/).includes(name)) ||
    lines.slice(Math.max(0, line - 2), line).some((one) => EXPECTS.test(one) && EXPECTED_ERROR.test(one)) ||
    lines.slice(line, line + GUARD_REACH).some((one) => HANDLES.test(one) && EXPECTED_ERROR.test(one))
  );
}
