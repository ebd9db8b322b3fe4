import { posix } from 'node:path';
import type { TestRunner } from '@crg/core';
import { asArgument, folderOf, nearest, pathsOf } from './places.js';

export const ruby: TestRunner = {
  id: 'ruby',
  launchFor({ file }, files) {
    if (!file.endsWith('.rb')) return undefined;
    const gemfile = nearest(/^Gemfile$/, file, files);
    const cwd = folderOf(gemfile);
    const bundled = gemfile ? ['bundle', 'exec'] : [];
    const byPath = { cwd, select: pathsOf, selectFolders: (folders: readonly string[]) => folders.map(asArgument) };
    if (/_spec\.rb$|(^|\/)spec\//.test(file)) return { ...byPath, argv: [...bundled, 'rspec'] };
    if (files.namesIn(posix.join(cwd, 'bin')).includes('rails')) return { ...byPath, argv: ['bin/rails', 'test'] };
    // Ruby runs one file.
    return { cwd, argv: [...bundled, 'ruby', '-Ilib', '-Itest', `./${posix.relative(cwd, file)}`], select: () => [] };
  },
};
