import { PLUGIN_API_VERSION, type Language, type Plugin } from '@crg/core';
import { jvmLanguage } from '@crg/jvm';
import { library } from './library.js';

// This package has released them under these names.
export { isJvmTestAnnotation as isTestAnnotation, jvmTraitsOf as traitsOf } from '@crg/jvm';

export const java: Language = {
  ...jvmLanguage,
  id: 'java',
  extensions: ['.java'],
  createParser: async () => (await import('./parser.js')).createParser(),
  semantics: { ...jvmLanguage.semantics, rootType: 'Object' },
  library,
  prelude: 'lang.java',
};

const plugin: Plugin = { name: '@crg/lang-java', apiVersion: PLUGIN_API_VERSION, languages: [java] };
export default plugin;
