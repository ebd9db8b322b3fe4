import type { Language } from '@crg/core';
import { isBuildFile, isTestFile } from './testing.js';

export { isJvmTestAnnotation, jvmTraitsOf, methodSourcesOf } from './testing.js';
export { mayBePackage, mayWire, resourceReaderIn } from './written.js';

const SIGNS_OF_APPLICATION = [
  /<packaging>\s*[we]ar|<maven\.deploy\.skip>\s*true|(spring-boot|quarkus|micronaut)-maven-plugin/,
  /["']org\.springframework\.boot["']|android[.-]application/,
];

type Shared = 'family' | 'semantics' | 'isConfig' | 'isStandardModule' | 'publicApi';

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
  publicApi: {
    manifest: /^(pom\.xml|build\.gradle(\.kts)?)$/,
    entries({ path }, manifest) {
      const isLibrary =
        manifest.path.endsWith('.xml') || /publish|java-library|android[.-]library/i.test(manifest.text);
      return isLibrary && !SIGNS_OF_APPLICATION.some((sign) => sign.test(manifest.text)) ? { [path]: path } : {};
    },
  },
};
