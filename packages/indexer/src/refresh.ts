import { randomUUID } from 'node:crypto';
import { compareText } from '@crg/core';
import { hasNodes, sameInput, type FileRecord } from './file-record.js';
import { testOverrideOf } from './graph/node-rows.js';
import { HeadStart } from './resolve/head-start.js';
import type { Edits, IndexedWorld } from './indexed-world.js';
import { ingest } from './ingest.js';
import { relink } from './links/relink.js';
import { putWires } from './links/stored-wires.js';
import { dependentsOf, lookupsChangedBy } from './resolve/resolution.js';
import { shareResolving } from './resolve/resolve-pool.js';
import { ResolveRun, type Outcome } from './resolve/resolve-run.js';
import type { RefreshOptions, Work } from './snapshot.js';
import type { Source } from './source/source.js';
import { GENERATION, State, TEST_RULES, testRulesOf } from './state.js';
import { survey, type Survey } from './survey.js';
import type { Workspace } from './workspace.js';

/** The facts of this many resolved files stay decoded, since the question is likely to be about them. */
const FEW_FILES = 20;

/** Brings the store from `state` to `source`. Call it in a write transaction. */
export async function refresh(
  workspace: Workspace,
  state: State,
  source: Source,
  found: Survey,
  options: RefreshOptions & { isVisit: boolean; isParsed: boolean },
): Promise<{ state: State; work: Work }> {
  const { store, contents } = workspace;
  const before = state.world;
  if (!options.isVisit) contents.saveHeld();
  const total = found.doubtful.size + found.libraries.size;
  let done = 0;
  const headStart = before.records.length === 0 ? new HeadStart(workspace, before, options) : undefined;
  const { records: read, parsed } = await ingest(workspace, {
    source,
    paths: [...found.doubtful.keys()],
    libraries: found.libraries,
    // A visit is rolled back, and what it parsed must outlast that.
    keep: (key, content) => (options.isVisit ? contents.hold(key, content) : contents.put(key, content)),
    onFile() {
      options.signal?.throwIfAborted();
      if (!options.isParsed) options.onProgress?.('parse', ++done, total);
    },
    meanwhile: headStart && ((parsing) => headStart.run(parsing, sortOut(state, found, parsing.expected).edits)),
  });

  const { edits, restamped } = sortOut(state, found, read);
  const after = before.edited(edits);
  const rulesChanged = store.value(TEST_RULES) !== testRulesOf(options.rules);
  const suspects = rulesChanged
    ? after.records.map(({ path }) => path)
    : [...dependentsOf(state, edits, lookupsChangedBy(state, after, edits)), ...edits.keys()]
        .filter((path) => after.files.has(path))
        .sort(compareText);
  const stale = suspects.map((path) => after.files.get(path)!).filter((record) => after.isResolved(record));
  for (const [path, record] of edits) {
    const old = before.files.get(path);
    contents.replace(old, record);
    if (old && !record?.parsed) store.deleteFile(old.id);
    if (old && !(record && after.isResolved(record))) putWires(store, old.id, undefined, old.wires);
    if (record) store.setProvidedKeys(record.id, contents.providedBy(record));
  }

  const written = new Map([...restamped, ...edits]);
  const outcomes = headStart?.outcomesIn(after) ?? new Map<string, Outcome>();
  const run = new ResolveRun(workspace, before, after, edits, options);
  const due = stale.filter(({ path }) => !outcomes.has(path));
  for await (const [record, resolution] of shareResolving(workspace, after, due)) {
    outcomes.set(record.path, await run.resolve(record, resolution));
    if (stale.length > FEW_FILES) contents.release(record);
    options.onProgress?.('resolve', outcomes.size, stale.length);
  }
  const lookups = new Map<number, Int32Array>();
  for (const record of stale) {
    const outcome = outcomes.get(record.path)!;
    written.set(record.path, { ...(written.get(record.path) ?? record), ...outcome.fields });
    lookups.set(record.id, outcome.lookups);
  }
  for (const record of written.values()) if (record) store.putFileRecord(record.id, record);
  const records = after.records.map((record) => written.get(record.path) ?? record);
  const touched = new Set([...edits.keys(), ...stale.map(({ path }) => path)]);
  const overrideOf = testOverrideOf(options.rules);
  const linked = relink(workspace, { before: state, records, touched, source, overrideOf, rulesChanged });
  const isNew = edits.size > 0 || rulesChanged || linked.rewritten.length > 0;
  const generation = isNew ? randomUUID() : state.generation!;
  if (isNew) {
    store.setValue(GENERATION, generation);
    store.setValue(TEST_RULES, testRulesOf(options.rules));
    contents.trimSpares();
  }
  const rewritten = [
    ...new Set([
      ...lookups.keys(),
      ...linked.rewritten,
      ...[...edits.keys()].flatMap((path) => before.files.get(path)?.id ?? []),
    ]),
  ];
  const next = new State(workspace, generation, records, linked.links, after).succeed(state, rewritten, lookups);
  return { state: next, work: { parsed, resolved: stale.filter(hasNodes).length } };
}

/** The files as a refresh would leave them, if it has some to change and none to parse. It writes nothing. */
export async function foresee(workspace: Workspace, state: State, source: Source): Promise<IndexedWorld | undefined> {
  if (state.world.records.length === 0) return undefined;
  const found = survey(source, state.world.files, workspace.languages);
  const { doubtful, libraries } = found;
  const request = { source, paths: [...doubtful.keys()], libraries, keep: () => undefined, isCachedOnly: true };
  const { records, hasStopped } = await ingest(workspace, request);
  const edits = hasStopped ? undefined : sortOut(state, found, records).edits;
  return edits?.size ? state.world.edited(edits) : undefined;
}

/** Tells the files that changed from those that were only touched. */
function sortOut(
  state: State,
  found: Survey,
  read: ReadonlyMap<string, FileRecord>,
): { edits: Edits; restamped: Edits } {
  const edits = new Map<string, FileRecord | undefined>(found.gone.map((path) => [path, undefined]));
  const restamped = new Map<string, FileRecord>();
  const before = state.world;
  let { lastId } = state;
  for (const path of [...found.libraries.keys(), ...found.doubtful.keys()]) {
    const [old, record] = [before.files.get(path), read.get(path)];
    const stamp = record?.stamp ? (found.doubtful.get(path) ?? 1) : 0;
    if (record && !sameInput(old, record)) edits.set(path, { ...record, id: old?.id ?? ++lastId, stamp });
    else if (old && !record) edits.set(path, undefined);
    else if (old && old.stamp !== stamp) restamped.set(path, { ...old, stamp });
  }
  return { edits, restamped };
}
