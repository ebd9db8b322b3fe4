import { posix } from 'node:path';
import { ancestorsOf } from '@crg/core';

/** The files by which a package promises that its annotations hold, or a project sets up a checker. */
const SIGNS: Record<string, RegExp> = {
  'py.typed': /^/,
  'mypy.ini': /^/,
  '.mypy.ini': /^/,
  'pyrightconfig.json': /^/,
  'pyrefly.toml': /^/,
  'ty.toml': /^/,
  'setup.cfg': /^\s*\[mypy\]/m,
  'pyproject.toml': /^\s*\[+\s*tool\.(mypy|(based)?pyright|pyrefly|ty)\s*[.\]]/m,
};

/** A project that keeps a list of its type errors lives with them. */
const BASELINE = /^\s*(?:\[tool\.mypy-)?baseline(?:File)?\b/m;

export const checksAnnotations = (path: string, read: (path: string) => string | undefined): boolean =>
  ancestorsOf(path).some((folder) =>
    Object.entries(SIGNS).some(([name, sign]) => {
      const text = read(posix.join(folder, name));
      return text !== undefined && sign.test(text) && !BASELINE.test(text);
    }),
  );
