import { posix } from 'node:path';
import { ancestorsOf, type RepositoryFiles, type TestRunner } from '@crg/core';
import { asArgument, folderOf, nearest } from './places.js';

const PROJECT = /^(pytest\.(ini|toml)|\.pytest\.ini|pyproject\.toml|tox\.ini|setup\.(cfg|py)|manage\.py)$/;
const MAY_NAME_PYTEST = /^(pyproject\.toml|tox\.ini|setup\.cfg|Pipfile|.*requirements.*\.txt)$/;
/** Beyond this, a file is run whole. */
const MAX_NAMED_TESTS = 10;

const usesPytest = (file: string, files: RepositoryFiles): boolean =>
  /^\s*(import|from) pytest\b/m.test(files.read(file) ?? '') ||
  ancestorsOf(file).some((folder) =>
    files
      .namesIn(folder)
      .some(
        (name) =>
          /^(conftest\.py|\.?pytest\.(ini|toml))$/.test(name) ||
          (MAY_NAME_PYTEST.test(name) && files.read(posix.join(folder, name))?.includes('pytest')),
      ),
  );

export const pytest: TestRunner = {
  id: 'pytest',
  launchFor({ file }, files) {
    if (!file.endsWith('.py')) return undefined;
    const cwd = folderOf(nearest(PROJECT, file, files));
    // A node id that is not there aborts the run, as for a test under an `if`. A method's would leave out subclasses.
    const isAlwaysThere = (path: string, test: string): boolean =>
      /^\w+$/.test(test) && new RegExp(`^(async +)?def +${test}\\b`, 'm').test(files.read(posix.join(cwd, path)) ?? '');
    return {
      cwd,
      argv: ['python', '-m', 'pytest'],
      select: (selection) =>
        selection.flatMap(({ file: path, tests }) =>
          tests.length > 0 && tests.length <= MAX_NAMED_TESTS && tests.every((test) => isAlwaysThere(path, test))
            ? tests.map((test) => `${asArgument(path)}::${test}`)
            : asArgument(path),
        ),
      selectFolders: (folders) => folders.map(asArgument),
    };
  },
};

export const django: TestRunner = {
  id: 'django',
  launchFor({ file }, files) {
    const script = file.endsWith('.py') ? nearest(/^manage\.py$/, file, files) : undefined;
    if (!script || usesPytest(file, files)) return undefined;
    return {
      cwd: folderOf(script),
      argv: ['python', 'manage.py', 'test'],
      select: (selection) =>
        selection.map(({ file: path }) => path.replace(/(\/__init__)?\.py$/, '').replaceAll('/', '.')),
      selectFolders: (folders) => folders.map(asArgument),
    };
  },
};
