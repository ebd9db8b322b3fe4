import type { Params } from '@crg/review';

/** A command as plain data, from which its flags, its parser and its help follow. */
export interface CommandSpec {
  description: string;
  params: Params;
  aliases?: string[];
  /** Gets its checked arguments under the keys of `params`, and returns the exit status. */
  run(args: Record<string, unknown>): Promise<number>;
}

export const EXIT = { done: 0, failed: 1, usage: 2, gate: 3 } as const;
