import type { CallOptions } from '@crg/review';

const WIDTH = 24;
/** A refresh of fewer files is over before a bar could be read. */
const WORTH_A_BAR = 20;
const CLEAR_LINE = '\r\x1b[K';

/** Draws the progress of indexing on standard error, if that is a terminal. */
export function progressBar(): { onProgress: CallOptions['onProgress']; clear(): void } {
  let shown = '';
  return {
    onProgress: !process.stderr.isTTY
      ? undefined
      : (phase, done, total) => {
          if (total < WORTH_A_BAR) return;
          const filled = Math.round((WIDTH * done) / total);
          const bar = `${phase === 'parse' ? 'Parsing  ' : 'Resolving'} [${'#'.repeat(filled).padEnd(WIDTH, '.')}]`;
          if (bar !== shown) process.stderr.write(`${CLEAR_LINE}${bar} ${done}/${total} files`);
          shown = bar;
        },
    clear() {
      if (shown) process.stderr.write(CLEAR_LINE);
    },
  };
}
