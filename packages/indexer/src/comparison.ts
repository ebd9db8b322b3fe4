import {
  CrgError,
  compareText,
  createGraph,
  type Graph,
  type NodeInput,
  type NodePlace,
  type ResolvedFile,
} from '@crg/core';
import { nameAt } from '@crg/resolver';
import type { FileRecord } from './file-record.js';
import { assignSlots, nodeOf, nodesOf, qualify, type TestOverride } from './graph/node-rows.js';
import type { IndexedWorld } from './indexed-world.js';
import { ingest } from './ingest.js';
import { SKIPPED } from './limits.js';
import { FileResolver, dependentsOf, unresolvedFile } from './resolution.js';
import type { Comparison } from './snapshot.js';
import { differences, type Suspects } from './source/differences.js';
import type { Source } from './source/source.js';
import type { State } from './state.js';
import type { Workspace } from './workspace.js';

export interface Head {
  state: State;
  source: Source;
  overrideOf: TestOverride;
}

/** Sees the base as the head with some files put back. Nothing is written to the store. */
export async function compare(workspace: Workspace, head: Head, base: Source, suspects: Suspects): Promise<Comparison> {
  const { languages, contents } = workspace;
  const headWorld = head.state.world;
  const changes = await differences(workspace, base, head.source, headWorld.files, suspects);
  const paths = changes.map((change) => change.path).filter((path) => languages.reads(path));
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
  const affected = [...dependentsOf(head.state, world, edits), ...paths.filter((path) => headWorld.sources.has(path))];
  let graph: Graph | undefined;
  return {
    changes,
    world,
    affected: affected.sort(compareText),
    graph: () =>
      (graph ??= graphOf(
        workspace,
        head,
        world,
        [...new Set([...affected, ...paths])].filter((path) => world.sources.has(path)),
      )),
    textOf: (path) => base.textOf(path),
  };
}

/** These files' nodes and edges, and the nodes of the files that those edges reach. */
function graphOf(workspace: Workspace, head: Head, world: IndexedWorld, paths: string[]): Graph {
  const resolver = new FileResolver(workspace, world);
  const resolved = new Map<string, ResolvedFile>(
    paths.sort(compareText).map((path) => [path, resolver.resolve(path).resolved]),
  );
  const files = new Set(paths);
  const nameOf = (place: NodePlace): string => (files.add(place.file), nameAt(world, place));
  const edges = [...resolved].flatMap(([file_path, file]) =>
    file.edges.map((edge) => ({ ...edge, source: nameOf(edge.source), target: nameOf(edge.target), file_path })),
  );
  const constructors = [...resolved.values()]
    .flatMap((file) => file.constructors)
    .map(({ type, constructor }) => ({ type: nameOf(type), constructor: nameOf(constructor) }));

  const nodes = [...files]
    .filter((path) => world.sources.has(path))
    .flatMap((path): NodeInput[] => {
      const facts = world.factsOf(path)!;
      const file = resolved.get(path) ?? unresolvedFile(head.state.world.files.get(path)?.isTest);
      const source = {
        path,
        facts,
        language: world.languageOf(path)!,
        resolved: file,
        override: head.overrideOf(path),
      };
      const { language, rows } = nodesOf(source, assignSlots(facts.symbols));
      return rows.map((row) => ({
        ...nodeOf(path, language, row, 0),
        parent: qualify(path, rows[row.parent].localName),
      }));
    });
  const names = new Set(nodes.map((node) => node.qualified_name));
  return createGraph({
    nodes,
    edges: edges.filter(({ source, target }) => names.has(source) && names.has(target)),
    constructors: constructors.filter(({ type, constructor }) => names.has(type) && names.has(constructor)),
  });
}
