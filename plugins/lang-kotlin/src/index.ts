import { PLUGIN_API_VERSION, type Language, type Plugin } from '@crg/core';
import { java } from '@crg/lang-java';
import { COMPANION_BASE, library } from './library.js';

/** Kotlin shares Java's packages, build tools and test layout. */
const kotlin: Language = {
  ...java,
  id: 'kotlin',
  extensions: ['.kt'],
  createParser: async () => (await import('./parser.js')).createParser(),
  semantics: { ...java.semantics, rootType: 'Any', callMethod: 'invoke', delegateField: COMPANION_BASE },
  library,
  prelude: 'standard.kt',
};

const plugin: Plugin = { name: '@crg/lang-kotlin', apiVersion: PLUGIN_API_VERSION, languages: [kotlin] };
export default plugin;
