import type { GraphNode } from '@crg/core';

/** How many groups of Tests one run follows: a bit for each. */
export const LANES = 32;

/** Something that a Test may bring about: a node runs, a class is constructed, a method name is called. */
export interface Event {
  readonly id: number;
  readonly expand: (event: Event) => Event[];
  readonly node: GraphNode | undefined;
  isQueued: boolean;
  /** The ids of what always follows. Worked out when it first happens. */
  effects: number[] | undefined;
  /** Pairs of ids: another event, and what follows when both happen. */
  readonly joint: number[];
  /** What follows once all else has, in the lanes where none of some other events happened. */
  fallback: { unless: readonly Event[]; effect: Event } | undefined;
  /** The ids of what follows in each of several branches. A run says which lanes take which. */
  branches: readonly (readonly number[])[] | undefined;
}

export interface Spreading {
  /** For each lane, what happens first. */
  starts: readonly (readonly Event[])[];
  /** The lanes that take each of an event's branches. */
  lanesInto(event: Event): readonly number[];
  /** A lane that reaches one of these is followed no further. */
  goals?: ReadonlySet<GraphNode>;
  takesEveryFallback: boolean;
}

export function memoized<Key>(create: (key: Key) => Event): ((key: Key) => Event) & { known: Map<Key, Event> } {
  const known = new Map<Key, Event>();
  return Object.assign((key: Key) => known.get(key) ?? known.set(key, create(key)).get(key)!, { known });
}

/** The effect follows when both events happen. */
export function link(a: Event, b: Event, effect: Event): void {
  a.joint.push(b.id, effect.id);
  b.joint.push(a.id, effect.id);
}

/** Spreads lanes from events to their effects. It knows nothing of what the events mean. */
export class Events {
  readonly all: Event[] = [];
  /**
   * By id, the lanes of the current run in which an event happens. Most of a run reads only this, so it lies apart and
   * close.
   */
  readonly #lanes: number[] = [];

  add(expand: Event['expand'], node?: GraphNode): Event {
    const event = {
      id: this.#lanes.push(0) - 1,
      expand,
      node,
      isQueued: false,
      effects: undefined,
      joint: [],
      fallback: undefined,
      branches: undefined,
    };
    this.all.push(event);
    return event;
  }

  /** Calls `visit` for the node of each event that happens. */
  spread(
    { starts, lanesInto, goals, takesEveryFallback }: Spreading,
    visit: (node: GraphNode, lanes: number) => void,
  ): void {
    const events = this.all;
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
      const { joint, branches } = event;
      for (let i = 0; i < joint.length; i += 2) {
        const both = lanes & lanesOf[joint[i]];
        if (both) raise(joint[i + 1], both);
      }
      if (!branches) return;
      const into = lanesInto(event);
      for (let at = 0; at < branches.length; at++) for (const id of branches[at]) raise(id, lanes & into[at]);
    };
    starts.forEach((first, lane) => first.forEach(({ id }) => raise(id, 1 << lane)));
    while (queue.length > 0) {
      for (let at = 0; at < queue.length; at++) {
        const event = queue[at];
        event.isQueued = false;
        if (event.node && goals?.has(event.node)) arrived |= lanesOf[event.id];
        const lanes = lanesOf[event.id] & ~arrived;
        if (lanes) follow(event, lanes);
      }
      queue.length = 0;
      const waiting = happened.filter(({ fallback }) => fallback);
      const undecided = waiting.map(({ id, fallback }) =>
        takesEveryFallback
          ? lanesOf[id]
          : fallback!.unless.reduce((lanes, other) => lanes && lanes & ~lanesOf[other.id], lanesOf[id] & ~arrived),
      );
      undecided.forEach((lanes, at) => raise(waiting[at].fallback!.effect.id, lanes));
    }
    for (const { id, node } of happened) {
      if (node) visit(node, lanesOf[id]);
      lanesOf[id] = 0;
    }
  }
}
