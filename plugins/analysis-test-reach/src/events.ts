import type { GraphNode } from '@crg/core';

/** How many groups of Tests one run follows: a bit for each. */
export const LANES = 32;

/** Something that a Test may bring about: a node runs, a class is constructed, a method name is called. */
export interface Event {
  readonly id: number;
  readonly expand: (event: Event) => Event[];
  readonly node: GraphNode | undefined;
  isQueued: boolean;
  isFollowed: boolean;
  /** The ids of what always follows. Worked out when it first happens. */
  effects: number[] | undefined;
  /** Pairs of ids: another event, and what follows when both happen. */
  readonly joint: number[];
  /**
   * The same, seen from the other event, and only for those that have happened in this run. A common method's name is
   * linked to every class that any Test constructs.
   */
  readonly awaiting: number[];
  /** How much of `awaiting` belongs to this run. */
  awaited: number;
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

export function memoized<Key>(create: (key: Key) => Event): (key: Key) => Event {
  const known = new Map<Key, Event>();
  return (key) => known.get(key) ?? known.set(key, create(key)).get(key)!;
}

/** The effect follows when both events happen. `expanding` is the one whose effects are being worked out. */
export function link(expanding: Event, other: Event, effect: Event): void {
  expanding.joint.push(other.id, effect.id);
}

/** Spreads lanes from events to their effects. It knows nothing of what the events mean. */
export class Events {
  readonly #all: Event[] = [];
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
      awaiting: [],
      awaited: 0,
      isFollowed: false,
      fallback: undefined,
      branches: undefined,
    };
    this.#all.push(event);
    return event;
  }

  /** Calls `visit` for the node of each event that happens. */
  spread(
    { starts, lanesInto, goals, takesEveryFallback }: Spreading,
    visit: (node: GraphNode, lanes: number) => void,
  ): void {
    const events = this.#all;
    const lanesOf = this.#lanes;
    let arrived = 0;
    const happened: Event[] = [];
    const queue: Event[] = [];
    const awaited: Event[] = [];
    const waiting: Event[] = [];
    const raise = (id: number, lanes: number): void => {
      if ((lanes & ~lanesOf[id]) === 0) return;
      const event = events[id];
      if (lanesOf[id] === 0) happened.push(event);
      lanesOf[id] |= lanes;
      if (!event.isQueued) queue.push(event);
      event.isQueued = true;
    };
    const followPairs = (pairs: readonly number[], length: number, lanes: number): void => {
      for (let i = 0; i < length; i += 2) {
        const both = lanes & lanesOf[pairs[i]];
        if (both & ~lanesOf[pairs[i + 1]]) raise(pairs[i + 1], both);
      }
    };
    const follow = (event: Event, lanes: number): void => {
      const effects = (event.effects ??= [...new Set(event.expand(event))].map(({ id }) => id));
      for (let i = 0; i < effects.length; i++) if (lanes & ~lanesOf[effects[i]]) raise(effects[i], lanes);
      const { joint, branches } = event;
      followPairs(event.awaiting, event.awaited, lanes);
      followPairs(joint, joint.length, lanes);
      for (let i = 0; i < joint.length && !event.isFollowed; i += 2) {
        const other = events[joint[i]];
        if (other.awaited === 0) awaited.push(other);
        other.awaiting[other.awaited++] = event.id;
        other.awaiting[other.awaited++] = joint[i + 1];
      }
      if (event.fallback && !event.isFollowed) waiting.push(event);
      event.isFollowed = true;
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
      const undecided = waiting.map(({ id, fallback }) =>
        takesEveryFallback
          ? lanesOf[id]
          : fallback!.unless.reduce((lanes, other) => lanes && lanes & ~lanesOf[other.id], lanesOf[id] & ~arrived),
      );
      undecided.forEach((lanes, at) => raise(waiting[at].fallback!.effect.id, lanes));
    }
    for (const event of happened) {
      if (event.node) visit(event.node, lanesOf[event.id]);
      lanesOf[event.id] = 0;
      event.isFollowed = false;
    }
    for (const event of awaited) event.awaited = 0;
  }
}
