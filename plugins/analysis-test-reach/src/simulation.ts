import {
  appendTo,
  classCalledBack,
  namesFunction,
  reflectedNames,
  type Graph,
  type GraphEdge,
  type GraphNode,
  type OpenRequests,
} from '@crg/core';
import { isMadeOnImport, type Ambient } from './ambient.js';
import { link, memoized, type Event } from './events.js';
import { Families, placesOf } from './families.js';
import { Islands } from './islands.js';
import { Leanings, type Guess } from './leanings.js';
import { Network } from './network.js';
import {
  callbacksOf,
  canOwnMethods,
  closure,
  folderOf,
  handlingOf,
  heirsOf,
  isDispatched,
  isHandling,
  isInheritance,
  isOnInstance,
  isUse,
  madeWith,
  methodsOf,
  openRequestsAt,
  ownerOf,
  subtypesOf,
} from './relations.js';

/** A node to which a guess may lead, and what follows if it does. */
type Lead = [node: GraphNode, effects: Event[]];

/** A Test, run as a member of one class. Without `suite`, it is run in all that inherit it at once. */
export interface TestRun {
  test: GraphNode;
  suite?: GraphNode;
}

interface RunOptions {
  /** A group that reaches one of these is followed no further. */
  goals?: ReadonlySet<GraphNode>;
  /** A group reaches at least what each of its Tests reaches alone. */
  isUpperBound?: boolean;
}

/**
 * Follows Tests forwards, as in rapid type analysis: a dispatched call, or a method name called on a receiver of
 * unknown type, leads to the methods of the classes that the same Test has constructed. It reads only what the Tests
 * get to.
 */
export class Simulation {
  readonly #events = new Network();
  readonly #guesses = new Map<Event, Guess>();
  readonly #patterns: { pattern: RegExp; event: Event }[] = [];
  readonly #joined: [constructed: Event, method: GraphNode][] = [];
  readonly #families: Families;
  #filesByFolder: Map<string, string[]> | undefined;
  #lazyIslands: Islands | undefined;

  /** With `isSafe`, a guess leads to all of its candidates, wherever they lie. */
  constructor(
    private readonly graph: Graph,
    private readonly ambient: Ambient,
    private readonly isSafe = false,
  ) {
    this.#families = new Families(graph);
  }

  /**
   * Calls `visit` for each node that the groups reach. Bit i of `lanes` stands for group i, whose Tests count as one.
   */
  run(
    groups: readonly (readonly TestRun[])[],
    visit: (node: GraphNode, lanes: number) => void,
    options: RunOptions = {},
  ): void {
    const takesAll = this.isSafe || options.isUpperBound === true;
    const starts = groups.map((runs) => runs.flatMap(this.#startsOf));
    let leanings: Leanings | undefined;
    const lanesInto = (event: Event): readonly number[] => {
      leanings ??= new Leanings(this.#families, takesAll ? [] : groups.map((runs) => runs.flatMap(this.#scopesOf)));
      return leanings.lanesInto(this.#guesses.get(event)!);
    };
    this.#events.spread({ starts, lanesInto, goals: options.goals, fallbacks: takesAll ? 'all' : undefined }, visit);
  }

  readonly #startsOf = ({ test, suite }: TestRun): Event[] => {
    if (test.kind !== 'File')
      return [this.#runs(test), suite ? this.#suite(suite) : this.#suites(this.graph.parentOf(test)!)];
    // Anything in a file may be part of its unread tests.
    return this.graph.nodesIn(test.file_path).flatMap((node) => [this.#runs(node), this.#suite(node)]);
  };

  /** What tells which plug-in a run is about. Nothing does for a Test that runs in several classes at once. */
  readonly #scopesOf = ({ test, suite }: TestRun): GraphNode[] =>
    suite ? [test, suite] : heirsOf(this.graph, test).length > 0 ? [] : [test];

  /** Gives the event a branch for each member, if the candidates are a family. Returns what follows for every Test. */
  #guess(event: Event, candidates: readonly GraphNode[], leads: readonly Lead[], isUseEnough = true): Event[] {
    const family = this.isSafe ? undefined : this.#families.among(candidates);
    if (!family) return leads.flatMap(([, effects]) => effects);
    const byMember = new Map([...family.keys()].map((member): [string, number[]] => [member, []]));
    const common: Event[] = [];
    for (const [{ file_path }, effects] of leads) {
      const member = placesOf(file_path).find((place) => family.has(place));
      if (member) byMember.get(member)!.push(...effects.map(({ id }) => id));
      else common.push(...effects);
    }
    event.branches = [...byMember.values()];
    this.#guesses.set(event, { family, isUseEnough });
    return common;
  }

  readonly #runs = memoized((node: GraphNode) => this.#events.add(() => this.#effectsOfRunning(node), node));

  #effectsOfRunning(node: GraphNode): Event[] {
    const { graph } = this;
    const effects = node.possibleCalls.flatMap((name) => this.#possibleCall(name, node));
    for (const edge of graph.edgesFrom(node))
      if (isUse(graph, edge) && !isHandling(graph, edge)) this.#effectsOfUse(edge, effects);
    if (node.is_test) effects.push(...openRequestsAt(graph, node).map(this.#mayRequest));
    // The hooks of a set-up file run around the Tests that load it.
    if (node.kind === 'File') effects.push(...this.#hooksOf(node).map(this.#runs));
    // A method sees its class's fields, and something has made its receiver, if only an injector.
    const parent = graph.parentOf(node);
    if (parent?.kind === 'Class') effects.push(this.#runs(parent));
    if (parent?.kind === 'Class' && node.kind === 'Function' && isOnInstance(node))
      effects.push(this.#dispatches(parent));
    return effects;
  }

  #effectsOfUse(edge: GraphEdge, effects: Event[] = []): Event[] {
    const { target } = edge;
    effects.push(this.#runs(target));
    if (isDispatched(edge)) effects.push(this.#dispatches(target));
    if (!isInheritance(edge) && canOwnMethods(target)) effects.push(this.#constructs(target));
    if (target.kind === 'Route') effects.push(this.#handles(target));
    // A framework makes the controller whose method it runs, and the helper whose method a template calls.
    const isRunForIt = edge.kind === 'ROUTES_TO' || edge.source.traits.includes('data');
    const owner = isRunForIt && ownerOf(this.graph, target);
    if (owner) effects.push(this.#constructs(owner));
    return effects;
  }

  /** A Route's own code. It is apart from the Route and its middleware, since an open request may run only those. */
  readonly #handles = memoized((route: GraphNode): Event =>
    this.#events.add(() => handlingOf(this.graph, route).flatMap((edge) => this.#effectsOfUse(edge))),
  );

  #possibleCall(name: string, caller: GraphNode): Event | Event[] {
    const named = namesFunction(name) && this.graph.node(name);
    if (named) return this.#runs(named);
    const held = classCalledBack(name);
    if (held === undefined && name.includes('*')) return this.#reflects(name);
    if (held === undefined) {
      const islands = [0, ...(this.#islands?.metBy(caller.file_path) ?? [])];
      const family = this.graph.familyOf?.(caller) ?? '';
      return [this.#calls(name), ...islands.map((island) => this.#callsAmbient(`${island}\0${family}\0${name}`))];
    }
    const type = this.graph.node(held);
    return type ? this.#callsBack(type) : [];
  }

  /** Outside code holds instances of this class. */
  readonly #callsBack = memoized((type: GraphNode): Event =>
    this.#events.add((event) => {
      for (const method of callbacksOf(this.graph, type)) link(event, this.#constructs(type), this.#runs(method));
      return [];
    }),
  );

  #hooksOf(scope: GraphNode): GraphNode[] {
    return this.graph.childrenOf(scope).filter((child) => child.traits.includes('setup'));
  }

  /** A Test may use one part of an application only to set up a request to another, so only where it lies counts. */
  readonly #mayRequest = memoized(({ routes }: OpenRequests) =>
    this.#events.add((event) => {
      const edges = routes.flatMap((route) => handlingOf(this.graph, route));
      const handlers = edges.filter(({ kind }) => kind === 'ROUTES_TO').map(({ target }) => target);
      const leads = edges.map((edge): Lead => [edge.target, this.#effectsOfUse(edge)]);
      return [...routes.map(this.#runs), ...this.#guess(event, handlers, leads, false)];
    }),
  );

  /** A call to a class runs its constructors, and one to a method the overrides in constructed classes. */
  readonly #dispatches = memoized((declared: GraphNode): Event =>
    this.#events.add((event) => {
      const effects: Event[] = [];
      const [registered, others]: GraphNode[][] = [[], []];
      for (const target of this.graph.dispatchTargets(declared)) {
        const owner = declared.kind === 'Function' ? ownerOf(this.graph, target) : undefined;
        if (owner) (isMadeOnImport(this.graph, owner) ? registered : others).push(target);
        else effects.push(this.#runs(target));
      }
      effects.push(...this.#mayRun(event, registered));
      const constructing = (target: GraphNode): Event => this.#constructs(ownerOf(this.graph, target)!);
      for (const target of event.branches ? [...registered, ...others] : others)
        link(event, constructing(target), this.#runs(target));
      const hasNoBody = declared.traits.includes('abstract') || this.graph.parentOf(declared)?.kind === 'Type';
      // If something made the receiver out of sight, such as an injector, any override may be the one that runs.
      if (hasNoBody && others.length > 0)
        event.fallback = {
          unless: others.map(constructing),
          effect: this.#events.add((any) => this.#mayRun(any, others, (method) => [constructing(method)])),
        };
      return effects;
    }),
  );

  #mayRun(event: Event, methods: readonly GraphNode[], also = (_: GraphNode): Event[] => []): Event[] {
    return this.#guess(
      event,
      methods,
      methods.map((method) => [method, [this.#runs(method), ...also(method)]]),
    );
  }

  readonly #constructs = memoized((type: GraphNode): Event =>
    this.#events.add((event) => {
      const effects = madeWith(this.graph, type).map(this.#constructs);
      for (const method of methodsOf(this.graph, type)) {
        if (method.traits.includes('protocol')) effects.push(this.#runs(method));
        else if (!method.traits.includes('constructor')) this.#join(event, method);
      }
      return effects;
    }),
  );

  /** The method runs when its class is constructed and its name is called. */
  #join(constructed: Event, method: GraphNode): void {
    this.#joined.push([constructed, method]);
    const matching = this.#patterns.filter(({ pattern }) => pattern.test(method.name)).map(({ event }) => event);
    for (const called of [this.#calls(method.name), ...matching]) link(constructed, called, this.#runs(method));
  }

  readonly #calls = memoized<string>(() => this.#events.add(() => []));

  /** Its key is an island's number, the caller's family of languages, and a method's name. */
  readonly #callsAmbient = memoized((key: string): Event =>
    this.#events.add((event) => {
      const [island, family, name] = key.split('\0');
      const methods = this.ambient
        .methodsNamed(name)
        .filter((method) => (this.#islands?.of(method.file_path) ?? 0) === Number(island))
        .filter((method) => !family || this.graph.familyOf?.(method) === family);
      const leads = methods.map((method): Lead => {
        const owner = ownerOf(this.graph, method);
        return [method, [this.#runs(method), ...(owner ? [this.#dispatches(owner), this.#constructs(owner)] : [])]];
      });
      return this.#guess(event, methods, leads);
    }),
  );

  get #islands(): Islands | undefined {
    return this.isSafe ? undefined : (this.#lazyIslands ??= new Islands(this.graph));
  }

  readonly #reflects = memoized((name: string) =>
    this.#events.add((event) => {
      const pattern = reflectedNames(name);
      this.#patterns.push({ pattern, event });
      for (const [constructed, method] of this.#joined)
        if (pattern.test(method.name)) link(event, constructed, this.#runs(method));
      return [];
    }),
  );

  /** A Test's parent. A class's Tests also run as those of its subclasses. */
  readonly #suites = memoized((parent: GraphNode) =>
    this.#events.add(() =>
      [...closure([parent], (type) => (type.kind === 'Class' ? subtypesOf(this.graph, type) : []))].map(this.#suite),
    ),
  );

  readonly #suite = memoized((scope: GraphNode) =>
    this.#events.add(() => [
      this.#surrounds(scope),
      ...(scope.kind === 'Class' ? [this.#dispatches(scope), this.#constructs(scope)] : []),
    ]),
  );

  /** What runs around the Tests under a node: its own code, its hooks, and those of its bases and of what holds it. */
  readonly #surrounds = memoized((scope: GraphNode): Event =>
    this.#events.add(() => {
      const { graph } = this;
      const hooks = this.#hooksOf(scope);
      const parent = graph.parentOf(scope);
      const outer = parent ? this.#surrounds(parent) : this.#surroundsFolder(folderOf(scope.file_path));
      // Tests may sit in a production file, whose top-level code they do not run.
      const own = scope.is_test || scope.kind === 'Class' ? [scope] : [];
      return [
        ...[...own, ...hooks].map(this.#runs),
        ...madeWith(graph, scope).map(this.#surrounds),
        ...(scope.is_test ? [outer] : []),
      ];
    }),
  );

  readonly #surroundsFolder = memoized((folder: string): Event =>
    this.#events.add(() => {
      const nodes = this.#filesIn(folder).flatMap((file) => this.graph.nodesIn(file));
      const hooks = nodes.filter((node) => node.traits.includes('folder-setup')).map(this.#runs);
      return folder ? [...hooks, this.#surroundsFolder(folderOf(folder))] : hooks;
    }),
  );

  #filesIn(folder: string): string[] {
    if (!this.#filesByFolder) {
      this.#filesByFolder = new Map();
      for (const file of this.graph.files()) appendTo(this.#filesByFolder, folderOf(file), file);
    }
    return this.#filesByFolder.get(folder) ?? [];
  }
}
