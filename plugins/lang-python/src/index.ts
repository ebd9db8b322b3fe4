import { posix } from 'node:path';
import { PLUGIN_API_VERSION, type Language, type Plugin } from '@crg/core';
import { BUILTIN_NAMES } from './builtin-names.js';
import { testNamesBySetting } from './collection.js';
import { injectionSources, isInjectedFromOutside } from './fixtures.js';
import { library, STANDARD_MODULES } from './library.js';
import { PROJECT_FILES } from './manifests.js';
import { resolveModule, resolveSubmodule } from './modules.js';
import { OUTSIDE_MEMBERS } from './outside-members.js';
import { publicApi } from './public-api.js';
import { isTestFile } from './testing.js';
import { checksAnnotations } from './type-checkers.js';

/** Some code, too, says where modules and fixtures are found. */
const CONFIGS = new Set([...PROJECT_FILES, 'setup.py', 'conftest.py', '__init__.py']);

/** What every object has, without its underscores. */
const COMMON = [
  'eq|ne|lt|le|gt|ge|hash|repr|str|format|init_subclass|(set|del)attr|getattribute|getstate|reduce(_ex)?',
  'dir|sizeof|dict|doc|module',
];

const python: Language = {
  id: 'python',
  extensions: ['.py', '.pyi', '.ipynb'],
  reservedWords:
    'False None True and as assert async await break class continue def del elif else except finally for from ' +
    'global if import in is lambda nonlocal not or pass raise return try while with yield',
  createParser: async () => (await import('./parser.js')).createParser(),
  semantics: {
    builtinNames: BUILTIN_NAMES,
    commonMethods: new RegExp(`^__(${COMMON.join('|')})__$`),
    memberOrder: 'c3',
    sharedStatics: true,
    duckTyped: true,
    rootType: 'object',
    importsAreMembers: true,
    outsideMembers: OUTSIDE_MEMBERS,
    tupleType: 'tuple',
    catchAllMethod: '__getattr__',
    callMethod: '__call__',
    descriptorMethod: '__get__',
    wrappers: ['__awaited__', '__enter__', '__aenter__', 'ContextManager'],
  },
  library,
  prelude: 'builtins.pyi',
  isConfig: (path) => CONFIGS.has(posix.basename(path)),
  isTestFile,
  testNames: testNamesBySetting,
  resolveModule,
  resolveSubmodule,
  isStandardModule: (specifier) => STANDARD_MODULES.has(specifier.split('.')[0]),
  hidesFromWildcard: (name) => name.startsWith('_'),
  injectionSources,
  isInjectedFromOutside,
  checksAnnotations,
  publicApi,
};

const plugin: Plugin = { name: '@crg/lang-python', apiVersion: PLUGIN_API_VERSION, languages: [python] };
export default plugin;
