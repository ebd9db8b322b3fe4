import { setFlagsFromString } from 'node:v8';

const FLAGS = [
  // In a run of seconds the optimising compiler takes a third of all CPU time. These are the passes that cost more than
  // they win back.
  '--max-inlined-bytecode-size=30 --max-inlined-bytecode-size-cumulative=100 --max-inlined-bytecode-size-absolute=600',
  '--no-polymorphic-inlining --no-turbo-inline-array-builtins --no-turbo-loop-peeling --no-turbo-loop-variable --no-turbo-escape',
  '--no-turbo-load-elimination --no-turbo-store-elimination --no-turbo-move-optimization',
  // The files that are resolved first stay in memory, from which V8 would wrongly learn that all do.
  '--no-allocation-site-pretenuring',
];

/**
 * Fits V8 to short runs. It was measured on Node.js 20 only, and flags differ between versions, so others are left as
 * they are.
 */
export function tuneForShortRuns(): void {
  if (process.versions.node.startsWith('20.')) setFlagsFromString(FLAGS.join(' '));
}
