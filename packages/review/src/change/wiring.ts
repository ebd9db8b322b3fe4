import type { Graph, GraphNode } from '@crg/core';
import type { Comparison, FileChange, Snapshot } from '@crg/indexer';
import { endOfRoute, type Route } from '@crg/linker';
import type { ChangedDependency } from '@crg/reports';

/** The qualified names of the changed nodes that are no symbols: at the head, or of those that are gone at the base. */
export interface ChangedWiring {
  present: string[];
  deleted: string[];
}

export function nameOfRoute(route: Route): string {
  const { file, name } = endOfRoute(route);
  return `${file}::${name}`;
}

/** Equal for a route that has only moved. */
const behaviourOf = ({ name, wire, middleware }: Route): string =>
  JSON.stringify([
    name,
    [...middleware, wire.middleware, wire.handlers].flatMap((code) => code?.ends.map((end) => end.name) ?? []),
  ]);

export function changedWiring(
  comparison: Comparison,
  head: Snapshot,
  files: readonly FileChange[],
  dependencies: readonly ChangedDependency[],
): ChangedWiring {
  const changed: ChangedWiring = { present: [], deleted: [] };
  for (const { path, status } of files) {
    if (!head.world.sources.has(path) && !comparison.world.sources.has(path))
      changed[status === 'deleted' ? 'deleted' : 'present'].push(path);
  }
  for (const { file_path, name, after } of dependencies)
    changed[after === null ? 'deleted' : 'present'].push(`${file_path}::${name}`);
  if (files.length < comparison.changes.length) return changed;
  const [before, after] = [comparison.linker(), head.linker].map(({ routes }) =>
    routes.filter(({ isTest }) => !isTest),
  );
  const [behaviours, names] = [new Set(before.map(behaviourOf)), new Set(after.map(({ name }) => name))];
  changed.present.push(...after.filter((route) => !behaviours.has(behaviourOf(route))).map(nameOfRoute));
  changed.deleted.push(...before.filter(({ name }) => !names.has(name)).map(nameOfRoute));
  return changed;
}

/** Whether code uses a file that is not code, directly or through other such files. */
export function isUsedByCode(graph: Graph, file: GraphNode): boolean {
  const users = new Set([file]);
  for (const user of users) {
    if (!user.traits.includes('data')) return true;
    for (const { source } of graph.edgesInto(user)) users.add(source);
  }
  return false;
}
