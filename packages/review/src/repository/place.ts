/** Where a repository and its index are, and how its opener hears from it. A class, so that it is its own token. */
export abstract class Place {
  abstract readonly root: string;
  abstract readonly dataDir?: string;
  abstract readonly workerUrl?: URL;
  abstract onNotice?(message: string): void;
}
