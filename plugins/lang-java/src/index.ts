import { PLUGIN_API_VERSION, type Language, type Plugin } from '@crg/core';
import { jvmLanguage } from '@crg/jvm';
import { library } from './library.js';
import { STANDARD_MEMBERS } from './standard-members.js';
import { STANDARD_SUPERTYPES } from './standard-supertypes.js';

// This package has released them under these names.
export { isJvmTestAnnotation as isTestAnnotation, jvmTraitsOf as traitsOf } from '@crg/jvm';

export const java: Language = {
  ...jvmLanguage,
  id: 'java',
  extensions: ['.java'],
  reservedWords:
    'abstract assert boolean break byte case catch char class const continue default do double else enum extends ' +
    'false final finally float for goto if implements import instanceof int interface long native new null package ' +
    'private protected public return short static strictfp super switch synchronized this throw throws transient ' +
    'true try void volatile while',
  createParser: async () => (await import('./parser.js')).createParser(),
  semantics: {
    ...jvmLanguage.semantics,
    builtinNames:
      'Record Module Runtime Process StackWalker ThreadLocal ScopedValue ClassLoader Readable Void ' +
      'SafeVarargs FunctionalInterface',
    rootType: 'Object',
    commonMethods: /^finalize$/,
    restrictedTo: 'package',
    neverConverts: true,
    noTypeAliases: true,
    onlyMethodsImplement: true,
    lambdasNeedInterface: true,
    emptyInterfacesMark: true,
    standardSupertypes: STANDARD_SUPERTYPES,
    outsideMembers: STANDARD_MEMBERS,
  },
  library,
  prelude: 'lang.java',
};

const plugin: Plugin = { name: '@crg/lang-java', apiVersion: PLUGIN_API_VERSION, languages: [java] };
export default plugin;
