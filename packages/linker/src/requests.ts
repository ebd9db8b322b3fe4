import { routeNamedIn, UNKNOWN, type Need, type NodeRecord, type Offer } from '@crg/core';
import { least, preferring, type Layout } from './layout.js';
import { RouteFinder, takesMethod, type Found, type Request } from './route-finder.js';
import { joinPaths } from './route-path.js';
import type { Route } from './routes.js';

export type RequestNeed = Extract<Need, { type: 'request' }>;

/** A test's request that may go to any route with this method in these folders. */
export interface OpenRequest {
  /** The sender's name after `path::`. */
  readonly source: string;
  readonly method: string;
  readonly folders: readonly string[];
  /** Where a part of the route's name or path is known, the qualified names of those that it may mean. */
  readonly among?: readonly string[];
}

/** Whether an open request may go to a Route. */
export const mayGet = (route: NodeRecord, { method, folders, among }: Omit<OpenRequest, 'source'>): boolean =>
  (among?.includes(route.qualified_name) ?? true) &&
  takesMethod(route.name.split(' ')[0], method) &&
  folders.some((folder) => !folder || route.file_path.startsWith(`${folder}/`));

const isProduction = ({ isTest }: Route): boolean => !isTest;
const certain = (found: Found): readonly Route[] => (found === 'possible' ? [] : found);

/** Which routes get a request. */
export class Requests {
  readonly #finder: RouteFinder;
  /** By router and project. */
  readonly #prefixes = new Map<string, string>();
  /** By app and project. */
  readonly #underTest = new Map<string, string[]>();
  #apps: Set<string> | undefined;

  constructor(
    private readonly routes: readonly Route[],
    offers: readonly Offer[],
    private readonly layout: Layout,
    private readonly projectOf: (path: string) => string,
  ) {
    this.#finder = new RouteFinder(routes);
    for (const offer of offers)
      if (offer.type === 'router' && offer.prefix)
        this.#prefixes.set(`${offer.router}\0${projectOf(offer.file)}`, offer.prefix);
  }

  /** For one of a file's needs. Only a test's request is left `possible`. */
  sentFrom(path: string, need: RequestNeed, all: readonly Need[]): Found {
    const name = routeNamedIn(need.url);
    // A test that names a route is taken to request it, unless it is seen to.
    const isSent = (other: Need): boolean =>
      other.type === 'request' &&
      !other.isLink &&
      other.source.name === need.source.name &&
      routeNamedIn(other.url) === name;
    const isRedundant = need.isLink && name !== undefined && all.some(isSent);
    const isRelativeLink = need.isLink && name === undefined && !/^(\/|\w+:|\uE000\/)/.test(need.url);
    if (isRedundant || isRelativeLink) return [];
    // Many routers may have a route of one name.
    const isNear = ({ wire }: Route): boolean => name !== undefined && wire.file === path;
    const found = this.#finder.find(this.#requestOf(path, need), (routes) =>
      preferring(this.#own(routes, path, need), isNear),
    );
    return this.layout.isTest(path) && (!need.isLink || name?.includes(UNKNOWN)) ? found : certain(found);
  }

  /** For a request from anywhere. A test's route gets it only if no other does. */
  sentFromAnywhere(method: string, url: string): readonly Route[] {
    return certain(this.#finder.find({ method, url, isBound: true }, (routes) => preferring(routes, isProduction)));
  }

  /** For another repository's request. */
  sentFromOutside(request: Request): readonly Route[] {
    return certain(this.#finder.find(request, (routes) => routes.filter(isProduction)));
  }

  /** How far a `possible` request is known. */
  opened(path: string, need: RequestNeed): OpenRequest[] {
    const folders = this.#foldersUnderTest(path, need);
    const meant = this.#finder.mayBeMeantBy(this.#requestOf(path, need));
    const names = meant.map(({ wire, localName }) => `${wire.file}::${localName}`);
    const among = names.length > 0 ? { among: names.sort() } : {};
    // A method that is refused still runs the code that refuses it.
    const isRefused = meant.length > 0 && !meant.some(({ wire }) => takesMethod(wire.method, need.method));
    const method = isRefused ? 'ANY' : need.method;
    return folders.length > 0 ? [{ source: need.source.name, method, folders, ...among }] : [];
  }

  /** With the prefix of the client that sends it. */
  urlOf(path: string, { url, under }: RequestNeed): string {
    const prefix = under && /^\/(?!\/)/.test(url) && this.#prefixes.get(`${under}\0${this.projectOf(path)}`);
    return prefix ? joinPaths(prefix, url) : url;
  }

  #requestOf(path: string, need: RequestNeed): Request {
    return { method: need.method, url: this.urlOf(path, need), isBound: need.app !== undefined };
  }

  /** The routes of the app to which the sender is bound come first, then those of its file, then of its project. */
  #own(routes: readonly Route[], path: string, { app }: RequestNeed): readonly Route[] {
    if (app && this.#isServed(app)) return routes.filter(({ apps }) => apps.has(app));
    const visible = this.layout.isTest(path) ? routes : routes.filter(isProduction);
    const project = this.projectOf(path);
    return least(visible, ({ wire, isTest }) =>
      isTest ? (wire.file === path ? 0 : 3) : this.projectOf(wire.file) === project ? 1 : 2,
    );
  }

  #isServed(app: string): boolean {
    return (this.#apps ??= new Set(this.routes.flatMap(({ apps }) => [...apps]))).has(app);
  }

  #foldersUnderTest(path: string, need: RequestNeed): string[] {
    const key = `${need.app}\0${this.projectOf(path)}`;
    if (!this.#underTest.has(key)) {
      const routes = this.#own(this.routes.filter(isProduction), path, need);
      this.#underTest.set(key, [...new Set(routes.map(({ wire }) => this.projectOf(wire.file)))].sort());
    }
    return this.#underTest.get(key)!;
  }
}
