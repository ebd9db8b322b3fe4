import { compareText, type FileId, type Store } from '@crg/core';
import { Linker, type Links } from '@crg/linker';
import { decoding } from '../damage.js';
import type { FileRecord } from '../file-record.js';
import type { TestOverride } from '../graph/node-rows.js';
import type { Source } from '../source/source.js';
import type { State } from '../state.js';
import type { Workspace } from '../workspace.js';
import { layoutOf } from './layout.js';
import type { LinkRecord } from './link-record.js';
import { LinkWriter } from './link-writer.js';
import { digestOf, needsOf, offersOf } from './stored-wires.js';

const BASIS = 'link-basis';

/** What the stored links rest on, besides each file's own needs. */
interface Basis {
  /** Digests. */
  offers?: string;
  paths?: string;
  /** The files that were sought, and are listed by git and not on disk. */
  absent: string[];
}

const basisOf = (store: Store): Basis => decoding('links', () => JSON.parse(store.value(BASIS) ?? '{"absent":[]}'));

/** Files that are not code have no records, so their coming and going shows only here. */
export function hasSameFiles(store: Store, { world, links }: State, source: Source): boolean {
  if (!world.records.some(({ wires }) => wires?.seeksFiles)) return true;
  const { paths, absent } = basisOf(store);
  const isThere = ({ path }: LinkRecord): boolean => world.files.has(path) || source.has(path);
  return (
    paths === digestOf(source.paths.join('\0')) && !absent.some((path) => source.has(path)) && links.every(isThere)
  );
}

export interface Relinking {
  before: State;
  /** In path order, with what resolving has added. */
  records: readonly FileRecord[];
  /** The files that were resolved again, edited or deleted. */
  touched: ReadonlySet<string>;
  source: Source;
  overrideOf: TestOverride;
  /** Whether what counts as test code has changed. */
  rulesChanged: boolean;
}

/** Brings the stored links up to date. Only the files whose links differ are written. */
export function relink(workspace: Workspace, job: Relinking): { links: LinkRecord[]; rewritten: FileId[] } {
  const { store } = workspace;
  const { before, records, touched, source } = job;
  const files = new Map(records.map((record) => [record.path, record]));
  const was = basisOf(store);
  const absent = new Set(was.absent.filter((path) => !source.has(path)));
  const layout = layoutOf(source, files, absent);
  const offering = records.filter(({ wires }) => wires?.offers);
  const offers = digestOf(JSON.stringify([offering.map(({ id, wires }) => [id, wires!.offers]), [...layout.imported]]));
  const differs = (path: string, valueOf: (record: FileRecord) => unknown): boolean => {
    const [old, record] = [before.world.files.get(path), files.get(path)];
    return (old && valueOf(old)) !== (record && valueOf(record));
  };
  const isAll =
    job.rulesChanged || offers !== was.offers || [...touched].some((path) => differs(path, ({ isTest }) => isTest));
  const haveFilesChanged =
    !hasSameFiles(store, before, source) || [...touched].some((path) => differs(path, ({ parsed }) => parsed));
  const stale = new Set([...touched].filter((path) => differs(path, ({ wires }) => wires?.needs)));
  for (const { path, wires } of records)
    if (isAll ? wires?.needs : haveFilesChanged && wires?.seeksFiles) stale.add(path);

  let result = { links: [...before.links], rewritten: [] as FileId[] };
  if (isAll || stale.size > 0) {
    const linker = new Linker(
      offering.flatMap((record) => offersOf(store, record)),
      layout,
    );
    if (isAll) for (const path of [...linker.offering, ...before.links.map((record) => record.path)]) stale.add(path);
    const fresh = [...stale].sort(compareText).map((path): [string, Links] => {
      const record = files.get(path);
      return [path, linker.linksOf(path, record ? needsOf(store, record) : [])];
    });
    result = new LinkWriter(workspace, job, files, layout, linker).write(new Map(fresh));
  }
  store.setValue(
    BASIS,
    JSON.stringify({ offers, paths: digestOf(source.paths.join('\0')), absent: [...absent] } satisfies Basis),
  );
  return result;
}
