import {
  ancestorsOf,
  appendTo,
  compareText,
  SHARED_ROUTER,
  UNKNOWN,
  withPrefixes,
  type Code,
  type MiddlewareWire,
  type MountWire,
  type Offer,
  type RouteFilter,
  type RouterWire,
  type RouteWire,
} from '@crg/core';
import { least, type Layout } from './layout.js';
import { joinPaths, parseRoutePath, type RoutePath } from './route-path.js';

/** A handler at one whole path. */
export interface Route {
  /** `GET /items/{id}`. */
  readonly name: string;
  /** Its qualified name after `path::`. */
  readonly localName: string;
  readonly wire: RouteWire;
  readonly path: RoutePath;
  /** The names by which code asks for its path. */
  readonly aliases: Set<string>;
  /** The ids of the apps that serve it. */
  readonly apps: Set<string>;
  readonly middleware: Code[];
  /** Only test code registers or mounts it. */
  isTest: boolean;
  /** Its place in the order of registration. */
  readonly rank: number;
}

type Place = Pick<Offer, 'file' | 'line'>;

/** A route as seen from one of the routers above it. */
interface Climb {
  readonly router: string;
  readonly method: string;
  readonly path: string;
  readonly name?: string;
  /** Where it was put on each router so far, the outermost first. */
  readonly trail: readonly Place[];
  readonly passed: readonly string[];
  readonly middleware: readonly Code[];
  readonly isTest: boolean;
}

/** Routers that are mounted in each other many times over would give no end of paths. */
const MAX_PLACEMENTS = 64;
const MAX_STEPS = 2000;

function compareTrails(a: readonly Place[], b: readonly Place[]): number {
  for (let at = 0; at < a.length && at < b.length; at++) {
    const order = compareText(a[at].file, b[at].file) || a[at].line - b[at].line;
    if (order) return order;
  }
  return 0;
}

/** Whether a route lies under a filter's path, or with `isExact` at it. Prefixes that settings add do not count. */
function passes(climb: Climb, { path = '', method = 'ANY' }: Partial<RouteFilter>, isExact = false): boolean {
  if (method !== 'ANY' && climb.method !== 'ANY' && method !== climb.method) return false;
  if (!path && !isExact) return true;
  const [own, wanted] = [withPrefixes(climb.path, () => ''), path].map((one) => parseRoutePath(one).segments);
  if (isExact && own.length > wanted.length && wanted.at(-1)?.kind !== 'rest') return false;
  return wanted.every((segment, at) => segment.isOptional || (at < own.length && segment.fits(own[at].shown)));
}

const isExcepted = (climb: Climb, { except }: RouterWire | MiddlewareWire): boolean =>
  except?.some((filter) => passes(climb, filter, true)) ?? false;

/** Follows mounts from each route up to the apps that serve it. */
class RouterTree {
  readonly #options = new Map<string, RouterWire[]>();
  readonly #mounts = new Map<string, MountWire[]>();
  /** By their parent, the mounts whose child shares its middleware. */
  readonly #sharing = new Map<string, MountWire[]>();
  readonly #middleware = new Map<string, MiddlewareWire[]>();

  constructor(
    offers: readonly Offer[],
    private readonly layout: Layout,
    private readonly projectOf: (path: string) => string,
  ) {
    for (const offer of offers) {
      if (offer.type === 'router') appendTo(this.#options, this.#key(offer.router, offer), offer);
      else if (offer.type === 'mount') appendTo(this.#mounts, this.#key(offer.child, offer), offer);
      else if (offer.type === 'middleware') appendTo(this.#middleware, this.#key(offer.router, offer), offer);
      if (offer.type === 'mount' && offer.sharesMiddleware)
        appendTo(this.#sharing, this.#key(offer.parent, offer), offer);
    }
  }

  placementsOf(wire: RouteWire): Climb[] {
    const { router, method, path, name, file } = wire;
    const isTest = this.layout.isTest(file);
    const pending: Climb[] = [
      { router: this.#key(router, wire), method, path, name, trail: [wire], passed: [], middleware: [], isTest },
    ];
    const placements: Climb[] = [];
    for (let at = 0; at < pending.length && at < MAX_STEPS && placements.length < MAX_PLACEMENTS; at++) {
      const climb = pending[at];
      const options = this.#visible(this.#options, climb);
      const middleware = [...this.#middlewareFor(climb), ...climb.middleware];
      const own = {
        prefix: options.find(({ prefix }) => prefix !== undefined)?.prefix,
        namePrefix: options.find(({ namePrefix }) => namePrefix !== undefined)?.namePrefix,
      };
      const under = ({ prefix = '', namePrefix = '' }, inner: Climb): Climb => ({
        ...inner,
        middleware,
        path: joinPaths(prefix, inner.path),
        name: inner.name && namePrefix + inner.name,
      });
      const mounts = (this.#mounts.get(climb.router) ?? []).filter(
        (mount) => ![climb.router, ...climb.passed].includes(this.#key(mount.parent, mount)),
      );
      const isRoot = options.some((option) => option.isRoot);
      const isUnmounted = mounts.every(({ file }) => !climb.isTest && this.layout.isTest(file));
      if (isRoot || (isUnmounted && !options.some(({ needsMount }) => needsMount))) {
        const isAdrift = !isRoot && options.some(({ isPart }) => isPart);
        placements.push(under({ prefix: isAdrift ? UNKNOWN : '' }, under(own, climb)));
      }
      for (const mount of mounts) {
        const kept = (key: keyof typeof own): string | undefined =>
          mount.replaces && mount[key] !== undefined ? '' : own[key];
        const inner = under({ prefix: kept('prefix'), namePrefix: kept('namePrefix') }, climb);
        pending.push({
          ...under(mount, inner),
          router: this.#key(mount.parent, mount),
          trail: [mount, ...climb.trail],
          passed: [...climb.passed, climb.router],
          middleware: mount.middleware ? [mount.middleware, ...middleware] : middleware,
          isTest: climb.isTest || this.layout.isTest(mount.file),
        });
      }
    }
    return placements.map((climb) => ({ ...climb, path: this.#withPrefixes(climb, wire) }));
  }

  #withPrefixes(climb: Climb, wire: RouteWire): string {
    return withPrefixes(climb.path, (name, rest) => {
      const folders = ancestorsOf(wire.file);
      const settings = this.#visible(this.#options, { ...climb, router: this.#key(SHARED_ROUTER + name, wire) });
      const [nearest] = least(settings, ({ file }) => folders.findIndex((one) => !one || file.startsWith(`${one}/`)));
      return nearest && !isExcepted(climb, nearest) ? (nearest.prefix ?? '') + rest : '';
    });
  }

  #key(router: string, { file }: Place): string {
    return router.startsWith(SHARED_ROUTER) ? `${router}\0${this.projectOf(file)}` : router;
  }

  /** What a test does to a router holds only for the test's own routes. */
  #visible<Wire extends Place>(wires: Map<string, Wire[]>, { router, isTest }: Climb): Wire[] {
    return wires.get(router)?.filter(({ file }) => isTest || !this.layout.isTest(file)) ?? [];
  }

  #middlewareFor(climb: Climb): Code[] {
    const [placed] = climb.trail;
    return this.#middlewareOn(climb, new Set([climb.router, ...climb.passed]))
      .filter(({ isOrdered, file, line }) => !isOrdered || file !== placed.file || line <= placed.line)
      .filter((wire) => passes(climb, wire) && !isExcepted(climb, wire))
      .map(({ code }) => code);
  }

  /** What a child shares counts as registered where the child is mounted. */
  #middlewareOn(climb: Climb, seen: Set<string>): MiddlewareWire[] {
    const shared = this.#visible(this.#sharing, climb).flatMap((mount) => {
      const router = this.#key(mount.child, mount);
      const wires = seen.has(router) ? [] : this.#middlewareOn({ ...climb, router }, seen.add(router));
      return wires.map((wire) => ({ ...wire, file: mount.file, line: mount.line }));
    });
    return [...this.#visible(this.#middleware, climb), ...shared];
  }
}

/**
 * A function that is given its path is read on its own, where that is unknown, and once for each caller. The callers'
 * readings then replace its own.
 */
function withoutUnfilled(offers: readonly Offer[]): Offer[] {
  const isPlaced = (offer: Offer): offer is RouteWire | MountWire => offer.type === 'route' || offer.type === 'mount';
  const isFilled = (wire: RouteWire | MountWire): boolean =>
    !(wire.type === 'route' ? wire.path : wire.prefix)?.includes(UNKNOWN);
  const keyOf = (wire: RouteWire | MountWire): string =>
    [wire.file, wire.line, ...(wire.type === 'route' ? [wire.router, wire.method] : [wire.parent, wire.child])].join(
      '\0',
    );
  const filled = new Set(offers.filter(isPlaced).filter(isFilled).map(keyOf));
  return offers.filter((offer) => !isPlaced(offer) || isFilled(offer) || !filled.has(keyOf(offer)));
}

/** Every route, in the order of registration. One that several apps serve at the same path is listed once. */
export function routesOf(given: readonly Offer[], layout: Layout, projectOf: (path: string) => string): Route[] {
  const offers = withoutUnfilled(given);
  const tree = new RouterTree(offers, layout, projectOf);
  const placed = offers
    .flatMap((wire) => (wire.type === 'route' ? tree.placementsOf(wire).map((climb) => ({ wire, climb })) : []))
    .sort((a, b) => Number(a.climb.isTest) - Number(b.climb.isTest) || compareTrails(a.climb.trail, b.climb.trail));
  const routes: Route[] = [];
  const namesakes = new Map<string, Route[]>();
  for (const { wire, climb } of placed) {
    const path = parseRoutePath(climb.path);
    const name = `${wire.method} ${path.shown}`;
    const others = namesakes.get(`${wire.file}::${name}`) ?? [];
    let route = others.find((other) => other.wire.line === wire.line);
    if (!route) {
      const localName = others.length > 0 ? `${name}#${others.length + 1}` : name;
      const { isTest } = climb;
      route = {
        name,
        localName,
        wire,
        path,
        aliases: new Set(),
        apps: new Set(),
        middleware: [],
        isTest,
        rank: routes.length,
      };
      routes.push(route);
      appendTo(namesakes, `${wire.file}::${name}`, route);
    }
    route.apps.add(climb.router);
    if (climb.name) route.aliases.add(climb.name);
    if (route.isTest || !climb.isTest)
      route.middleware.push(...climb.middleware, ...(route.wire === wire ? [] : [wire.handlers]));
  }
  return routes;
}
