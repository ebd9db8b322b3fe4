import { posix } from 'node:path';
import type { FileFacts } from '@crg/core';
import type { Snapshot } from '@crg/indexer';
import { findBreaks, overlaid, type Source } from '@crg/resolver';
import { parserOf } from '../files/parsers.js';
import { replaced } from './occurrences.js';
import type { FileEdit } from './plan.js';

const testsIn = ({ symbols }: FileFacts): number => symbols.filter(({ kind }) => kind === 'Test').length;

/** Tries a plan in memory, and says what it would break. `users` are the sources that spell the old name. */
export async function faultOf(
  { world, paths }: Snapshot,
  files: readonly FileEdit[],
  word: string,
  users: readonly string[],
): Promise<string | undefined> {
  const sources = new Map<string, Source | undefined>();
  const folders = new Set(files.filter(({ path }) => users.includes(path)).map(({ path }) => posix.dirname(path)));
  for (const { path, newPath, text, replacements } of files) {
    if (newPath !== path && paths.includes(newPath)) return `${newPath} is there already`;
    if (!world.sources.has(path)) continue;
    const [language, before] = [world.languageOf(path)!, world.factsOf(path)!];
    const facts = (await parserOf(language)).parse(newPath, replaced(text, word, replacements));
    if (facts.errorLines.length > before.errorLines.length) return `${path}:${facts.errorLines[0]} would not parse`;
    // A name that lands on a local variable, or that means something to the parser, makes other uses of it.
    const isSpeltOut = [...replacements.values()].some((one) => one.includes(':'));
    if (!isSpeltOut && facts.sites.length !== before.sites.length) return `${path} would not use what it uses now`;
    if (testsIn(facts) < testsIn(before)) return `a test in ${path} would no longer be run`;
    // In some languages the spelling of a name says who may use it.
    const seenIn = ({ declarations }: FileFacts): number =>
      declarations.filter((one) => language.publicApi?.isPublic?.(one, path)).length;
    if (language.semantics?.implicitInterfaces && folders.size > 1 && seenIn(facts) < seenIn(before))
      return 'other packages use it, and could no longer see it';
    sources.set(path, undefined).set(newPath, { language, facts });
  }
  const moves = new Map(files.filter(({ path, newPath }) => path !== newPath).map((one) => [one.newPath, one.path]));
  const broken = findBreaks(world, overlaid(world, sources), new Set([...users, ...moves.keys()]), moves).find(
    ({ isDoubtful }) => !isDoubtful,
  );
  return broken && `it would break ${broken.file_path}:${broken.line}, which ${broken.reason}`;
}
