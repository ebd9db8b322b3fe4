import {
  appendTo,
  CHANNELS,
  routeNamedIn,
  UNKNOWN,
  type EdgeKind,
  type End,
  type Framework,
  type Need,
  type Offer,
  type PackageWire,
  type Span,
} from '@crg/core';
import { Channels } from './channels.js';
import { fileFinder } from './files.js';
import { projectFinder, type Layout } from './layout.js';
import { packageFinder } from './packages.js';
import { Requests, type OpenRequest } from './requests.js';
import type { Request } from './route-finder.js';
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

/** What linking adds to one file. */
export interface Links {
  readonly nodes: readonly LinkedNode[];
  readonly edges: readonly LinkedEdge[];
  readonly openRequests: readonly OpenRequest[];
  /** Those of the file itself, if it is not code. */
  readonly possibleCalls: readonly string[];
}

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
  readonly requests: Requests;
  readonly #channels: Channels;
  readonly #findFiles: ReturnType<typeof fileFinder>;
  readonly #findPackages: ReturnType<typeof packageFinder>;
  readonly #routesIn = new Map<string, Route[]>();
  readonly #packagesIn = new Map<string, PackageWire[]>();
  readonly #lambdasIn = new Map<string, [Span, Route][]>();
  /** The files that offer something. One that is not code is a node for that. */
  readonly offering = new Set<string>();

  /** `given` are in the order of the files in which they were found. */
  constructor(
    given: readonly Offer[],
    private readonly layout: Layout,
  ) {
    const declared = given.flatMap((offer) =>
      offer.type === 'package' ? [offer.name, offer.name.replace(/.*:/, '')] : [],
    );
    this.#declared = new Set([...declared, ...layout.imported].map((name) => name.toLowerCase()));
    const offers = distinctBy(given.filter(this.applies), (offer) => offer);
    this.projectOf = projectFinder(offers);
    this.routes = routesOf(offers, layout, this.projectOf);
    this.packages = distinctBy(
      offers.filter((offer) => offer.type === 'package'),
      endOfPackage,
    );
    this.requests = new Requests(this.routes, offers, layout, this.projectOf);
    this.#findFiles = fileFinder(layout);
    this.#findPackages = packageFinder(this.packages);
    for (const one of this.packages) appendTo(this.#packagesIn, one.file, one);
    for (const route of this.routes) {
      appendTo(this.#routesIn, route.wire.file, route);
      for (const { lambdas = [] } of [route.wire.handlers, route.wire.middleware ?? { ends: [] }]) {
        for (const span of lambdas) appendTo(this.#lambdasIn, span.owner.file, [span, route]);
      }
    }
    const provided = offers
      .filter((offer) => offer.type === 'provide')
      .filter(({ channel }) => channel !== CHANNELS.project.name);
    this.#channels = new Channels(provided, layout);
    const others = offers.filter(({ type }) => type === 'package' || type === 'route');
    for (const { file } of [...provided, ...others]) this.offering.add(file);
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
    const needs = given.filter(this.applies);
    const edges = (this.#routesIn.get(path) ?? []).flatMap((route) => [...edgesOfRoute(route), ...this.#usesOf(route)]);
    const openRequests: OpenRequest[] = [];
    for (const need of needs) {
      const { source, line } = need;
      const inside = (this.#lambdasIn.get(path) ?? []).filter(
        ([span]) =>
          span.owner.name === source.name && source.file === path && line >= span.line && line <= span.lastLine,
      );
      const found = this.#targets(path, need, needs);
      if (found.isOpen && need.type === 'request') openRequests.push(...this.requests.opened(path, need));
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
    return this.applies(need) ? this.#targets(path, need, []).targets : [];
  }

  /** Whether it has a route, a route's name or a key that another lacks. */
  offersMoreThan(other: Linker): boolean {
    const [ours, theirs] = [this, other].map((linker) => [
      ...linker.routes.flatMap(({ name, aliases }) => [name, ...aliases]),
      ...linker.#channels.keys,
    ]);
    const known = new Set(theirs);
    return ours.some((key) => !known.has(key));
  }

  /** A request of this repository that it does not serve itself, as another would receive it. */
  outgoing(path: string, need: Need): Request | undefined {
    if (need.type !== 'request' || need.isLink || need.app !== undefined || !this.applies(need)) return undefined;
    if (routeNamedIn(need.url) !== undefined || this.targetsOf(path, need).length > 0) return undefined;
    return { method: need.method, url: this.requests.urlOf(path, need), isBound: false };
  }

  /** Whether the repository has what a framework, or one of its wires, requires. */
  readonly applies = ({ requires }: Pick<Framework, 'requires'>): boolean =>
    requires?.some((name) => this.#declared.has(name.toLowerCase())) ?? true;

  #targets(
    path: string,
    need: Need,
    all: readonly Need[],
  ): { kind: EdgeKind; targets: readonly End[]; isOpen?: boolean } {
    switch (need.type) {
      case 'request': {
        const found = this.requests.sentFrom(path, need, all);
        const isInCode = this.layout.isSource(path) && !this.layout.isTest(path) && !this.#channels.templates.has(path);
        const kind = need.isLink && isInCode ? 'REFERENCES' : 'REQUESTS';
        return found === 'possible' ? { kind, targets: [], isOpen: true } : { kind, targets: found.map(endOfRoute) };
      }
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
        return { kind: need.channel.kind, targets: this.#channels.endsFor(path, need.channel, need.key) };
    }
  }

  #usesOf(route: Route): LinkedEdge[] {
    const { uses = [], file, line } = route.wire;
    return uses.flatMap(([channel, key]) =>
      this.#channels
        .endsFor(file, channel, key)
        .map((target) => ({ kind: channel.kind, source: endOfRoute(route), target, line })),
    );
  }
}

function edgesOfRoute(route: Route): LinkedEdge[] {
  const { wire } = route;
  const source = endOfRoute(route);
  const own = wire.middleware ? [wire.middleware, wire.handlers] : [wire.handlers];
  const run = [...route.middleware, ...own].flatMap(({ ends }) => ends);
  const isHere = (line: number): boolean => line >= wire.line && line <= wire.lastLine;
  // A route that is made from a table runs one of the handlers that the file names.
  const isFromTable = wire.path.includes(UNKNOWN) && wire.handlers.ends.length === 0 && !wire.handlers.lambdas?.length;
  return [
    ...(isFromTable ? [{ kind: 'REFERENCES', source, target: { file: wire.file, name: '' }, line: wire.line }] : []),
    ...run.map((target) => ({ kind: 'ROUTES_TO', source, target, line: wire.line })),
    ...own.flatMap(({ uses = [] }) =>
      uses.map((use) => ({ ...use, source, line: isHere(use.line) ? use.line : wire.line })),
    ),
  ];
}
