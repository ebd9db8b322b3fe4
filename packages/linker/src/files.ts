import { posix } from 'node:path';
import { UNKNOWN } from '@crg/core';
import type { Layout } from './layout.js';
import { matcherOf } from './patterns.js';

/** The files that the first of these paths to match any stands for. */
export function fileFinder(layout: Layout): (paths: readonly string[]) => readonly string[] {
  const known = new Map<string, string[]>();
  let assets: string[] | undefined;

  function matching(pattern: string): string[] {
    const start = pattern.split(UNKNOWN)[0];
    const wanted = pattern.split('/').filter(Boolean).map(matcherOf);
    return (assets ??= layout.paths.filter((path) => !layout.isSource(path)).sort()).filter((path) => {
      const parts = path.startsWith(start) ? path.split('/') : [];
      const isDeepEnough = pattern.endsWith('/') ? parts.length > wanted.length : parts.length === wanted.length;
      return isDeepEnough && wanted.every((matches, at) => matches(parts[at])) && layout.has(path);
    });
  }

  return (paths) => {
    for (const written of paths) {
      const path = posix.normalize(written.replace(/^\/+/, ''));
      if (layout.has(path)) return [path];
      const isPattern = path.includes(UNKNOWN) || path.endsWith('/');
      // Without a folder to start from, a pattern is only a guess.
      if (!isPattern || (!written.startsWith('/') && path.startsWith(UNKNOWN)) || path === UNKNOWN) continue;
      const found = known.get(path) ?? known.set(path, matching(path)).get(path)!;
      if (found.length > 0) return found;
    }
    return [];
  };
}
