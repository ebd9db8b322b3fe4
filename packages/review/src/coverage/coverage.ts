import fs from 'node:fs';
import path from 'node:path';
import { appendTo, CrgError } from '@crg/core';
import { messageOf, type Inquiry } from '../repository/inquiry.js';
import { parseReport, type Lines, type Report } from './formats.js';

const MAX_BYTES = 256 * 2 ** 20;

export interface Coverage {
  /** By path in the repository. */
  files: ReadonlyMap<string, Lines>;
  warnings: string[];
}

/** How many names two paths share at their ends. */
function sharedEnd(a: readonly string[], b: readonly string[]): number {
  let shared = 0;
  while (shared < a.length && a.at(-1 - shared) === b.at(-1 - shared)) shared++;
  return shared;
}

/** The one item that scores most, if there is one. */
function best<Item>(items: readonly Item[], scoreOf: (item: Item) => number): Item | undefined {
  const [first, second] = items.map((item) => ({ item, score: scoreOf(item) })).sort((a, b) => b.score - a.score);
  return first?.score === second?.score ? undefined : first.item;
}

/**
 * A report was written in another folder, on another machine, or by import path. So a file and an entry belong together
 * if each has no other with as long an end in common.
 */
function fitted(report: Report, sources: Iterable<string>): Map<string, Lines> {
  const byName = new Map<string, string[][]>();
  for (const source of sources) appendTo(byName, path.posix.basename(source), source.split('/'));
  const scoreOf = (file: readonly string[], entry: readonly string[]): number => {
    const shared = sharedEnd(file, entry);
    return shared + (shared === file.length ? 0.5 : 0);
  };
  const claims = new Map<string[], [entry: string[], lines: Lines][]>();
  for (const [written, lines] of report) {
    const entry = path.posix.normalize(written.replaceAll('\\', '/')).split('/').filter(Boolean);
    const file = best(byName.get(entry.at(-1)!) ?? [], (candidate) => scoreOf(candidate, entry));
    if (file && !entry.some((name) => name === 'node_modules' || name === 'site-packages'))
      appendTo(claims, file, [entry, lines]);
  }
  return new Map(
    [...claims].flatMap(([file, entries]) => {
      const found = best(entries, ([entry]) => scoreOf(file, entry) - entry.length / 1000);
      return found ? [[file.join('/'), found[1]] as const] : [];
    }),
  );
}

async function readReport(root: string, file: string): Promise<Report> {
  try {
    const place = path.resolve(root, file);
    const stats = fs.statSync(place);
    if (!stats.isFile() || stats.size > MAX_BYTES) throw new Error('it is not a file of at most 256 MiB');
    return await parseReport(new TextDecoder().decode(fs.readFileSync(place)).replaceAll('\r\n', '\n').trimStart());
  } catch (error) {
    throw new CrgError(`The coverage report ${file} cannot be read: ${messageOf(error).replace(/\.$/, '')}.`, 'usage');
  }
}

/** What a report says of the head. `changed` are the files by which to tell that it is of another revision. */
export async function coverageOf(
  { root, snapshot }: Inquiry,
  file: string,
  changed: readonly string[],
): Promise<Coverage> {
  const files = fitted(await readReport(root, file), snapshot.world.sources);
  const misfit = changed.find((source) => {
    const length = files.has(source) ? (snapshot.textOf(source)?.trimEnd().split('\n').length ?? 0) : 0;
    return [...(files.get(source)?.keys() ?? [])].some((line) => line > length + 1);
  });
  if (files.size > 0 && !misfit) return { files, warnings: [] };
  const cause = misfit ? `it has lines past the end of ${misfit}` : 'it names no file of the repository';
  return { files: new Map(), warnings: [`The coverage report ${path.basename(file)} is not used: ${cause}.`] };
}
