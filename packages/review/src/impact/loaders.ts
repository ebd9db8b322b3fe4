import type { Graph, GraphNode } from '@crg/core';
import { isWithin, type Inquiry } from '../repository/inquiry.js';

export const dependentFiles = (graph: Graph, file: string): string[] =>
  graph.nodesIn(file).flatMap((node) => graph.edgesInto(node).map((edge) => edge.source.file_path));

const isPlugIn = (nodes: readonly GraphNode[]): boolean =>
  nodes.some(({ kind }) => kind === 'Class') &&
  !nodes.some(({ is_test, traits }) => is_test || traits.includes('entry'));

const CONFIG_FOLDER = /(^|\/)(config|bootstrap)\/.*\.(rb|php)$/;
const SETTINGS_MODULE = /(^|\/)(?!app_)\w*settings\w*(\/\w+)?\.py$/;

/** Whether a framework may load a file by its place when it starts, and so for every test. */
export function setsUpApplication(graph: Graph, file: string): boolean {
  const isSetting = ({ kind, name }: GraphNode): boolean => kind === 'Variable' && name === name.toUpperCase();
  return CONFIG_FOLDER.test(file) || (SETTINGS_MODULE.test(file) && graph.nodesIn(file).some(isSetting));
}

/** Django imports these from each app. */
const isDiscovered = (graph: Graph, file: string): boolean =>
  /(^|\/)(admin|apps)\.py$/.test(file) && graph.nodesIn(file).some(({ traits }) => traits.includes('entry'));

/** The files that load this one themselves. */
function directLoaders({ graph, snapshot }: Inquiry, file: string): string[] {
  const folder = file.slice(0, file.lastIndexOf('/') + 1);
  const inFolder = (): string[] => graph.files().filter((other) => other.startsWith(folder));
  const loaders = dependentFiles(graph, file);
  // A runner imports such a file for every test under its folder.
  if (graph.nodesIn(file).some((node) => node.traits.includes('folder-setup')))
    loaders.push(...inFolder().filter((other) => graph.node(other)?.is_test));
  // What nothing imports, runs or names is loaded out of sight, as by a scan of its package.
  // Ruby loads a class by a computed name too, so there a test that names it is not its only user.
  const isAside = (other: string): boolean => other === file || (file.endsWith('.rb') && !!graph.node(other)?.is_test);
  const isScanned = loaders.every(isAside) && isPlugIn(graph.nodesIn(file));
  if (isScanned || isDiscovered(graph, file) || setsUpApplication(graph, file)) {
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
    const found = new Set(files);
    for (const file of found)
      for (const loader of known.get(file) ?? known.set(file, directLoaders(inquiry, file)).get(file)!)
        found.add(loader);
    return found;
  };
}
