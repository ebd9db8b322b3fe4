import type { End } from '@crg/core';
import type { Comparison, Snapshot } from '@crg/indexer';
import { mayStillBeServed } from '../change/broken-links.js';
import { nameOfRoute } from '../change/wiring.js';
import type { Crossings } from './imports.js';

const qualify = ({ file, name }: End): string => (name ? `${file}::${name}` : file);

/** The requests of another checkout that it does not serve itself, and that fit a Route of this one. */
export function requestsBy(other: Snapshot, head: Snapshot, comparison?: Comparison): Crossings {
  const found: Crossings = { edges: [], broken: [] };
  const base = comparison?.linker();
  if (head.linker.routes.length + (base?.routes.length ?? 0) === 0) return found;
  for (const path of new Set([...other.world.sources, ...other.world.configs])) {
    for (const need of other.needsOf(path)) {
      const request = other.linker.outgoing(path, need);
      if (!request) continue;
      const use = { source: qualify(need.source), file_path: path, line: need.line };
      const now = head.linker.requests.sentFromOutside(request);
      const lost = now.length > 0 ? [] : (base?.requests.sentFromOutside(request) ?? []);
      for (const route of [...now, ...lost]) found.edges.push({ ...use, kind: 'REQUESTS', target: nameOfRoute(route) });
      for (const route of lost.slice(0, 1)) {
        const reason = `requests ${route.name}, which is no longer there`;
        const isDoubtful = route.path.shown.includes('{?}') || mayStillBeServed(route, head);
        found.broken.push({ ...use, target: nameOfRoute(route), cause: 'missing', reason, isDoubtful });
      }
    }
  }
  return found;
}
