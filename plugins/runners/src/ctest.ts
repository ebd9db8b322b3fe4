import type { TestRunner } from '@crg/core';

/** Only the build knows which program holds a test, so a CMake project runs them all. */
export const ctest: TestRunner = {
  id: 'ctest',
  launchFor: ({ file }, files) =>
    /\.(c|cc|cpp|cxx|c\+\+|h|hh|hpp|hxx)$/i.test(file) && files.namesIn('').includes('CMakeLists.txt')
      ? {
          cwd: '',
          build: ['cmake', '--build', 'build'],
          argv: ['ctest', '--test-dir', 'build', '--no-tests=error'],
          select: () => [],
        }
      : undefined,
};
