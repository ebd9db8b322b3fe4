import { randomUUID } from 'node:crypto';
import { compareText } from '@crg/core';
import { hasNodes, sameInput, type FileRecord } from './file-record.js';
import { HeadStart } from './head-start.js';
import type { Edits, IndexedWorld } from './indexed-world.js';
import { ingest } from './ingest.js';
import { dependentsOf } from './resolution.js';
import { ResolveRun, type Outcome } from './resolve-run.js';
import type { RefreshOptions, Work } from './snapshot.js';
import type { Source } from './source/source.js';
import { GENERATION, State, TEST_RULES, testRulesOf } from './state.js';
import type { Survey } from './survey.js';
import type { Workspace } from './workspace.js';

/** The facts of this many resolved files stay decoded, since the question is likely to be about them. */
const FEW_FILES = 20;

/** Brings the store from `state` to `source`. Call it in a write transaction. */
export async function refresh(
  workspace: Workspace,
  state: State,
  source: Source,
  found: Survey,
  options: RefreshOptions,
): Promise<{ state: State; work: Work }> {
  const { store, contents } = workspace;
  const before = state.world;
  contents.saveHeld();
  const total = found.doubtful.size + found.libraries.size;
  let done = 0;
  const headStart = before.records.length === 0 ? new HeadStart(workspace, before, options) : undefined;
  const { records: read, parsed } = await ingest(workspace, {
    source,
    paths: [...found.doubtful.keys()],
    libraries: found.libraries,
    keep: (key, content) => contents.put(key, content),
    onFile() {
      options.signal?.throwIfAborted();
      options.onProgress?.('parse', ++done, total);
    },
    meanwhile: headStart && ((parsing) => headStart.run(parsing, sortOut(before, found, parsing.expected).edits)),
  });

  const { edits, restamped } = sortOut(before, found, read);
  const after = before.edited(edits);
  const rulesChanged = store.value(TEST_RULES) !== testRulesOf(options.rules);
  const stale = rulesChanged
    ? [...after.sources]
    : [...dependentsOf(state, after, edits), ...edits.keys()]
        .filter((path) => after.sources.has(path))
        .sort(compareText);
  for (const [path, record] of edits) {
    const old = before.files.get(path);
    contents.replace(old, record);
    if (old && !record?.parsed) store.deleteFile(old.id);
    if (record) store.setProvidedKeys(record.id, contents.providedBy(record));
  }

  const written = new Map([...restamped, ...edits]);
  const outcomes = headStart?.outcomesIn(after) ?? new Map<string, Outcome>();
  const run = new ResolveRun(workspace, before, after, edits, options);
  const lookups = new Map<number, Int32Array>();
  for (const record of stale.map((path) => after.files.get(path)!).filter(hasNodes)) {
    if (!outcomes.has(record.path)) {
      outcomes.set(record.path, await run.resolve(record));
      if (stale.length > FEW_FILES) contents.release(record);
      options.onProgress?.('resolve', outcomes.size, stale.length);
    }
    const outcome = outcomes.get(record.path)!;
    written.set(record.path, { ...(written.get(record.path) ?? record), ...outcome.fields });
    lookups.set(record.id, outcome.lookups);
  }
  for (const record of written.values()) if (record) store.putFileRecord(record.id, record);
  const isNew = edits.size > 0 || rulesChanged;
  const generation = isNew ? randomUUID() : state.generation!;
  if (isNew) {
    store.setValue(GENERATION, generation);
    store.setValue(TEST_RULES, testRulesOf(options.rules));
    contents.trimSpares();
  }
  const records = after.records.map((record) => written.get(record.path) ?? record);
  const rewritten = [
    ...new Set([...lookups.keys(), ...[...edits.keys()].flatMap((path) => before.files.get(path)?.id ?? [])]),
  ];
  const next = new State(workspace, generation, records, after).succeed(state, rewritten, lookups);
  return { state: next, work: { parsed, resolved: stale.length } };
}

/** Tells the files that changed from those that were only touched. */
function sortOut(
  before: IndexedWorld,
  found: Survey,
  read: ReadonlyMap<string, FileRecord>,
): { edits: Edits; restamped: Edits } {
  const edits = new Map<string, FileRecord | undefined>(found.gone.map((path) => [path, undefined]));
  const restamped = new Map<string, FileRecord>();
  let lastId = before.records.reduce((highest, record) => Math.max(highest, record.id), 0);
  for (const path of [...found.libraries.keys(), ...found.doubtful.keys()]) {
    const [old, record] = [before.files.get(path), read.get(path)];
    const stamp = record?.stamp ? (found.doubtful.get(path) ?? 1) : 0;
    if (record && !sameInput(old, record)) edits.set(path, { ...record, id: old?.id ?? ++lastId, stamp });
    else if (old && !record) edits.set(path, undefined);
    else if (old && old.stamp !== stamp) restamped.set(path, { ...old, stamp });
  }
  return { edits, restamped };
}
