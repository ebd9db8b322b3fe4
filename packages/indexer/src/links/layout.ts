import type { Layout } from '@crg/linker';
import { hasNodes, type FileRecord } from '../file-record.js';
import type { Source } from '../source/source.js';

/**
 * The layout of a source whose files have these records. `absent` collects the listed files that turn out to be gone.
 */
export function layoutOf(source: Source, files: ReadonlyMap<string, FileRecord>, absent = new Set<string>()): Layout {
  let listed: Set<string> | undefined;
  return {
    paths: source.paths,
    has(path) {
      if (!(listed ??= new Set(source.paths)).has(path)) return false;
      return files.has(path) || source.has(path) || !absent.add(path);
    },
    isSource: (path) => files.has(path) && hasNodes(files.get(path)!),
    isTest: (path) => files.get(path)?.isTest === true,
    imported: new Set([...files.values()].flatMap(({ wires }) => wires?.imported ?? [])),
  };
}
