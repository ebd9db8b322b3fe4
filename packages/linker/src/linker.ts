import {
  ancestorsOf,
  appendTo,
  CHANNELS,
  routeNamedIn,
  UNKNOWN,
  type Channel,
  type EdgeKind,
  type End,
  type Need,
  type NodeRecord,
  type Offer,
  type PackageWire,
  type ProvideWire,
  type Span,
} from '@crg/core';
import { fileFinder } from './files.js';
import { least, preferring, projectFinder, type Layout } from './layout.js';
import { packageFinder } from './packages.js';
import { matcherOf } from './patterns.js';
import { RouteFinder, takesMethod, type Found, type Request } from './route-finder.js';
import { joinPaths } from './route-path.js';
import { routesOf, type Route } from './routes.js';

/** A node that no parser makes. */
export interface LinkedNode {
  readonly kind: 'Route' | 'Package';
  readonly name: string;
  readonly localName: string;
  readonly line: number;
  readonly lastLine: number;
  readonly isTest: boolean;
  readonly possibleCalls?: readonly string[];
}

export interface LinkedEdge {
  readonly kind: EdgeKind;
  readonly source: End;
  readonly target: End;
  readonly line: number;
}

/** A test's request that may go to any route with this method in these folders. */
export interface OpenRequest {
  /** The sender's name after `path::`. */
  readonly source: string;
  readonly method: string;
  readonly folders: readonly string[];
  /** Where a part of the route's name is known, the qualified names of those that it may mean. */
  readonly among?: readonly string[];
}

/** What linking adds to one file. */
export interface Links {
  readonly nodes: readonly LinkedNode[];
  readonly edges: readonly LinkedEdge[];
  readonly openRequests: readonly OpenRequest[];
  /** Those of the file itself, if it is not code. */
  readonly possibleCalls: readonly string[];
}

type RequestNeed = Extract<Need, { type: 'request' }>;

/** A key with less than this that is known could mean anything. */
const MIN_KNOWN_CHARACTERS = 4;

/** Whether an open request may go to a Route. */
export const mayGet = (route: NodeRecord, { method, folders, among }: Omit<OpenRequest, 'source'>): boolean =>
  (among?.includes(route.qualified_name) ?? true) &&
  takesMethod(route.name.split(' ')[0], method) &&
  folders.some((folder) => !folder || route.file_path.startsWith(`${folder}/`));

export const endOfRoute = ({ wire, localName }: Route): End => ({ file: wire.file, name: localName });
const endOfPackage = ({ file, name }: PackageWire): End => ({ file, name });

function distinctBy<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[] {
  const seen = new Set<string>();
  return items.filter((item) => seen.size < seen.add(JSON.stringify(keyOf(item))).size);
}

/** Joins what files need to what others offer. It knows channels and how their keys match, and no framework. */
export class Linker {
  readonly routes: readonly Route[];
  readonly packages: readonly PackageWire[];
  readonly #declared: ReadonlySet<string>;
  /** The folder of the nearest manifest. */
  readonly projectOf: (path: string) => string;
  readonly #finder: RouteFinder;
  readonly #findFiles: ReturnType<typeof fileFinder>;
  readonly #findPackages: ReturnType<typeof packageFinder>;
  readonly #channels = new Map<string, Map<string, ProvideWire[]>>();
  /** By router and project. */
  readonly #prefixes = new Map<string, string>();
  readonly #routesIn = new Map<string, Route[]>();
  readonly #packagesIn = new Map<string, PackageWire[]>();
  readonly #lambdasIn = new Map<string, [Span, Route][]>();
  /** The files that offer something. One that is not code is a node for that. */
  readonly offering = new Set<string>();
  /** A template may be a source file too, as Blade's are. */
  readonly #templates = new Set<string>();

  /** `given` are in the order of the files in which they were found. */
  constructor(
    given: readonly Offer[],
    private readonly layout: Layout,
  ) {
    const declared = given.flatMap((offer) =>
      offer.type === 'package' ? [offer.name, offer.name.replace(/.*:/, '')] : [],
    );
    this.#declared = new Set([...declared, ...layout.imported].map((name) => name.toLowerCase()));
    const offers = distinctBy(given.filter(this.#applies), (offer) => offer);
    this.projectOf = projectFinder(offers);
    this.routes = routesOf(offers, layout, this.projectOf);
    this.packages = distinctBy(
      offers.filter((offer) => offer.type === 'package'),
      endOfPackage,
    );
    this.#finder = new RouteFinder(this.routes);
    this.#findFiles = fileFinder(layout);
    this.#findPackages = packageFinder(this.packages);
    for (const one of this.packages) appendTo(this.#packagesIn, one.file, one);
    for (const route of this.routes) {
      appendTo(this.#routesIn, route.wire.file, route);
      for (const { lambdas = [] } of [route.wire.handlers, route.wire.middleware ?? { ends: [] }]) {
        for (const span of lambdas) appendTo(this.#lambdasIn, span.owner.file, [span, route]);
      }
    }
    for (const offer of offers) {
      if (offer.type === 'provide' && offer.channel === CHANNELS.project.name) continue;
      if (offer.type === 'provide' || offer.type === 'package' || offer.type === 'route') this.offering.add(offer.file);
      if (offer.type === 'router' && offer.prefix)
        this.#prefixes.set(`${offer.router}\0${this.projectOf(offer.file)}`, offer.prefix);
      if (offer.type !== 'provide') continue;
      if (offer.channel === CHANNELS.template.name && !offer.ends[0]?.name) this.#templates.add(offer.file);
      if (!this.#channels.has(offer.channel)) this.#channels.set(offer.channel, new Map());
      appendTo(this.#channels.get(offer.channel)!, offer.key, offer);
    }
  }

  nodesIn(path: string): LinkedNode[] {
    const routes = (this.#routesIn.get(path) ?? []).map(({ name, localName, wire, isTest }): LinkedNode => {
      const { line, lastLine, handlers } = wire;
      return { kind: 'Route', name, localName, line, lastLine, isTest, possibleCalls: handlers.possibleCalls };
    });
    const packages = (this.#packagesIn.get(path) ?? []).map(({ name, line }): LinkedNode => ({
      kind: 'Package',
      name,
      localName: name,
      line,
      lastLine: line,
      isTest: false,
    }));
    return [...routes, ...packages].sort((a, b) => a.line - b.line);
  }

  linksOf(path: string, given: readonly Need[]): Links {
    const needs = given.filter(this.#applies);
    const edges = (this.#routesIn.get(path) ?? []).flatMap((route) => [...edgesOfRoute(route), ...this.#usesOf(route)]);
    const openRequests: OpenRequest[] = [];
    for (const need of needs) {
      const { source, line } = need;
      const inside = (this.#lambdasIn.get(path) ?? []).filter(
        ([span]) =>
          span.owner.name === source.name && source.file === path && line >= span.line && line <= span.lastLine,
      );
      const found = need.type === 'request' ? this.#request(path, need, needs) : this.#targets(path, need);
      if (found === 'possible') {
        const { method, url } = need as RequestNeed;
        const folders = this.#foldersUnderTest(path, need as RequestNeed);
        const named = this.#finder.mayBeNamedBy(url).map(endOfRoute);
        const among = named.length > 0 ? { among: named.map(({ file, name }) => `${file}::${name}`).sort() } : {};
        if (folders.length > 0) openRequests.push({ source: source.name, method, folders, ...among });
        continue;
      }
      for (const target of found.targets) {
        if (target.file === source.file && target.name === source.name) continue;
        for (const from of [source, ...inside.map(([, route]) => endOfRoute(route))]) {
          edges.push({ kind: found.kind, source: from, target, line });
        }
      }
    }
    return {
      nodes: this.nodesIn(path),
      edges: distinctBy(edges, ({ kind, source, target, line }) => [
        kind,
        source.file,
        source.name,
        target.file,
        target.name,
        line,
      ]),
      openRequests: distinctBy(openRequests, (request) => request),
      possibleCalls: needs.flatMap((need) => (need.type === 'call' ? need.name : [])).sort(),
    };
  }

  /** Where one need of a file leads. */
  targetsOf(path: string, need: Need): readonly End[] {
    if (!this.#applies(need)) return [];
    const found = need.type === 'request' ? this.#request(path, need, []) : this.#targets(path, need);
    return found === 'possible' ? [] : found.targets;
  }

  /** Whether it has a route, a route's name or a key that another lacks. */
  offersMoreThan(other: Linker): boolean {
    const [ours, theirs] = [this, other].map((linker) => [
      ...linker.routes.flatMap(({ name, aliases }) => [name, ...aliases]),
      ...[...linker.#channels].flatMap(([channel, keys]) => [...keys.keys()].map((key) => `${channel} ${key}`)),
    ]);
    const known = new Set(theirs);
    return ours.some((key) => !known.has(key));
  }

  /** The routes that would get a request, from anywhere. */
  find(method: string, url: string): readonly Route[] {
    const found = this.#finder.find({ method, url, isBound: true }, (routes) =>
      preferring(routes, ({ isTest }) => !isTest),
    );
    return found === 'possible' ? [] : found;
  }

  /** A request of this repository that it does not serve itself, as another would receive it. */
  outgoing(path: string, need: Need): Request | undefined {
    if (need.type !== 'request' || need.isLink || need.app !== undefined || !this.#applies(need)) return undefined;
    if (routeNamedIn(need.url) !== undefined || this.targetsOf(path, need).length > 0) return undefined;
    return { method: need.method, url: this.#urlOf(path, need), isBound: false };
  }

  /** The routes that would get another repository's request. */
  servingFromOutside(request: Request): readonly Route[] {
    const found = this.#finder.find(request, (routes) => routes.filter(({ isTest }) => !isTest));
    return found === 'possible' ? [] : found;
  }

  readonly #applies = ({ requires }: Offer | Need): boolean =>
    requires?.some((name) => this.#declared.has(name.toLowerCase())) ?? true;

  #targets(path: string, need: Exclude<Need, RequestNeed>): { kind: EdgeKind; targets: readonly End[] } {
    switch (need.type) {
      case 'check':
      case 'call':
        return { kind: 'REFERENCES', targets: [] };
      case 'edge':
        return { kind: need.kind, targets: [need.target] };
      case 'file':
        return { kind: 'DEPENDS_ON', targets: this.#findFiles(need.paths).map((file) => ({ file, name: '' })) };
      case 'import':
        return { kind: 'DEPENDS_ON', targets: this.#findPackages(need.family, need.specifier, path).map(endOfPackage) };
      case 'use':
        return { kind: need.channel.kind, targets: this.#providers(path, need).flatMap(({ ends }) => ends) };
    }
  }

  #usesOf(route: Route): LinkedEdge[] {
    const { uses = [], file, line } = route.wire;
    return uses.flatMap(([channel, key]) =>
      this.#providers(file, { channel, key })
        .flatMap(({ ends }) => ends)
        .map((target) => ({ kind: channel.kind, source: endOfRoute(route), target, line })),
    );
  }

  #providers(path: string, { channel, key }: { channel: Channel; key: string }): ProvideWire[] {
    const provided = this.#channels.get(channel.name);
    if (!provided || (key.includes(UNKNOWN) && key.replaceAll(UNKNOWN, '').length < MIN_KNOWN_CHARACTERS)) return [];
    const keys = key.includes(UNKNOWN) ? [...provided.keys()].filter(matcherOf(key)) : [key];
    const folders = ancestorsOf(path);
    return keys.flatMap((one) => {
      // A template that extends its namesake means the next one.
      const all = (provided.get(one) ?? []).filter(
        ({ file }) => this.#sees(path, file) && (file !== path || this.layout.isSource(path)),
      );
      if (!channel.isExclusive) return all;
      return least(all, ({ file }) => folders.findIndex((folder) => !folder || file.startsWith(`${folder}/`)));
    });
  }

  /** What test code sets up serves only tests. */
  #sees(user: string, provider: string): boolean {
    return user === provider || !this.layout.isTest(provider) || this.layout.isTest(user);
  }

  #request(
    path: string,
    need: RequestNeed,
    all: readonly Need[],
  ): { kind: EdgeKind; targets: readonly End[] } | 'possible' {
    const isTest = this.layout.isTest(path);
    const name = routeNamedIn(need.url);
    // A test that names a route is taken to request it, unless it is seen to.
    const isSent = (other: Need): boolean =>
      other.type === 'request' &&
      !other.isLink &&
      other.source.name === need.source.name &&
      routeNamedIn(other.url) === name;
    const isRedundant = need.isLink && name !== undefined && all.some(isSent);
    const isRelativeLink = need.isLink && name === undefined && !/^(\/|\w+:|\uE000\/)/.test(need.url);
    const request = { ...need, url: this.#urlOf(path, need), isBound: need.app !== undefined };
    const found: Found =
      isRedundant || isRelativeLink ? [] : this.#finder.find(request, (routes) => this.#own(routes, path, need));
    if (found === 'possible' && isTest && (!need.isLink || name?.includes(UNKNOWN))) return found;
    const isMention = need.isLink && this.layout.isSource(path) && !isTest && !this.#templates.has(path);
    return { kind: isMention ? 'REFERENCES' : 'REQUESTS', targets: found === 'possible' ? [] : found.map(endOfRoute) };
  }

  #urlOf(path: string, { url, under }: RequestNeed): string {
    const prefix = under && /^\/(?!\/)/.test(url) && this.#prefixes.get(`${under}\0${this.projectOf(path)}`);
    return prefix ? joinPaths(prefix, url) : url;
  }

  /** The routes of the app to which the sender is bound come first, then those of its file, then of its project. */
  #own(routes: readonly Route[], path: string, { app }: RequestNeed): readonly Route[] {
    if (app && this.#isServed(app)) return routes.filter(({ apps }) => apps.has(app));
    const visible = this.layout.isTest(path) ? routes : routes.filter(({ isTest }) => !isTest);
    const project = this.projectOf(path);
    return least(visible, ({ wire, isTest }) =>
      isTest ? (wire.file === path ? 0 : 3) : this.projectOf(wire.file) === project ? 1 : 2,
    );
  }

  #apps: Set<string> | undefined;

  #isServed(app: string): boolean {
    return (this.#apps ??= new Set(this.routes.flatMap(({ apps }) => [...apps]))).has(app);
  }

  readonly #underTest = new Map<string, string[]>();

  #foldersUnderTest(path: string, need: RequestNeed): string[] {
    const key = `${need.app}\0${this.projectOf(path)}`;
    if (!this.#underTest.has(key)) {
      const routes = this.#own(
        this.routes.filter(({ isTest }) => !isTest),
        path,
        need,
      );
      this.#underTest.set(key, [...new Set(routes.map(({ wire }) => this.projectOf(wire.file)))].sort());
    }
    return this.#underTest.get(key)!;
  }
}

function edgesOfRoute(route: Route): LinkedEdge[] {
  const { wire } = route;
  const source = endOfRoute(route);
  const own = wire.middleware ? [wire.middleware, wire.handlers] : [wire.handlers];
  const run = [...route.middleware, ...own].flatMap(({ ends }) => ends);
  const isHere = (line: number): boolean => line >= wire.line && line <= wire.lastLine;
  return [
    ...run.map((target) => ({ kind: 'ROUTES_TO', source, target, line: wire.line })),
    ...own.flatMap(({ uses = [] }) =>
      uses.map((use) => ({ ...use, source, line: isHere(use.line) ? use.line : wire.line })),
    ),
  ];
}
