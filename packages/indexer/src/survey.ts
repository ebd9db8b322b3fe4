import { isLibraryPath } from '@crg/core';
import type { FileRecord } from './file-record.js';
import { LINK_MODE, SUBMODULE_MODE, type TreeEntry } from './git/objects.js';
import type { Languages } from './languages.js';
import type { Source } from './source/source.js';

/** How a source differs from the stored records, as far as can be told without reading a file. */
export interface Survey {
  /** The files to read, with their stamps. */
  doubtful: Map<string, number>;
  gone: string[];
  /** The texts of the library files that are not stored yet. */
  libraries: Map<string, string>;
}

const holds = (record: FileRecord | undefined, { oid, mode }: TreeEntry): boolean =>
  record !== undefined &&
  mode !== LINK_MODE &&
  !record.skipped &&
  (record.content === oid || record.plainContent === oid);

export function survey(source: Source, records: ReadonlyMap<string, FileRecord>, languages: Languages): Survey {
  const doubtful = new Map<string, number>();
  const present: string[] = [];
  let known = 0;
  for (const path of source.paths) {
    const record = records.get(path);
    if (!record && !languages.reads(path)) continue;
    const object = source.objects.get(path);
    const stamp = object ? 0 : source.disk!.stampOf(path);
    if (stamp === undefined || object?.mode === SUBMODULE_MODE) continue;
    present.push(path);
    if (record) known++;
    if (object ? !holds(record, object) : !stamp || stamp !== record?.stamp) doubtful.set(path, stamp);
  }
  const stored = [...records.values()];
  const storedLibraries = stored.filter((record) => isLibraryPath(record.path));
  const isSameSet = known === present.length && known === stored.length - storedLibraries.length;
  if (isSameSet && storedLibraries.every((record) => record.stamp)) return { doubtful, gone: [], libraries: new Map() };

  const libraries = languages.librariesFor(present);
  const kept = new Set([...present, ...libraries.keys()]);
  for (const { path, stamp } of storedLibraries) if (stamp) libraries.delete(path);
  return { doubtful, gone: [...records.keys()].filter((path) => !kept.has(path)), libraries };
}

export const isUpToDate = ({ doubtful, gone, libraries }: Survey): boolean =>
  !doubtful.size && !gone.length && !libraries.size;
