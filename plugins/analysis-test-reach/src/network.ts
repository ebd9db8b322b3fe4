import { appendTo, type GraphNode } from '@crg/core';
import { LANES, type Event, type Spreading } from './events.js';
import { closure } from './relations.js';
import { Spread } from './spread.js';

/** Fewer events are followed in no time. */
const LEAST_CLUSTER = 1000;
/** To look for a cluster costs about as much as this many runs. */
const RUNS_PER_SEARCH = 4;

/**
 * All events so far. Most Tests of a large program set off one cluster of them, which call each other in cycles. Once
 * that is found, one event stands for it.
 */
export class Network {
  readonly #all: Event[] = [];
  /** By id, the lanes of the current run. Most of a run reads only this, so it lies apart and close. */
  readonly #lanes: number[] = [];
  /** How many large runs there have been since the last search, and how many there must be. */
  #largeRuns = 0;
  #patience = RUNS_PER_SEARCH;

  constructor(private readonly leastCluster = LEAST_CLUSTER) {}

  add(expand: Event['expand'], node?: GraphNode): Event {
    const event = {
      id: this.#lanes.push(0) - 1,
      expand,
      node,
      isQueued: false,
      isFollowed: false,
      effects: undefined,
      joint: [],
      awaiting: [],
      awaited: 0,
      fallback: undefined,
      branches: undefined,
      members: undefined,
    };
    this.#all.push(event);
    return event;
  }

  /** Calls `visit` for the node of each event that happens. */
  spread(how: Spreading, visit: (node: GraphNode, lanes: number) => void): void {
    const run = new Spread(this.#all, this.#lanes, how);
    run.finish(visit);
    const isLarge = run.followed >= this.leastCluster && run.followed * 2 > run.happened.length;
    if (!isLarge || ++this.#largeRuns < this.#patience) return;
    const hub = this.#hubAmong(run.happened);
    this.#largeRuns = 0;
    this.#patience = hub && this.#cluster(hub) ? RUNS_PER_SEARCH : this.#patience * 2;
  }

  /** Follows each start in a lane of its own, along only what is the same for every Test. */
  #scout(starts: readonly Event[]): Spread {
    const how = { starts: starts.map((start) => [start]), lanesInto: () => [], fallbacks: 'none' } as const;
    return new Spread(this.#all, this.#lanes, how);
  }

  /** Of some samples, the one that lies on a cycle with most of the others, if with any. */
  #hubAmong(events: readonly Event[]): Event | undefined {
    const samples = Array.from({ length: LANES }, (_, at) => events[Math.floor((at * events.length) / LANES)]);
    const run = this.#scout(samples);
    const leadsTo = (lane: number, { id }: Event): boolean => (this.#lanes[id] & (1 << lane)) !== 0;
    const scores = samples.map(
      (one, lane) => samples.filter((other, at) => other !== one && leadsTo(lane, other) && leadsTo(at, one)).length,
    );
    run.finish();
    return samples.find((_, at) => scores[at] > 0 && scores[at] === Math.max(...scores));
  }

  /** Makes one event of all that follows from `hub`. Those of them that lead back to it then lead only to that. */
  #cluster(hub: Event): boolean {
    const run = this.#scout([hub]);
    run.finish();
    if (run.followed < this.leastCluster) return false;
    const ids = new Set(run.happened.map(({ id }) => id));
    // What depends on the run must still be followed.
    const varies = ({ branches, fallback }: Event): boolean => !!(branches ?? fallback);
    const cluster = this.add(() => run.happened.filter(varies));
    cluster.members = run.happened.filter((member) => !varies(member));
    const causes = new Map<number, Event[]>();
    for (const member of run.happened) {
      const { effects, joint } = member;
      for (const id of effects!) appendTo(causes, id, member);
      for (let i = 0; i < joint.length; i += 2) if (!ids.has(joint[i + 1])) cluster.joint.push(joint[i], joint[i + 1]);
    }
    for (const entry of closure([hub], ({ id }) => causes.get(id) ?? []))
      [entry.effects, entry.joint] = [[cluster.id], []];
    return true;
  }
}
