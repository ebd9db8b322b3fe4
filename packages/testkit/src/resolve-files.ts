import type { EdgeKind, EdgeRecord, Language, NodeRecord } from '@crg/core';
import { createResolver, nameAt } from '@crg/resolver';
import { worldOf, type Files } from './memory-world.js';

export interface ResolvedFiles {
  nodes: NodeRecord[];
  /** Without CONTAINS and TESTED_BY, which the index derives. */
  edges: EdgeRecord[];
  /** The sorted, distinct qualified names at the end of a node's edges of one kind, CALLS unless given. */
  targetsOf(source: string, kind?: EdgeKind): string[];
}

/** The graph of some files, made in memory: no git and no index. */
export async function resolveFiles(languages: readonly Language[], files: Files): Promise<ResolvedFiles> {
  const world = await worldOf(languages, files);
  const resolver = createResolver(world);
  const nodes: NodeRecord[] = [];
  const edges: EdgeRecord[] = [];
  for (const path of [...world.sources].sort()) {
    const resolved = resolver.resolveFile(path);
    const language = world.languageOf(path)!;
    for (const symbol of world.factsOf(path)!.symbols) {
      nodes.push({
        kind: symbol.kind,
        name: symbol.name,
        qualified_name: symbol.kind === 'File' ? path : `${path}::${symbol.localName}`,
        file_path: path,
        line_start: symbol.lineStart,
        line_end: symbol.lineEnd,
        language: language.nameOf?.(path) ?? language.id,
        parent_name: symbol.parentName ?? null,
        is_test: resolved.isTest || !!symbol.isTest,
      });
    }
    for (const { kind, source, target, line } of resolved.edges) {
      edges.push({ kind, source: nameAt(world, source), target: nameAt(world, target), file_path: path, line });
    }
  }
  const targetsOf = (source: string, kind: EdgeKind = 'CALLS'): string[] =>
    [
      ...new Set(edges.filter((edge) => edge.source === source && edge.kind === kind).map((edge) => edge.target)),
    ].sort();
  return { nodes, edges, targetsOf };
}
