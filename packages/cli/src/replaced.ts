import { CrgError } from '@crg/core';

/** The commands of code-review-graph that crg has no need of, with what to do instead. */
const REPLACED: Record<string, string> = {
  forget: 'the index follows the files by itself. To keep a path out of it, add the path to .crgignore',
  eval: "crg's benchmarks run in its own checkout, with npm run bench",
  daemon: 'crg watch --all keeps every registered repository fresh, and crg register adds one',
};

export function refuseIfReplaced(command: string): void {
  if (Object.hasOwn(REPLACED, command)) throw new CrgError(`${command} is not needed: ${REPLACED[command]}.`, 'usage');
}
