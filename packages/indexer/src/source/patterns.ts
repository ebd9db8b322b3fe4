import ignore from 'ignore';

export type PathTest = (path: string) => boolean;

/** Matches paths against lines in gitignore syntax. */
export function matcherOf(lines: string): PathTest {
  if (!lines.trim()) return () => false;
  const patterns = ignore({ ignorecase: false, allowRelativePaths: true }).add(lines.replace(/^\uFEFF/gm, ''));
  return (path) => patterns.ignores(path);
}
