import { UNKNOWN } from '@crg/core';
import type { Snapshot } from '@crg/indexer';
import type { Route } from '@crg/linker';

const METHOD_AND_URL = /^(?:([a-z]+) +)?((?:https?:\/)?\/\S*)$/i;

const fixedParts = ({ path }: Route): number => path.segments.filter(({ kind }) => kind === 'literal').length;

/** The routes that a URL fits. People leave out a prefix such as `/api/v1`, and then do not mean a catch-all. */
export function routesAt({ linker }: Snapshot, method: string, url: string): readonly Route[] {
  const whole = linker.requests.sentFromAnywhere(method, url);
  if (whole.some(fixedParts) || !url.startsWith('/')) return whole;
  const underPrefix = linker.requests.sentFromAnywhere(method, UNKNOWN + url);
  return underPrefix.length > 0 ? underPrefix : whole;
}

/** The routes that `POST /users` or a bare URL means. None for any other text. */
export function routesNamedBy(snapshot: Snapshot, text: string): readonly Route[] {
  const [, method = 'ANY', url] = METHOD_AND_URL.exec(text.trim()) ?? [];
  const routes = url ? routesAt(snapshot, method.toUpperCase(), url) : [];
  // Without a method, `/users/signup` also fits `DELETE /users/{id}`.
  return routes.filter((route) => routes.every((other) => fixedParts(other) <= fixedParts(route)));
}
