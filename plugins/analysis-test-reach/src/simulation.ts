import { appendTo, classCalledBack, reflectedNames, type Graph, type GraphNode, type OpenRequests } from '@crg/core';
import { isMadeOnImport, type Ambient } from './ambient.js';
import { Islands } from './islands.js';
import {
  basesOf,
  callbacksOf,
  canOwnMethods,
  closure,
  folderOf,
  isDispatched,
  isInheritance,
  isUse,
  methodsOf,
  openRequestsAt,
  ownerOf,
  subtypesOf,
} from './relations.js';

/** How many groups of Tests one run follows: a bit for each. */
export const LANES = 32;

/** Something that a Test may bring about: a node runs, a class is constructed, a method name is called. */
interface Event {
  readonly id: number;
  readonly expand: (event: Event) => Event[];
  readonly node: GraphNode | undefined;
  isQueued: boolean;
  /** The ids of what always follows. Worked out when it first happens. */
  effects: number[] | undefined;
  /** Pairs of ids: another event, and what follows when both happen. */
  readonly joint: number[];
  choice: Choice | undefined;
}

/** A call to an abstract method, with the events of constructing each implementer and of running its override. */
interface Choice {
  call: Event;
  owners: Event[];
  overrides: Event[];
}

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

function memoized<Key>(create: (key: Key) => Event): ((key: Key) => Event) & { known: Map<Key, Event> } {
  const known = new Map<Key, Event>();
  return Object.assign((key: Key) => known.get(key) ?? known.set(key, create(key)).get(key)!, { known });
}

/**
 * Follows Tests forwards, as in rapid type analysis: a dispatched call, or a method name called on a receiver of
 * unknown type, leads to the methods of the classes that the same Test has constructed. It reads only what the Tests
 * get to.
 */
export class Simulation {
  readonly #events: Event[] = [];
  /**
   * By id, the lanes of the current run in which an event happens. Most of a run reads only this, so it lies apart and
   * close.
   */
  readonly #lanes: number[] = [];
  readonly #patterns: { pattern: RegExp; event: Event }[] = [];
  #filesByFolder: Map<string, string[]> | undefined;
  #lazyIslands: Islands | undefined;

  constructor(
    private readonly graph: Graph,
    private readonly ambient: Ambient,
  ) {}

  /**
   * Calls `visit` for each node that the groups reach. Bit i of `lanes` stands for group i, whose Tests count as one.
   */
  run(
    groups: readonly (readonly TestRun[])[],
    visit: (node: GraphNode, lanes: number) => void,
    options: RunOptions = {},
  ): void {
    const events = this.#events;
    const lanesOf = this.#lanes;
    let arrived = 0;
    const happened: Event[] = [];
    const queue: Event[] = [];
    const raise = (id: number, lanes: number): void => {
      if ((lanes & ~lanesOf[id]) === 0) return;
      const event = events[id];
      if (lanesOf[id] === 0) happened.push(event);
      lanesOf[id] |= lanes;
      if (!event.isQueued) queue.push(event);
      event.isQueued = true;
    };
    const follow = (event: Event, lanes: number): void => {
      const effects = (event.effects ??= [...new Set(event.expand(event))].map(({ id }) => id));
      for (let i = 0; i < effects.length; i++) if (lanes & ~lanesOf[effects[i]]) raise(effects[i], lanes);
      const { joint } = event;
      for (let i = 0; i < joint.length; i += 2) {
        const both = lanes & lanesOf[joint[i]];
        if (both) raise(joint[i + 1], both);
      }
    };
    groups.forEach((runs, lane) => {
      for (const { test, suite } of runs) {
        raise(this.#runs(test).id, 1 << lane);
        raise((suite ? this.#suite(suite) : this.#suites(this.graph.parentOf(test)!)).id, 1 << lane);
      }
    });
    while (queue.length > 0) {
      for (let at = 0; at < queue.length; at++) {
        const event = queue[at];
        event.isQueued = false;
        if (event.node && options.goals?.has(event.node)) arrived |= lanesOf[event.id];
        const lanes = lanesOf[event.id] & ~arrived;
        if (lanes) follow(event, lanes);
      }
      queue.length = 0;
      // Something made the receiver out of sight, such as an injector, so any override may be the one that runs.
      const choices = happened.filter(({ choice }) => choice).map(({ choice }) => choice!);
      const undecided = choices.map(({ call, owners }) =>
        options.isUpperBound
          ? lanesOf[call.id]
          : owners.reduce((lanes, { id }) => lanes && lanes & ~lanesOf[id], lanesOf[call.id] & ~arrived),
      );
      undecided.forEach((lanes, index) => lanes && choices[index].overrides.forEach(({ id }) => raise(id, lanes)));
    }
    for (const { id, node } of happened) {
      if (node) visit(node, lanesOf[id]);
      lanesOf[id] = 0;
    }
  }

  #event(expand: Event['expand'], node?: GraphNode): Event {
    const event = {
      id: this.#lanes.push(0) - 1,
      expand,
      node,
      isQueued: false,
      effects: undefined,
      joint: [],
      choice: undefined,
    };
    this.#events.push(event);
    return event;
  }

  readonly #runs = memoized((node: GraphNode) => this.#event(() => this.#effectsOfRunning(node), node));

  #effectsOfRunning(node: GraphNode): Event[] {
    const { graph } = this;
    const effects = node.possibleCalls.flatMap((name) => this.#possibleCall(name, node));
    for (const edge of graph.edgesFrom(node)) {
      if (!isUse(graph, edge)) continue;
      effects.push(this.#runs(edge.target));
      if (isDispatched(edge)) effects.push(this.#dispatches(edge.target));
      if (!isInheritance(edge) && canOwnMethods(edge.target)) effects.push(this.#constructs(edge.target));
    }
    if (node.is_test) effects.push(...openRequestsAt(graph, node).map(this.#mayRequest));
    // The hooks of a set-up file run around the Tests that load it.
    if (node.kind === 'File') effects.push(...this.#hooksOf(node).map(this.#runs));
    // A method sees its class's fields.
    const parent = graph.parentOf(node);
    if (parent?.kind === 'Class') effects.push(this.#runs(parent));
    return effects;
  }

  #possibleCall(name: string, caller: GraphNode): Event | Event[] {
    const held = classCalledBack(name);
    if (held === undefined && name.includes('*')) return this.#reflects(name);
    if (held === undefined) {
      const islands = [0, ...this.#islands.metBy(caller.file_path)];
      return [this.#calls(name), ...islands.map((island) => this.#callsAmbient(`${island} ${name}`))];
    }
    const type = this.graph.node(held);
    return type ? this.#callsBack(type) : [];
  }

  /** Outside code holds instances of this class. */
  readonly #callsBack = memoized((type: GraphNode): Event =>
    this.#event((event) => {
      for (const method of callbacksOf(this.graph, type))
        Simulation.#link(event, this.#constructs(type), this.#runs(method));
      return [];
    }),
  );

  #hooksOf(scope: GraphNode): GraphNode[] {
    return this.graph.childrenOf(scope).filter((child) => child.traits.includes('setup'));
  }

  readonly #mayRequest = memoized(({ routes }: OpenRequests) => this.#event(() => routes.map(this.#runs)));

  /** A call to a class runs its constructors, and one to a method the overrides in constructed classes. */
  readonly #dispatches = memoized((declared: GraphNode): Event =>
    this.#event((event) => {
      const effects: Event[] = [];
      const choice: Choice = { call: event, owners: [], overrides: [] };
      for (const target of this.graph.dispatchTargets(declared)) {
        const owner = declared.kind === 'Function' ? ownerOf(this.graph, target) : undefined;
        if (!owner || isMadeOnImport(this.graph, owner)) {
          effects.push(this.#runs(target));
          continue;
        }
        Simulation.#link(event, this.#constructs(owner), this.#runs(target));
        choice.owners.push(this.#constructs(owner));
        choice.overrides.push(this.#runs(target));
      }
      const hasNoBody = declared.traits.includes('abstract') || this.graph.parentOf(declared)?.kind === 'Type';
      if (hasNoBody && choice.owners.length > 0) event.choice = choice;
      return effects;
    }),
  );

  readonly #constructs = memoized((type: GraphNode): Event =>
    this.#event((event) => {
      const effects = basesOf(this.graph, type).map(this.#constructs);
      for (const method of methodsOf(this.graph, type)) {
        if (method.traits.includes('protocol')) effects.push(this.#runs(method));
        else if (!method.traits.includes('constructor')) this.#join(event, method);
      }
      return effects;
    }),
  );

  /** The method runs when its class is constructed and its name is called. */
  #join(constructed: Event, method: GraphNode): void {
    const matching = this.#patterns.filter(({ pattern }) => pattern.test(method.name)).map(({ event }) => event);
    for (const called of [this.#calls(method.name), ...matching])
      Simulation.#link(constructed, called, this.#runs(method));
  }

  static #link(a: Event, b: Event, effect: Event): void {
    a.joint.push(b.id, effect.id);
    b.joint.push(a.id, effect.id);
  }

  readonly #calls = memoized<string>(() => this.#event(() => []));

  /** Its key is an island's number and a method's name. */
  readonly #callsAmbient = memoized((key: string): Event =>
    this.#event(() => {
      const island = parseInt(key, 10);
      return this.ambient
        .methodsNamed(key.slice(key.indexOf(' ') + 1))
        .filter((method) => this.#islands.of(method.file_path) === island)
        .flatMap((method) => {
          const owner = ownerOf(this.graph, method)!;
          return [this.#runs(method), this.#dispatches(owner), this.#constructs(owner)];
        });
    }),
  );

  get #islands(): Islands {
    return (this.#lazyIslands ??= new Islands(this.graph));
  }

  readonly #reflects = memoized((name: string) =>
    this.#event((event) => {
      const pattern = reflectedNames(name);
      this.#patterns.push({ pattern, event });
      for (const [method, { joint }] of this.#calls.known) {
        if (!pattern.test(method)) continue;
        for (let i = 0; i < joint.length; i += 2)
          Simulation.#link(this.#events[joint[i]], event, this.#events[joint[i + 1]]);
      }
      return [];
    }),
  );

  /** A Test's parent. A class's Tests also run as those of its subclasses. */
  readonly #suites = memoized((parent: GraphNode) =>
    this.#event(() =>
      [...closure([parent], (type) => (type.kind === 'Class' ? subtypesOf(this.graph, type) : []))].map(this.#suite),
    ),
  );

  readonly #suite = memoized((scope: GraphNode) =>
    this.#event(() => [
      this.#surrounds(scope),
      ...(scope.kind === 'Class' ? [this.#dispatches(scope), this.#constructs(scope)] : []),
    ]),
  );

  /** What runs around the Tests under a node: its own code, its hooks, and those of its bases and of what holds it. */
  readonly #surrounds = memoized((scope: GraphNode): Event =>
    this.#event(() => {
      const { graph } = this;
      const hooks = this.#hooksOf(scope);
      const parent = graph.parentOf(scope);
      const outer = parent ? this.#surrounds(parent) : this.#surroundsFolder(folderOf(scope.file_path));
      // Tests may sit in a production file, whose top-level code they do not run.
      const own = scope.is_test || scope.kind === 'Class' ? [scope] : [];
      return [
        ...[...own, ...hooks].map(this.#runs),
        ...basesOf(graph, scope).map(this.#surrounds),
        ...(scope.is_test ? [outer] : []),
      ];
    }),
  );

  readonly #surroundsFolder = memoized((folder: string): Event =>
    this.#event(() => {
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
