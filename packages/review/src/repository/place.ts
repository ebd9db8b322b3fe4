import type { Question } from '../questions/question.js';

/** Where a repository and its index are, and how its opener hears from it. A class, so that it is its own token. */
export abstract class Place {
  abstract readonly root: string;
  abstract readonly dataDir?: string;
  abstract readonly workerUrl?: URL;
  /** How many workers may resolve. Without it, the amount of work decides. */
  abstract readonly resolvers?: number;
  /** A cancelled question does not stop the refresh that it began. Only `close` does. */
  abstract readonly keepsIndexing?: boolean;
  /** Set where every plugin is known to read nothing but the repository. */
  abstract readonly keepsAnswers?: boolean;
  /** Asks one question of another repository. */
  abstract askElsewhere(root: string, question: Question, signal?: AbortSignal): Promise<unknown>;
  abstract onNotice?(message: string): void;
}
