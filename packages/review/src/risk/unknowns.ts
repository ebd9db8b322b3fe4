import { appendTo, compareText, counted } from '@crg/core';
import { type ChangedDependency, majorOf, type Unknown } from '@crg/reports';
import type { Change } from '../change/change.js';
import type { Inquiry } from '../repository/inquiry.js';
import { inertTest } from './inert.js';

function ofDependency(change: Change, dependency: ChangedDependency): Unknown[] {
  const { name, file_path, before, after } = dependency;
  const key = `${file_path}::${name}`;
  // A platform's upgrade is said once, and not for each package whose version it sets.
  if (change.dependencies.forDevelopment.has(key) || after?.startsWith('as in ')) return [];
  const [was, is] = [before, after].map(majorOf);
  if (was !== undefined && is !== undefined && was !== is)
    return [{ file_path, reason: `${name} goes from major version ${was} to ${is}` }];
  const seed = change.wiring.find(({ node }) => node.qualified_name === key);
  const isUsed = seed && seed.graph.edgesInto(seed.node).length > 0;
  return isUsed ? [] : [{ file_path, reason: `${name} changed, and no code is known to use it` }];
}

/** The imports that may mean a changed file, and that lead to no file and to no package. */
export function strayImports(
  { snapshot }: Inquiry,
  change: Change,
): { file_path: string; importer: string; line: number; specifier: string }[] {
  const changed = new Set([...change.symbols.map(({ node }) => node.file_path)]);
  const { graph } = snapshot;
  return [...changed].flatMap((file_path) => {
    // An import may find the file, and in it a name that leads nowhere known.
    const findsIt = ({ importer }: { importer: string }): boolean => {
      const [from, to] = [importer, file_path].map((path) => graph.node(path));
      return !!from && graph.edgesFrom(from).some(({ kind, target }) => kind === 'IMPORTS_FROM' && target === to);
    };
    return snapshot.straysFor(file_path).flatMap((stray) => (findsIt(stray) ? [] : { file_path, ...stray }));
  });
}

/** One for each file and specifier, however many files import it so. */
function ofStrays(inquiry: Inquiry, change: Change): Unknown[] {
  const alike = new Map<string, ReturnType<typeof strayImports>>();
  for (const stray of strayImports(inquiry, change)) appendTo(alike, `${stray.file_path}\0${stray.specifier}`, stray);
  return [...alike.values()].map((strays) => {
    const [{ file_path, importer, line, specifier }, ...others] = strays.sort((a, b) =>
      compareText(a.importer, b.importer),
    );
    const who = `${importer}:${line}${others.length > 0 ? ` and ${counted(others.length, 'other import')}` : ''}`;
    return { file_path, reason: `${who} may mean it by ${specifier}, which leads to no file and no declared package` };
  });
}

/** Each part of the change whose effect cannot be followed. `failures` name the risk factors that failed. */
export function unknownsOf(inquiry: Inquiry, change: Change, failures: readonly string[] = []): Unknown[] {
  const isInert = inertTest(inquiry.settings.inert_globs);
  const changed = new Set(change.files.map(({ path }) => path));
  const faults = [...inquiry.snapshot.faults.filter(({ path }) => changed.has(path)), ...change.dependencies.faults];
  const unknowns: Unknown[] = [
    ...change.blindSpots,
    ...failures.map((reason) => ({ file_path: change.symbols[0].node.file_path, reason })),
    ...faults.map(({ path, reason }) => ({ file_path: path, reason })),
    ...change.dependencies.changed.flatMap((dependency) => ofDependency(change, dependency)),
    ...ofStrays(inquiry, change),
    ...change.unfollowed.filter(
      ({ file_path }) => !isInert(file_path) && !faults.some(({ path }) => path === file_path),
    ),
  ];
  return unknowns.sort((a, b) => compareText(a.file_path, b.file_path) || compareText(a.reason, b.reason));
}
