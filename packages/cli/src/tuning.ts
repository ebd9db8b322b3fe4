import { setFlagsFromString } from 'node:v8';

/**
 * Fits V8 to runs of seconds. Inlining makes the optimising compiler cost more than it wins back, and the young heap starts too small.
 * It was measured on Node.js 20 only, and flags differ between versions, so others are left as they are.
 */
export function tuneForShortRuns(): void {
  if (!process.versions.node.startsWith('20.')) return;
  setFlagsFromString('--no-turbo-inlining');
  setFlagsFromString('--semi-space-growth-factor=16');
}
