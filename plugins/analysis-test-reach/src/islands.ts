import { appendTo, type Graph } from '@crg/core';
import { closure } from './relations.js';

/** Fewer files that nothing links to the rest may be a plug-in, which any code can load by its path. */
const LEAST_FILES = 20;

/** The parts of a repository that no production code links, such as a monorepo's services. Each has a number. */
export class Islands {
  readonly #ofProduction = new Map<string, number>();
  readonly #ofTests = new Map<string, readonly number[]>();
  readonly #all: number[] = [];

  constructor(private readonly graph: Graph) {
    const neighbours = new Map<string, string[]>();
    for (const [source, target] of graph.fileLinks()) {
      appendTo(neighbours, source, target);
      appendTo(neighbours, target, source);
    }
    for (const start of neighbours.keys()) {
      if (this.#ofProduction.has(start)) continue;
      const files = closure([start], (file) => neighbours.get(file)!);
      const island = files.size < LEAST_FILES ? 0 : this.#all.push(this.#all.length + 1);
      for (const file of files) this.#ofProduction.set(file, island);
    }
  }

  /** 0 for a file that lies on none. */
  of(file: string): number {
    return this.#ofProduction.get(file) ?? 0;
  }

  /** Those whose objects a file's code may meet: its own, or those that it uses, or else all. */
  metBy(file: string): readonly number[] {
    if (this.#all.length < 2) return this.#all;
    if (this.of(file)) return [this.of(file)];
    if (!this.#ofTests.has(file)) {
      const { graph } = this;
      const edges = graph.nodesIn(file).flatMap((node) => graph.edgesFrom(node));
      const used = [...new Set(edges.map(({ target }) => this.of(target.file_path)))].filter(Boolean);
      this.#ofTests.set(file, used.length > 0 ? used : this.#all);
    }
    return this.#ofTests.get(file)!;
  }
}
