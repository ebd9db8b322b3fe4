import type { Language } from '@crg/core';
import { isBuildFile, isTestFile, testCommands } from './testing.js';

export { isJvmTestAnnotation, jvmTraitsOf } from './testing.js';
export { mayBePackage, mayWire, resourceReaderIn } from './written.js';

type Shared = 'family' | 'semantics' | 'isConfig' | 'isStandardModule' | 'testCommands';

/** What the JVM's languages share: packages, build tools and the layout of tests. */
export const jvmLanguage: Required<Pick<Language, Shared>> & { isTestFile(path: string): boolean } = {
  family: 'jvm',
  isStandardModule: (specifier) => /^(java|kotlin)\./.test(specifier),
  semantics: {
    implicitThis: true,
    separateTypes: true,
    separateMethods: true,
    overloads: true,
    sharedStatics: true,
    ownConstructors: true,
    composesDecorators: true,
  },
  isConfig: isBuildFile,
  isTestFile,
  testCommands,
};
