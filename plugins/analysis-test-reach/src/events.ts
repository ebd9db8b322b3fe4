import type { GraphNode } from '@crg/core';

/** How many groups of Tests one run follows: a bit for each. */
export const LANES = 32;

/** Something that a Test may bring about: a node runs, a class is constructed, a method name is called. */
export interface Event {
  readonly id: number;
  readonly expand: (event: Event) => Event[];
  readonly node: GraphNode | undefined;
  isQueued: boolean;
  /** Whether this run has followed it in any lane. */
  isFollowed: boolean;
  /** The ids of what always follows. Worked out when it first happens. */
  effects: number[] | undefined;
  /** Pairs of ids: another event, and what follows when both happen. */
  joint: number[];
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
  /** Events that happen with it and need not be followed, since it has all their effects for its own. */
  members: readonly Event[] | undefined;
}

export interface Spreading {
  /** For each lane, what happens first. */
  starts: readonly (readonly Event[])[];
  /** The lanes that take each of an event's branches. */
  lanesInto(event: Event): readonly number[];
  /** A lane that reaches one of these is followed no further. */
  goals?: ReadonlySet<GraphNode>;
  /** Otherwise a lane takes a fallback only if none of the events that it stands in for happened. */
  fallbacks?: 'all' | 'none';
}

export function memoized<Key>(create: (key: Key) => Event): (key: Key) => Event {
  const known = new Map<Key, Event>();
  return (key) => known.get(key) ?? known.set(key, create(key)).get(key)!;
}

/** The effect follows when both events happen. `expanding` is the one whose effects are being worked out. */
export function link(expanding: Event, other: Event, effect: Event): void {
  expanding.joint.push(other.id, effect.id);
}
