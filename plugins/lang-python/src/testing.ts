import { posix } from 'node:path';
import { ancestorsOf, type Project } from '@crg/core';
import { isCollectedBySetting } from './collection.js';

const COLLECTED_FILE = /(^|\/)(test_[^/]*|[^/]*_test|tests)\.py$/;
const TEST_FOLDER = /(^|\/)tests\//;

export const isConftest = (path: string): boolean => posix.basename(path) === 'conftest.py';

export const SETUP_HOOK =
  /^((async)?(setUp|SetUp|tearDown|TearDown)(Class|Module|TestData)?|(setup|teardown)_(method|class|function|module))$/;

/** Whether a runner collects a function or method of this name in this file. */
export const isTestName = (path: string, name: string, isMethod: boolean): boolean =>
  name.startsWith('test') &&
  // The runners that collect `tests.py` collect methods only.
  ((COLLECTED_FILE.test(path) && (isMethod || posix.basename(path) !== 'tests.py')) ||
    (isMethod && (TEST_FOLDER.test(path) || (/(^|\/)test\//.test(path) && /^test[_A-Z]/.test(name)))));

function shipsBesideSuite(path: string, project: Project): boolean {
  const beside = (name: string): boolean => project.has(posix.join(path, '..', name));
  const isApp =
    ['apps.py', 'models.py', 'views.py', 'urls.py', 'admin.py'].some(beside) ||
    project.filesNamed('manage.py').length > 0;
  return (
    beside('__init__.py') &&
    !isApp &&
    ancestorsOf(path).some((folder) => project.has(posix.join(folder, 'tests/conftest.py')))
  );
}

export function isTestFile(path: string, project: Project): boolean {
  if (isCollectedBySetting(path, project)) return true;
  // pytest does not collect `tests.py`. In a package that is no Django app, and whose suite is pytest's, it is a module
  // that ships.
  if (posix.basename(path) === 'tests.py' && !TEST_FOLDER.test(path)) return !shipsBesideSuite(path, project);
  if (COLLECTED_FILE.test(path) || TEST_FOLDER.test(path) || isConftest(path)) return true;
  // Inside a package, `test` and `testing` are tools that ship with it.
  return ancestorsOf(path).some(
    (folder) =>
      /^(test|testing)$/.test(posix.basename(folder)) &&
      (project.has(`${folder}/conftest.py`) ||
        (folder.endsWith('test') && !project.has(posix.join(folder, '../__init__.py')))),
  );
}
