import type { GraphNode } from '@crg/core';
import type { Event, Spreading } from './events.js';

/** One run: it passes lanes from events to their effects, and knows nothing of what the events mean. */
export class Spread {
  readonly happened: Event[] = [];
  /** How many of those were followed. */
  followed = 0;
  #arrived = 0;
  readonly #queue: Event[] = [];
  readonly #awaited: Event[] = [];
  readonly #withFallback: Event[] = [];

  /** `lanesOf` holds, by id, the lanes in which an event happens. */
  constructor(
    private readonly events: readonly Event[],
    private readonly lanesOf: number[],
    private readonly how: Spreading,
  ) {
    how.starts.forEach((first, lane) => first.forEach(({ id }) => this.#raise(id, 1 << lane)));
    while (this.#queue.length > 0) {
      this.#drain();
      if (how.fallbacks !== 'none') this.#takeFallbacks();
    }
  }

  /** Calls `visit` for the node of each event that happened, and clears what the run noted. */
  finish(visit?: (node: GraphNode, lanes: number) => void): void {
    const { lanesOf } = this;
    for (const event of this.happened) {
      if (event.node) visit?.(event.node, lanesOf[event.id]);
      lanesOf[event.id] = 0;
      event.isFollowed = false;
    }
    for (const event of this.#awaited) event.awaited = 0;
  }

  #raise(id: number, lanes: number): void {
    const { lanesOf } = this;
    if ((lanes & ~lanesOf[id]) === 0) return;
    const event = this.events[id];
    if (lanesOf[id] === 0) this.happened.push(event);
    lanesOf[id] |= lanes;
    if (!event.isQueued) this.#queue.push(event);
    event.isQueued = true;
  }

  #drain(): void {
    const { lanesOf } = this;
    const { goals } = this.how;
    for (const event of this.#queue) {
      event.isQueued = false;
      if (event.node && goals?.has(event.node)) this.#arrived |= lanesOf[event.id];
      const lanes = lanesOf[event.id] & ~this.#arrived;
      if (lanes) this.#follow(event, lanes);
    }
    this.#queue.length = 0;
  }

  #follow(event: Event, lanes: number): void {
    const { lanesOf } = this;
    const effects = (event.effects ??= [...new Set(event.expand(event))].map(({ id }) => id));
    for (let i = 0; i < effects.length; i++) if (lanes & ~lanesOf[effects[i]]) this.#raise(effects[i], lanes);
    if (event.members) this.#setOff(event.members, lanes);
    this.#followPairs(event.awaiting, event.awaited, lanes);
    this.#followPairs(event.joint, event.joint.length, lanes);
    if (!event.isFollowed) this.#note(event);
    if (!event.branches) return;
    const into = this.how.lanesInto(event);
    event.branches.forEach((branch, at) => branch.forEach((id) => this.#raise(id, lanes & into[at])));
  }

  #followPairs(pairs: readonly number[], length: number, lanes: number): void {
    const { lanesOf } = this;
    for (let i = 0; i < length; i += 2) {
      const both = lanes & lanesOf[pairs[i]];
      if (both & ~lanesOf[pairs[i + 1]]) this.#raise(pairs[i + 1], both);
    }
  }

  #setOff(members: readonly Event[], lanes: number): void {
    const { lanesOf } = this;
    for (const member of members) {
      if (lanesOf[member.id] === 0) this.happened.push(member);
      lanesOf[member.id] |= lanes;
      if (member.awaited > 0) this.#followPairs(member.awaiting, member.awaited, lanes);
    }
  }

  /** Notes what an event that is first followed still waits for. */
  #note(event: Event): void {
    const { joint } = event;
    for (let i = 0; i < joint.length; i += 2) {
      const other = this.events[joint[i]];
      if (other.awaited === 0) this.#awaited.push(other);
      other.awaiting[other.awaited++] = event.id;
      other.awaiting[other.awaited++] = joint[i + 1];
    }
    if (event.fallback) this.#withFallback.push(event);
    event.isFollowed = true;
    this.followed++;
  }

  #takeFallbacks(): void {
    const { lanesOf } = this;
    const undecided = this.#withFallback.map(({ id, fallback }) =>
      this.how.fallbacks === 'all'
        ? lanesOf[id]
        : fallback!.unless.reduce((lanes, other) => lanes && lanes & ~lanesOf[other.id], lanesOf[id] & ~this.#arrived),
    );
    undecided.forEach((lanes, at) => this.#raise(this.#withFallback[at].fallback!.effect.id, lanes));
  }
}
