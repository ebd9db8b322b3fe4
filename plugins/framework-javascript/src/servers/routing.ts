import { HTTP_METHODS, type Value, type Wires } from '@crg/core';
import { textsIn } from '../project.js';

export const VERBS = `{${HTTP_METHODS},all}`;

const SYNONYMS: Record<string, string | undefined> = { all: 'ANY', del: 'DELETE' };
export const verbOf = (name: string): string => SYNONYMS[name.toLowerCase()] ?? name;

/**
 * A router's own `/` adds nothing to the path at which it is mounted. `/a{/:b}` is how path-to-regexp 8 writes
 * `/a/:b?`.
 */
export const pathsIn = (written: Value): string[] =>
  textsIn(written).map((path) =>
    path
      .replace(/\{(\/?:\w+)\}/g, '$1?')
      .replace(/\{(\/?\*\w+)\}/g, '$1')
      .replace(/^\/$/, ''),
  );

/** The last of `given` handles the request, and those before it are middleware. */
export function addRoutes(router: Value, method: string, paths: Value, given: readonly Value[], w: Wires): void {
  const chain = given.flatMap(({ items }) => items);
  for (const path of chain.length > 0 ? pathsIn(paths) : [])
    w.route({ router, method: verbOf(method), path, handlers: chain.slice(-1), middleware: chain.slice(0, -1) });
}

/** The arguments of `use([path], ...things)`. */
export function usedIn(call: Value, isRouter: (value: Value) => boolean): { paths: string[]; used: Value[] } {
  const [first] = call.arg(0).items;
  const isCode = first && (first.kind === 'function' || isRouter(first) || call.args.length === 1);
  const hasPath = first?.kind === 'text' || (!isCode && first?.method === '');
  return {
    paths: hasPath ? pathsIn(call.arg(0)) : [''],
    used: call.args.slice(hasPath ? 1 : 0).flatMap(({ items }) => items),
  };
}
