/** What the system's headers declare, and portable code most often has a shim for. */
export const BUILTIN_NAMES = `
  str(n?dup|nlen|lcpy|lcat|n?casecmp|casestr|sep|chrnul|error|tou?ll|tok_r|ptime) mem(mem|move|rchr|pcpy)
  v?(as|d|sn)printf get(line|delim|opt|opt_long|timeofday) (set|unset)env mk[ds]temp reallocarray explicit_bzero
  clock_gettime inet_(aton|ntop|pton) u?int(8|16|32|64|ptr)_t ssize_t`;
