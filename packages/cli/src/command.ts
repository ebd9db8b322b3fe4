import { type Params, printable } from '@crg/review';

/** A command as plain data, from which its flags, its parser and its help follow. */
export interface CommandSpec {
  description: string;
  params: Params;
  aliases?: string[];
  /** Gets its checked arguments under the keys of `params`, and returns the exit status. */
  run(args: Record<string, unknown>): Promise<number>;
}

export const EXIT = { done: 0, failed: 1, usage: 2, gate: 3 } as const;

/** Aborts when the user or the system asks the process to end. */
export function interruption(): AbortSignal {
  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stop.abort());
  return stop.signal;
}

/** Prints what a command did, as its last step. */
export function say(...lines: string[]): number {
  process.stdout.write(`${lines.map(printable).join('\n')}\n`);
  return EXIT.done;
}
