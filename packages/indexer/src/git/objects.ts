import { MAX_FILE_BYTES, SKIPPED } from '../limits.js';
import type { Reading } from '../source/text.js';
import { gitFailure, type Git } from './git.js';

export interface TreeEntry {
  mode: string;
  oid: string;
}

export const LINK_MODE = '120000';
export const SUBMODULE_MODE = '160000';
const BATCH_BYTES = 32 * 2 ** 20;

/** Reads `mode type oid<TAB>path` records. */
export function parseTree(fields: readonly string[]): Map<string, TreeEntry> {
  const tree = new Map<string, TreeEntry>();
  for (const field of fields) {
    const tab = field.indexOf('\t');
    if (tab > 0)
      tree.set(field.slice(tab + 1), { mode: field.slice(0, 6), oid: field.slice(field.indexOf(' ', 7) + 1, tab) });
  }
  return tree;
}

/** Every file of a commit or tree, given by its id. */
export const readTree = async (git: Git, id: string): Promise<Map<string, TreeEntry>> =>
  parseTree(await git.fields(['ls-tree', '-r', '-z', '--end-of-options', id]));

/** Splits the output of `cat-file --batch` by the sizes in its headers. */
export function parseBatch(output: Buffer): Map<string, Buffer> {
  const blobs = new Map<string, Buffer>();
  for (let at = 0, end; (end = output.indexOf(10, at)) >= 0;) {
    const header = /^([0-9a-f]+) blob (\d+)$/.exec(output.toString('latin1', at, end));
    at = end + 1;
    if (!header || at + Number(header[2]) > output.length) continue;
    blobs.set(header[1], output.subarray(at, at + Number(header[2])));
    at += Number(header[2]) + 1;
  }
  return blobs;
}

function ask(git: Git, args: string[], oids: readonly string[]): Buffer {
  const result = git.runSync(args, oids.map((oid) => `${oid}\n`).join(''));
  if (result.status !== 0) throw gitFailure(args[0], result);
  return result.stdout;
}

function sizesOf(git: Git, oids: readonly string[]): Map<string, number> {
  const check = (wanted: readonly string[]): string =>
    wanted.length ? String(ask(git, ['cat-file', '--batch-check'], wanted)) : '';
  let lines: string;
  try {
    lines = check(oids);
  } catch {
    // In a partial clone cat-file dies at the first object that it would have to fetch. rev-list can leave those out.
    const here = ask(
      git,
      ['rev-list', '--objects', '--no-object-names', '--missing=allow-any', '--ignore-missing', '--stdin'],
      oids,
    );
    lines = check(String(here).split('\n').filter(Boolean));
  }
  return new Map([...lines.matchAll(/^([0-9a-f]+) blob (\d+)$/gm)].map(([, oid, size]) => [oid, Number(size)]));
}

/** Reads these entries, holding only a batch of them in memory. The order is not kept. */
export function* readBlobs(
  git: Git,
  entries: readonly (readonly [path: string, entry: TreeEntry])[],
): Generator<[string, Reading]> {
  const sizes = sizesOf(
    git,
    entries.map(([, { oid }]) => oid),
  );
  const batches: (readonly [string, string])[][] = [];
  let room = 0;
  for (const [path, { mode, oid }] of entries) {
    const size = sizes.get(oid);
    if (mode === LINK_MODE) yield [path, { skipped: SKIPPED.link }];
    else if (size === undefined) yield [path, { skipped: SKIPPED.notFetched }];
    else if (size > MAX_FILE_BYTES) yield [path, { skipped: SKIPPED.tooLarge }];
    else {
      if (size >= room) {
        batches.push([]);
        room = BATCH_BYTES;
      }
      batches.at(-1)!.push([path, oid]);
      room -= size;
    }
  }
  for (const batch of batches) {
    const blobs = parseBatch(
      ask(
        git,
        ['cat-file', '--batch'],
        batch.map(([, oid]) => oid),
      ),
    );
    for (const [path, oid] of batch)
      yield [path, blobs.has(oid) ? { bytes: blobs.get(oid)! } : { skipped: SKIPPED.notFetched }];
  }
}
