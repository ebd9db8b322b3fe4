/** docs/limits.md states these, and what happens past each. */
export const MAX_FILE_BYTES = 4 * 2 ** 20;
export const MAX_PARSE_SECONDS = 15;
export const WORKER_STACK_MB = 4;
export const WORKER_HEAP_MB = 1024;

export const SKIPPED = {
  tooLarge: `larger than ${MAX_FILE_BYTES / 2 ** 20} MiB`,
  tooSlow: `took over ${MAX_PARSE_SECONDS} seconds to parse`,
  tooDeep: 'nested too deeply',
  tooMuchMemory: `took over ${WORKER_HEAP_MB} MiB to parse`,
  binary: 'holds NUL bytes: it is binary, or UTF-16 and not UTF-8',
  link: 'is a symbolic link, or lies under one',
  badName: 'its name is not valid UTF-8',
  notFetched: 'is not in this partial clone',
};

export const isStackOverflow = (error: unknown): boolean => /call stack size/i.test(String(error));
