import type { GraphNode } from '@crg/core';
import { placesOf, type Families, type Family } from './families.js';

/** A guess among plug-ins. A Test that is about some of them follows it into no other. */
export interface Guess {
  readonly family: Family;
  /** Whether a Test is about a member that it uses, or only about one that it lies in. */
  readonly isUseEnough: boolean;
}

/** Which of a run's lanes lie in each file and folder, and which use it. */
export class Leanings {
  readonly #lying = new Map<string, number>();
  readonly #using = new Map<string, number>();
  readonly #into = new Map<Guess, number[]>();

  /** `scopes` holds each lane's Tests, and the suites that run them. */
  constructor(families: Families, scopes: readonly (readonly GraphNode[])[]) {
    scopes.forEach((ofLane, lane) => {
      const add = (lanes: Map<string, number>, places: readonly string[]): void =>
        places.forEach((place) => lanes.set(place, (lanes.get(place) ?? 0) | (1 << lane)));
      for (const scope of ofLane) {
        add(this.#lying, placesOf(scope.file_path));
        add(this.#using, families.usedBy(scope));
      }
    });
  }

  /** The lanes for which a guess leads into each member: its own, and those that lean to no member. */
  lanesInto(guess: Guess): readonly number[] {
    return this.#into.get(guess) ?? this.#into.set(guess, this.#findLanesInto(guess)).get(guess)!;
  }

  #findLanesInto({ family, isUseEnough }: Guess): number[] {
    const [lying, using] = [this.#lying, this.#using].map((lanes) =>
      [...family.values()].map((members) => members.reduce((all, member) => all | (lanes.get(member) ?? 0), 0)),
    );
    const leaning = (isUseEnough ? [...lying, ...using] : lying).reduce((all, lanes) => all | lanes);
    return lying.map((lanes, at) => lanes | using[at] | ~leaning);
  }
}
