import { type CachedContent } from '@crg/core';
import type { ParseNote } from './content-reader.js';
import { factsKey, textKey, type FileRecord } from './file-record.js';
import { LINK_MODE } from './git/objects.js';
import type { ParsePool } from './parse/parse-pool.js';
import { ParseQueue } from './parse/parse-queue.js';
import type { Source } from './source/source.js';
import { blobId, decodeText, isPlain, textOnly, type Reading } from './source/text.js';
import type { Workspace } from './workspace.js';

export interface Ingested {
  /** They have no id yet. A stamp is 1, or 0 where the file must be tried again. */
  records: Map<string, FileRecord>;
  parsed: number;
  hasStopped?: boolean;
}

export interface IngestRequest {
  source: Source;
  paths: readonly string[];
  /** Library files' texts, by path. */
  libraries: ReadonlyMap<string, string>;
  keep(key: string, content: CachedContent): void;
  /** Stop at the first file that would have to be parsed. */
  isCachedOnly?: boolean;
  onFile?(): void;
  /** Runs once every file is read, if workers are still parsing. */
  meanwhile?(parsing: Parsing): Promise<void>;
}

export interface Parsing {
  pool: ParsePool;
  /** Waits for the pool, and helps it. */
  until(isReady: () => boolean): Promise<void>;
  /** Every file's record, as it will be unless a parse fails. */
  expected: ReadonlyMap<string, FileRecord>;
  /** The records that are certain so far. */
  settled: ReadonlyMap<string, FileRecord>;
}

function* readingsOf({ source, libraries }: IngestRequest, paths: readonly string[]): Generator<[string, Reading]> {
  for (const [path, text] of libraries) yield [path, { bytes: Buffer.from(text) }];
  yield* source.read(paths);
}

/** Reads files, and makes sure that the content cache has their facts and config texts. */
export async function ingest(
  { options, languages, parser, contents }: Workspace,
  request: IngestRequest,
): Promise<Ingested> {
  const result: Ingested = { records: new Map(), parsed: 0 };
  const queue = new ParseQueue(options, languages, parser);
  const queued = new Map<string, FileRecord>();
  const settle = (record: FileRecord, note?: ParseNote): void => {
    // A config that is code too is skipped whole, like any other source.
    if (note && 'skipped' in note) delete record.config;
    result.records.set(record.path, { ...record, ...(note && ('skipped' in note ? note : { parsed: true })) });
    request.onFile?.();
  };
  // A git object's id says whether its facts are cached, without reading it.
  const unknown = request.paths.filter((path) => {
    const object = request.source.objects.get(path);
    const record = object &&
      object.mode !== LINK_MODE &&
      !languages.isConfig(path) && { id: 0, path, stamp: 1, content: object.oid };
    const note = record && contents.noteOf(factsKey(record));
    if (note) settle(record, note);
    return !note;
  });
  try {
    for (const [path, raw] of readingsOf(request, unknown)) {
      const reading = textOnly(raw);
      const record: FileRecord = { id: 0, path, stamp: 1, content: 'bytes' in raw ? blobId(raw.bytes) : '' };
      if ('skipped' in reading) {
        settle(record, reading);
        continue;
      }
      const text = decodeText(reading.bytes);
      if (!isPlain(reading.bytes)) record.plainContent = blobId(Buffer.from(text));
      if (languages.isConfig(path)) {
        record.config = true;
        request.keep(textKey(record), { note: '{}', data: Buffer.from(text) });
      }
      const language = languages.of(path);
      const known = language && contents.noteOf(factsKey(record));
      if (!language || known) {
        settle(record, known);
        continue;
      }
      if (request.isCachedOnly) return { ...result, hasStopped: true };
      if (!request.libraries.has(path)) result.parsed++;
      queued.set(path, { ...record, parsed: true });
      await queue.add({
        language,
        path,
        text,
        cues: languages.cuesFor(language),
        done(parse) {
          const content =
            'content' in parse
              ? parse.content
              : { note: JSON.stringify({ skipped: parse.skipped }), data: new Uint8Array(1) };
          if ('content' in parse || parse.lasting) request.keep(factsKey(record), content);
          else record.stamp = 0;
          settle(record, JSON.parse(content.note));
        },
      });
    }
    const { pool } = queue;
    if (pool)
      await request.meanwhile?.({
        pool,
        until: queue.waiterForNow(),
        expected: new Map([...queued, ...result.records]),
        settled: result.records,
      });
    await queue.finish();
  } finally {
    await queue.close();
  }
  return result;
}
