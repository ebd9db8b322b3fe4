import { compareText } from '@crg/core';
import type { Snapshot } from '@crg/indexer';
import type { Route } from '@crg/linker';
import type { ApiChange } from '@crg/reports';
import { mayStillBeServed } from './broken-links.js';
import type { Change } from './change.js';
import { lostSymbols } from './public-symbols.js';
import { nameOfRoute } from './wiring.js';

/** A parameter's name is no part of what a client sends. */
const shapeOf = ({ path }: Route): string => path.shown.replace(/\{[^?}]*\}/g, '{}');

function lostRoutes(change: Change, head: Snapshot): ApiChange[] {
  const [before, after] = [change.comparison.linker(), head.linker].map(({ routes }) =>
    routes.filter(({ isTest }) => !isTest),
  );
  const served = new Set(after.map((route) => `${route.wire.method} ${shapeOf(route)}`));
  const isServed = (route: Route): boolean =>
    [route.wire.method, 'ANY'].some((method) => served.has(`${method} ${shapeOf(route)}`));
  const runs = ({ wire }: Route): string => JSON.stringify(wire.handlers.ends);
  const known = new Set(before.map(({ name }) => name));
  return before
    .filter((route) => !isServed(route) && !route.name.includes('{?}') && !mayStillBeServed(route, head))
    .map((route) => {
      const heirs = route.wire.handlers.lambdas
        ? []
        : after.filter((other) => runs(other) === runs(route) && !known.has(other.name));
      const heir = heirs.find(({ wire }) => wire.method === route.wire.method) ?? heirs[0];
      const reason = heir ? 'the route has moved' : 'the route is gone';
      return { qualified_name: nameOfRoute(route), reason, before: route.name, after: heir?.name ?? null };
    });
}

/** What may break users outside the repository. */
export const apiChanges = (change: Change, head: Snapshot): ApiChange[] =>
  [...lostRoutes(change, head), ...lostSymbols(change, head)].sort((a, b) =>
    compareText(a.qualified_name, b.qualified_name),
  );
