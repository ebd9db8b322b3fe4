import type { Language } from '@crg/core';

export const isTestFile = (path: string): boolean =>
  /(^|\/)(tests?|unit_?tests?)\/|(^|\/)test_[^/]*$|[_-](unit)?tests?\.\w+$|[a-z]Tests?\.\w+$/.test(path);

/** Only the build knows which program holds a test, so a CMake project runs them all through CTest. */
export const testCommands: Language['testCommands'] = (selection, project) =>
  selection.length > 0 && project.has('CMakeLists.txt') ? [{ argv: ['ctest', '--test-dir', 'build'] }] : [];
