import { ancestorsOf, type Framework, type Graph, type GraphNode, type Trait } from '@crg/core';
import { isWithin, type Inquiry } from '../repository/inquiry.js';

export const dependentFiles = (graph: Graph, file: string): string[] =>
  graph.nodesIn(file).flatMap((node) => graph.edgesInto(node).map((edge) => edge.source.file_path));

/** Whether no other file imports, runs or names anything in it. */
export const isUnseen = (graph: Graph, file: string): boolean =>
  dependentFiles(graph, file).every((other) => other === file);

const folderOf = (file: string): string => ancestorsOf(file)[0];

const hasTrait = (graph: Graph, file: string, trait: Trait): boolean =>
  graph.nodesIn(file).some(({ traits }) => traits.includes(trait));

/** Go runs a file's `init` for whatever loads its package. */
const withPackage = (graph: Graph, file: string): string[] =>
  hasTrait(graph, file, 'on-load') ? graph.files().filter((other) => folderOf(other) === folderOf(file)) : [file];

const isPlugIn = (nodes: readonly GraphNode[]): boolean =>
  nodes.some(({ kind }) => kind === 'Class') &&
  !nodes.some(({ is_test, traits }) => is_test || traits.includes('entry'));

/** Whether a framework of the repository loads a file by its place, as one of these kinds. */
export function isLoadedAs({ snapshot }: Inquiry, file: string, ...kinds: ('settings' | 'others')[]): boolean {
  const { world, linker } = snapshot;
  const loadsIt = (framework: Framework): boolean =>
    kinds.some((kind) => framework.loads?.[kind]?.test(file)) && linker.applies(framework);
  return world.frameworks?.some(loadsIt) ?? false;
}

/** The files that load this one themselves. */
function directLoaders(inquiry: Inquiry, file: string): string[] {
  const { graph, snapshot } = inquiry;
  const loaders = dependentFiles(graph, file);
  // A runner imports such a file for every test under its folder.
  if (hasTrait(graph, file, 'folder-setup'))
    loaders.push(...graph.files().filter((other) => isWithin(other, folderOf(file)) && graph.node(other)?.is_test));
  // What nothing imports, runs or names is loaded out of sight, as by a scan of its package.
  const isScanned = loaders.every((other) => other === file) && isPlugIn(graph.nodesIn(file));
  if (isScanned || isLoadedAs(inquiry, file, 'settings', 'others')) {
    const project = snapshot.linker.projectOf(file);
    loaders.push(...graph.files().filter((other) => isWithin(other, project) && graph.node(other)?.is_test));
  }
  for (const open of graph.openRequests?.() ?? [])
    if (open.routes.some(({ file_path }) => file_path === file))
      loaders.push(...open.senders.map((one) => one.file_path));
  return [...new Set(loaders)];
}

/** Gives some files, and all that may load one of them, however indirectly. A use that needs no import counts. */
export function loadersIn(inquiry: Inquiry): (files: Iterable<string>) => Set<string> {
  const known = new Map<string, string[]>();
  return (files) => {
    const found = new Set([...files].flatMap((file) => withPackage(inquiry.graph, file)));
    for (const file of found)
      for (const loader of known.get(file) ?? known.set(file, directLoaders(inquiry, file)).get(file)!)
        found.add(loader);
    return found;
  };
}
