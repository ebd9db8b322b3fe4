import { PLUGIN_API_VERSION, type Language, type Plugin } from '@crg/core';
import { library } from './library.js';
import { isBuildFile, isTestFile, testCommands } from './testing.js';

export { isTestAnnotation, traitsOf } from './testing.js';

export const java: Language = {
  id: 'java',
  family: 'jvm',
  extensions: ['.java'],
  createParser: async () => (await import('./parser.js')).createParser(),
  semantics: {
    implicitThis: true,
    separateTypes: true,
    separateMethods: true,
    overloads: true,
    sharedStatics: true,
    ownConstructors: true,
    rootType: 'Object',
  },
  library,
  prelude: 'lang.java',
  isConfig: isBuildFile,
  isTestFile,
  testCommands,
};

const plugin: Plugin = { name: '@crg/lang-java', apiVersion: PLUGIN_API_VERSION, languages: [java] };
export default plugin;
