import { compareText, CrgError } from '@crg/core';
import { isCodeLookup, redefinedLookups, spellersOfLost, type ParsedFile } from '@crg/resolver';
import { BaseView } from './base-view.js';
import type { FileRecord } from './file-record.js';
import type { TestOverride } from './graph/node-rows.js';
import { ingest } from './ingest.js';
import { SKIPPED } from './limits.js';
import { dependentsOf, lookupsChangedBy, parsedForFrameworks } from './resolve/resolution.js';
import type { Comparison, FileChange } from './snapshot.js';
import type { Source } from './source/source.js';
import type { State } from './state.js';
import type { Workspace } from './workspace.js';

export interface Head {
  state: State;
  source: Source;
  overrideOf: TestOverride;
  textOf(path: string): string | undefined;
}

/** Sees the base as the head with some files put back. Nothing is written to the store. */
export async function compare(
  workspace: Workspace,
  head: Head,
  { before: base, changes }: { before: Source; changes: FileChange[] },
): Promise<Comparison> {
  const { languages, contents } = workspace;
  const headWorld = head.state.world;
  const changed = new Set(changes.map(({ path }) => path));
  base.readTogether([...changed]);
  const paths = [...changed].filter((path) => languages.reads(path));
  const libraries = new Map([...languages.librariesFor(paths)].filter(([path]) => !headWorld.files.has(path)));
  const { records } = await ingest(workspace, {
    source: base,
    paths,
    libraries,
    keep: (key, content) => contents.hold(key, content),
  });
  const unfetched = [...records.values()].find((record) => record.skipped === SKIPPED.notFetched);
  if (unfetched) {
    throw new CrgError(
      `This partial clone lacks the base's ${unfetched.path}. Run git diff against the base once, which fetches it.`,
    );
  }
  const edits = new Map<string, FileRecord | undefined>(
    [...paths, ...libraries.keys()].map((path) => [path, records.get(path)]),
  );
  const world = headWorld.edited(edits);
  const lookups = lookupsChangedBy(head.state, world, edits);
  const dependents = dependentsOf(head.state, edits, lookups);
  const findRedirected = (): string[] => {
    const redefined = redefinedLookups(world, headWorld, paths);
    const others = lookups.filter((key) => !redefined.has(key));
    return [
      ...new Set([...dependentsOf(head.state, edits, others), ...spellersOfLost(world, headWorld, paths, dependents)]),
    ];
  };
  let found: string[] | undefined;
  const redirected = (): string[] => (found ??= findRedirected());
  const withChanged = (files: readonly string[]): string[] =>
    [...files, ...paths].filter((path) => headWorld.sources.has(path)).sort(compareText);
  const parsed = new Map<string, ParsedFile>();
  for (const path of [...paths, ...dependents]) {
    const file = await parsedForFrameworks(world, path);
    if (file) parsed.set(path, file);
  }
  const hasLostFiles = changes.some(({ status }) => status === 'deleted');
  const view = new BaseView(workspace, head, {
    source: base,
    world,
    changed: paths,
    affected: dependents,
    redirected,
    parsed,
    hasLostFiles,
  });
  return {
    changes,
    world,
    affected: withChanged(dependentsOf(head.state, edits, lookups.filter(isCodeLookup))),
    redirected: () => withChanged(redirected()),
    graph: () => view.graph,
    linker: () => view.linker,
    rewired: [...dependents, ...paths].sort(compareText),
    needsOf: (path) => view.needsOf(path),
    textOf: (path) => (changed.has(path) || !base.objects.has(path) ? base : head).textOf(path),
  };
}
