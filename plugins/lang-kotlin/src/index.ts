import { PLUGIN_API_VERSION, type Language, type Plugin } from '@crg/core';
import { jvmLanguage } from '@crg/jvm';
import { COMPANION_BASE, library } from './library.js';

const kotlin: Language = {
  ...jvmLanguage,
  id: 'kotlin',
  extensions: ['.kt'],
  reservedWords:
    'as break class continue do else false for fun if in interface is null object package return super this throw ' +
    'true try typealias typeof val var when while',
  createParser: async () => (await import('./parser.js')).createParser(),
  semantics: {
    ...jvmLanguage.semantics,
    builtinNames:
      'build(List|Map|Set|String) (max|min)Of sumOf (first|last|max|min|random|single)(By|Of|With)?OrNull ' +
      '(lower|upper)case takeIf takeUnless runCatching ifEmpty ifBlank Result ArrayDeque',
    rootType: 'Any',
    overloadsAcrossScopes: true,
    callMethod: 'invoke',
    delegateField: COMPANION_BASE,
  },
  library,
  prelude: 'standard.kt',
};

const plugin: Plugin = { name: '@crg/lang-kotlin', apiVersion: PLUGIN_API_VERSION, languages: [kotlin] };
export default plugin;
