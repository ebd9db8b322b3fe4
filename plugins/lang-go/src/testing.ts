import { posix } from 'node:path';
import { testsByProject, type Language } from '@crg/core';

export const isTestFile = (path: string): boolean => path.endsWith('_test.go') || /(^|\/)testdata\//.test(path);

export const isTestName = (name: string): boolean =>
  /^(Test|Benchmark|Fuzz|Example)(?!\p{Ll})/u.test(name) && name !== 'TestMain';

const MAX_NAMED_TESTS = 50;

export const testCommands: Language['testCommands'] = (selection, project) =>
  testsByProject(selection, ['go.mod'], project).map(([cwd, files]) => {
    const packages = new Set(
      files.map(({ file }) => posix.dirname(file)).map((folder) => (folder === '.' ? folder : `./${folder}`)),
    );
    const names = [...new Set(files.flatMap(({ tests }) => tests))];
    // A suite's methods run under a test function whose name is not known here.
    const canName =
      names.length <= MAX_NAMED_TESTS &&
      files.every(({ tests }) => tests.length) &&
      names.every((name) => /^\w+$/.test(name));
    return {
      cwd: cwd || undefined,
      argv: ['go', 'test', ...(canName ? ['-run', `^(${names.join('|')})$`] : []), ...packages],
    };
  });
