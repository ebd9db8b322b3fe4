import {
  compareEdges,
  byQualifiedName,
  isLibraryPath,
  KIND,
  specifierIn,
  type EdgeRecord,
  type FileFacts,
  type GraphEdge,
  type GraphNode,
} from '@crg/core';
import type { Snapshot } from '@crg/indexer';
import type { World } from '@crg/resolver';
import { edgeRecord } from '../answers/records.js';
import type { Change } from './change.js';
import { compareImports, foreignUses, rootOf } from './imports.js';

/**
 * A symbol with the same tokens that now uses something else, since an import points elsewhere. `via` is the use that
 * differs.
 */
export interface Rewired {
  node: GraphNode;
  via: EdgeRecord;
}

/**
 * Whether an imported name leads out of the repository. An import that names no module is judged by the edges of its
 * use.
 */
function leadsOutside(head: Snapshot, facts: FileFacts, user: GraphNode, name: string, line: number): boolean {
  const { value = 0 } =
    facts.declarations.find((declaration) => declaration.kind === 'import' && declaration.name === name) ?? {};
  const root = rootOf(facts, value);
  if (root[KIND] !== 'module') return !head.graph.edgesFrom(user).some((edge) => edge.line === line);
  const target = head.world
    .languageOf(user.file_path)
    ?.resolveModule?.(specifierIn(root), user.file_path, head.project);
  return !target || ('file' in target && isLibraryPath(target.file));
}

/** Uses of a name that is now imported from another outside module. No edge shows those. */
function* outsideUses(
  head: Snapshot,
  path: string,
  facts: FileFacts,
  repointed: ReadonlySet<string>,
): Generator<Rewired> {
  for (const { localName, name, line } of repointed.size > 0 ? foreignUses(facts) : []) {
    const source = localName ? `${path}::${localName}` : path;
    const node = repointed.has(name) ? head.graph.node(source) : undefined;
    if (node && leadsOutside(head, facts, node, name, line)) {
      yield { node, via: { kind: 'DEPENDS_ON', source, target: name, file_path: path, line } };
    }
  }
}

/**
 * Tells the edges that follow from a name taken from elsewhere. Others may differ just because an inferred type does.
 */
function importedIn(world: World, path: string): (edge: GraphEdge) => boolean {
  let lines: Set<number> | undefined;
  return ({ kind, line }) => {
    if (kind === 'INHERITS' || kind === 'IMPLEMENTS') return true;
    lines ??= new Set(foreignUses(world.factsOf(path)!).map((use) => use.line));
    return kind !== 'IMPORTS_FROM' && kind !== 'OVERRIDES' && lines.has(line);
  };
}

function* differingUses(change: Change, head: Snapshot): Generator<Rewired> {
  const { comparison } = change;
  const base = comparison.graph();
  for (const path of comparison.redirected()) {
    const oldPath = change.renames.get(path) ?? path;
    const [wasImported, isImported] = [importedIn(comparison.world, oldPath), importedIn(head.world, path)];
    for (const old of base.nodesIn(oldPath)) {
      const node = change.survivorOf(old);
      if (node?.file_path !== path) continue;
      const [before, after] = [base.edgesFrom(old), head.graph.edgesFrom(node)];
      const had = new Set(before.map(({ target }) => change.survivorOf(target)));
      // The loss of a deleted target is followed from that target.
      const has = new Set([undefined, ...after.map(({ target }) => target)]);
      const gained = after.filter((edge) => !had.has(edge.target) && isImported(edge));
      const lost = before.filter((edge) => !has.has(change.survivorOf(edge.target)) && wasImported(edge));
      for (const edge of gained.length > 0 ? gained : lost) yield { node, via: edgeRecord(edge) };
    }
  }
}

export function rewiredBy(change: Change, head: Snapshot): Rewired[] {
  const worlds = [change.comparison.world, head.world];
  let found: Rewired[] = [];
  // Resolving the base is costly, and needless while every name still leads where it did.
  let mayDiffer = change.symbols.some((symbol) => symbol.change === 'moved');
  for (const { path } of change.files) {
    const [before, after] = worlds.map((world) => world.factsOf(path));
    const imports = before && after && compareImports(before, after);
    mayDiffer ||= imports
      ? imports.differ
      : worlds.some(({ sources, configs }) => sources.has(path) || configs.has(path));
    if (imports) found = found.concat([...outsideUses(head, path, after, imports.repointed)]);
  }
  if (mayDiffer) found = found.concat([...differingUses(change, head)]);
  const seeds = new Set(change.seeds.map(({ node }) => node));
  return found
    .sort((a, b) => byQualifiedName(a.node, b.node) || compareEdges(a.via, b.via))
    .filter(({ node }, index, all) => !seeds.has(node) && node !== all[index - 1]?.node);
}
