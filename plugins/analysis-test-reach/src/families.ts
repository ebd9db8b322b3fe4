import { ancestorsOf, appendTo, type Graph, type GraphNode } from '@crg/core';
import { closure, folderOf, isUse } from './relations.js';

/** Fewer siblings may well be the parts of one program, which all run. */
const LEAST_MEMBERS = 5;
/** A sibling that this many others use is their common code. */
const LEAST_SHARERS = 2;

/**
 * Sibling files or folders among which a program picks at run time: providers, drivers, backends. For each member's
 * path, the members whose Tests may run it: itself, and those that build on it.
 */
export type Family = ReadonlyMap<string, readonly string[]>;

/** A file, and the folders around it but the root. */
export const placesOf = (file: string): string[] => [file, ...ancestorsOf(file).slice(0, -1)];

/** The files and folders that hold the nodes, among the entries of the folder that has the most such. */
function widestSpread(nodes: readonly GraphNode[]): Set<string> {
  const files = new Set(nodes.filter(({ is_test }) => !is_test).map(({ file_path }) => file_path));
  const byFolder = new Map<string, string[]>();
  for (const place of new Set([...files].sort().flatMap(placesOf))) appendTo(byFolder, folderOf(place), place);
  return new Set([...byFolder.values()].reduce((most, places) => (places.length > most.length ? places : most), []));
}

/** For each file and folder, the other entries of its folder whose production code uses it. */
function usersAmongSiblings(graph: Graph): Map<string, Set<string>> {
  const users = new Map<string, Set<string>>();
  for (const [source, target] of graph.fileLinks()) {
    let start = 0;
    for (let at = 0; at < source.length && source[at] === target[at]; at++) if (source[at] === '/') start = at + 1;
    const [user, used] = [source, target].map((file) => file.slice(0, `${file}/`.indexOf('/', start)));
    (users.get(used) ?? users.set(used, new Set()).get(used)!).add(user);
  }
  return users;
}

/** Finds the plug-ins among the candidates of a guess, and tells which of them a Test uses. */
export class Families {
  #lazyUsers: Map<string, Set<string>> | undefined;
  readonly #used = new Map<GraphNode, readonly string[]>();

  constructor(private readonly graph: Graph) {}

  /** There is one if many of the candidates lie side by side, in files or folders that hardly use each other. */
  among(candidates: readonly GraphNode[]): Family | undefined {
    if (candidates.length < LEAST_MEMBERS) return undefined;
    const siblings = widestSpread(candidates);
    if (siblings.size < LEAST_MEMBERS) return undefined;
    const users = (this.#lazyUsers ??= usersAmongSiblings(this.graph));
    const usersIn = (places: Set<string>, used: string): string[] =>
      [...(users.get(used) ?? [])].filter((user) => places.has(user));
    const members = new Set([...siblings].filter((place) => usersIn(siblings, place).length < LEAST_SHARERS));
    if (members.size < LEAST_MEMBERS) return undefined;
    return new Map([...members].map((member) => [member, [...closure([member], (used) => usersIn(members, used))]]));
  }

  /** The files and folders of the production code that a Test or suite uses itself, or in its hooks or around it. */
  usedBy(scope: GraphNode): readonly string[] {
    const known = this.#used.get(scope);
    if (known) return known;
    const { graph } = this;
    const parent = graph.parentOf(scope);
    const hooks = graph.childrenOf(scope).filter(({ traits }) => traits.includes('setup'));
    const files = [scope, ...hooks]
      .flatMap((node) => graph.edgesFrom(node))
      .filter((edge) => !edge.target.is_test && isUse(graph, edge))
      .map(({ target }) => target.file_path);
    const around = parent?.is_test ? this.usedBy(parent) : [];
    const places = [...new Set([...around, ...[...new Set(files)].flatMap(placesOf)])];
    this.#used.set(scope, places);
    return places;
  }
}
