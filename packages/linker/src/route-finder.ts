import { appendTo, routeNamedIn, UNKNOWN } from '@crg/core';
import { least, preferring } from './layout.js';
import { matcherOf, mayBeEqual } from './patterns.js';
import { KINDS, type Segment } from './route-path.js';
import type { Route } from './routes.js';

interface Branch {
  readonly literals: Map<string, Branch>;
  readonly others: Map<string, { segment: Segment; branch: Branch }>;
  readonly routes: Route[];
}

interface Fit {
  readonly route: Route;
  /** How many unknown parts of the request were taken to be fixed parts of the route. */
  readonly guesses: number;
}

export interface Request {
  readonly method: string;
  readonly url: string;
  readonly isBound: boolean;
}

/** `possible` if the request may go to a route of the repository, and it cannot be told which. */
export type Found = readonly Route[] | 'possible';

const LOOPBACK = /^(localhost|[\w.-]+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/i;
/** How many parts of a path an unknown base may hold. */
const MAX_BASE_DEPTH = 4;
const MAX_SEGMENTS = 40;

const newBranch = (): Branch => ({ literals: new Map(), others: new Map(), routes: [] });

/** A request's path, which starts with `UNKNOWN` where its base is not known. Undefined if it leaves the repository. */
function pathOf({ url, isBound }: Request): string | undefined {
  const [, scheme, authority, path] = /^([a-z][a-z\d+.-]*:|\uE000:)?(?:\/\/([^/?#]*))?([^?#]*)/i.exec(url)!;
  if (scheme && !/^(https?|wss?|\uE000):$/i.test(scheme)) return undefined;
  const host = authority?.replace(/^.*@|:[\d\uE000]*$/g, '');
  if (host === undefined)
    return path.startsWith('/') ? path : UNKNOWN + (path.startsWith(UNKNOWN) ? path.slice(1) : `/${path}`);
  if (host === UNKNOWN) return UNKNOWN + path;
  return isBound || LOOPBACK.test(host) ? path || '/' : undefined;
}

/** A path in which an unknown part may stand for any number of parts, or for none. */
const loosely = (path: string): string =>
  path
    .toLowerCase()
    .replace(/\/*\uE000[/\uE000]*/g, UNKNOWN)
    .replace(/\/$/, '');

const outlineOf = ({ path }: Route): string => loosely(path.shown.replace(/\{[^{}]*\}/g, UNKNOWN));

export const takesMethod = (taken: string, sent: string): boolean =>
  sent === 'ANY' || taken === 'ANY' || taken === sent || (sent === 'HEAD' && taken === 'GET');

const takes = ({ wire }: Route, method: string): boolean => takesMethod(wire.method, method);

function bySpecificity(a: Route, b: Route): number {
  const [ours, theirs] = [a.path.segments, b.path.segments];
  for (let at = 0; at < ours.length && at < theirs.length; at++) {
    const order = KINDS.indexOf(ours[at].kind) - KINDS.indexOf(theirs[at].kind);
    if (order) return order;
  }
  return ours.length - theirs.length || Number(a.wire.method === 'ANY') - Number(b.wire.method === 'ANY');
}

const byOrder = (a: Route, b: Route): number =>
  (a.wire.order === 'specific' && b.wire.order === 'specific' ? bySpecificity(a, b) : 0) || a.rank - b.rank;

/** Finds the routes that a request fits. */
export class RouteFinder {
  readonly #root = newBranch();
  readonly #named = new Map<string, Route[]>();
  readonly #fits = new Map<string, Fit[]>();
  #outlines: string[] | undefined;

  constructor(private readonly routes: readonly Route[]) {
    for (const route of routes) {
      for (const alias of route.aliases) appendTo(this.#named, alias, route);
      const { segments } = route.path;
      // A path of which nothing is known fits nothing.
      if (segments.some(({ kind }) => kind === 'unknown') && !segments.some(({ kind }) => kind === 'literal')) continue;
      segments.reduce((branch, segment) => grow(branch, segment), this.#root).routes.push(route);
    }
  }

  /** `narrow` keeps those of the fitting routes that are the sender's own. */
  find(request: Request, narrow: (routes: readonly Route[]) => readonly Route[]): Found {
    const name = routeNamedIn(request.url);
    if (name !== undefined) return this.#byName(name, request.method, narrow);
    const path = pathOf(request);
    if (path === undefined) return [];
    const fits = this.#fitting(path).filter(({ route }) => takes(route, request.method));
    const own = new Set(narrow(fits.map(({ route }) => route)));
    const best = least(
      fits.filter(({ route }) => own.has(route)),
      ({ guesses }) => guesses,
    );
    if (best.length === 0 || (best[0].guesses > 0 && new Set(best.map(({ route }) => route.path.shown)).size > 1))
      return 'possible';
    let routes = best.map(({ route }) => route);
    routes = preferring(routes, (route) => route.path.segments[0]?.kind !== 'unknown');
    // A catch-all is not made the better fit by a slash.
    const isOff = (route: Route): boolean => route.path.endsInSlash !== (path.length > 1 && path.endsWith('/'));
    const shownOf = (route: Route): string => route.path.shown.replace(/\/$/, '');
    routes = routes.filter(
      (route) => !isOff(route) || !routes.some((other) => !isOff(other) && shownOf(other) === shownOf(route)),
    );
    routes.sort(byOrder);
    // Apps do not hide each other's routes, nor does one method another's where the method is not known.
    const rivals = (a: Route, b: Route): boolean =>
      [...a.apps].some((app) => b.apps.has(app)) && (request.method !== 'ANY' || takes(a, b.wire.method));
    return routes.filter((route, at) => !routes.slice(0, at).some((earlier) => rivals(earlier, route)));
  }

  /** The routes that a `possible` request may mean, by any method. None if it may mean all. */
  mayBeMeantBy(request: Request): Route[] {
    const name = routeNamedIn(request.url);
    if (name !== undefined) return this.#mayBeNamedBy(name);
    const path = pathOf(request);
    // Where nothing fits, the routes' own paths may have been misread.
    if (!path || [path, path.replace(/\uE000$/, '')].every((one) => this.#fitting(one).length === 0)) return [];
    const sent = loosely(path);
    const outlines = (this.#outlines ??= this.routes.map(outlineOf));
    return this.routes.filter((_, at) => mayBeEqual(sent, outlines[at]));
  }

  /** Their own names may be unknown too, in part or whole. */
  #mayBeNamedBy(name: string): Route[] {
    if (!name.includes(UNKNOWN) || !name.replaceAll(UNKNOWN, '')) return [];
    const fitting = this.routes.filter(({ aliases }) => [...aliases].some((alias) => mayBeEqual(name, alias)));
    return fitting.length > 0 ? [...fitting, ...this.routes.filter(({ aliases }) => aliases.size === 0)] : [];
  }

  #byName(name: string, method: string, narrow: (routes: readonly Route[]) => readonly Route[]): Found {
    if (name.includes(UNKNOWN)) return 'possible';
    const routes = narrow(this.#named.get(name) ?? []);
    return routes.length > 0 ? preferring(routes, (route) => takes(route, method)) : 'possible';
  }

  #fitting(path: string): Fit[] {
    let fits = this.#fits.get(path);
    if (fits) return fits;
    const hasUnknownBase = path.startsWith(UNKNOWN);
    const parts = path
      .slice(hasUnknownBase ? 1 : 0)
      .split('/')
      .filter(Boolean);
    fits = [];
    const isBlind = hasUnknownBase && parts.every((part) => part === UNKNOWN);
    let starts = isBlind || parts.length > MAX_SEGMENTS ? [] : [this.#root];
    for (let depth = 0; starts.length > 0 && depth <= (hasUnknownBase ? MAX_BASE_DEPTH : 0); depth++) {
      for (const start of starts) walk(start, parts, { at: 0, guesses: 0, literals: 0, isLoose: hasUnknownBase }, fits);
      starts = fits.length > 0 ? [] : starts.flatMap(({ literals }) => [...literals.values()]);
    }
    this.#fits.set(path, fits);
    return fits;
  }
}

function grow({ literals, others }: Branch, segment: Segment): Branch {
  if (segment.kind === 'literal') {
    const key = segment.shown.toLowerCase();
    return literals.get(key) ?? literals.set(key, newBranch()).get(key)!;
  }
  const key = `${segment.kind} ${segment.isOptional} ${segment.kind === 'mixed' ? segment.shown : ''}`;
  return (others.get(key) ?? others.set(key, { segment, branch: newBranch() }).get(key)!).branch;
}

interface Way {
  at: number;
  guesses: number;
  /** How many parts are fixed on both sides. */
  literals: number;
  /** The request's base or a part of the route is not known, so that a fit without such a part proves nothing. */
  isLoose: boolean;
}

function walk(branch: Branch, parts: readonly string[], way: Way, fits: Fit[]): void {
  const { at, guesses, literals } = way;
  const part: string | undefined = parts[at];
  if (part === undefined && (literals > 0 || !way.isLoose))
    for (const route of branch.routes) fits.push({ route, guesses });
  // An unknown part at the end of a name is likely to be a query.
  const exact = part && branch.literals.get(part.toLowerCase().replace(/(?<=.)\uE000$/, ''));
  if (exact) walk(exact, parts, { ...way, at: at + 1, literals: literals + 1 }, fits);
  const isVague = part?.includes(UNKNOWN);
  if (isVague) {
    const matches = matcherOf(part.toLowerCase());
    for (const [text, next] of branch.literals) {
      if (next !== exact && matches(text)) walk(next, parts, { ...way, at: at + 1, guesses: guesses + 1 }, fits);
    }
  }
  for (const { segment, branch: next } of branch.others.values()) {
    const most = segment.kind === 'rest' || segment.kind === 'unknown' ? parts.length - at : part === undefined ? 0 : 1;
    const isLoose = way.isLoose || segment.kind === 'unknown';
    for (let taken = segment.isOptional ? 0 : 1; taken <= most; taken++) {
      if (taken === 0 || isVague || segment.fits(part!)) walk(next, parts, { ...way, at: at + taken, isLoose }, fits);
    }
  }
}
