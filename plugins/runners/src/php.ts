import { posix } from 'node:path';
import type { TestRunner } from '@crg/core';
import { folderOf, nearest, pathsOf } from './places.js';

export const php: TestRunner = {
  id: 'php',
  launchFor({ file }, files) {
    if (!file.endsWith('.php')) return undefined;
    const manifest = nearest(/^composer\.json$/, file, files);
    const cwd = folderOf(manifest);
    if (manifest && files.read(manifest)?.includes('"pestphp/pest"'))
      return { cwd, argv: ['vendor/bin/pest'], select: pathsOf };
    // Before version 10, PHPUnit takes one path only, and a filter that fits nothing passes.
    return { cwd, argv: ['vendor/bin/phpunit', `./${posix.relative(cwd, file)}`], select: () => [] };
  },
};
