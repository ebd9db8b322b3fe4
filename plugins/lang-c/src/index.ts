import { PLUGIN_API_VERSION, type Language, type Plugin } from '@crg/core';
import { resolveInclude } from './includes.js';
import { library } from './library.js';
import { isTestFile } from './testing.js';

const shared = {
  family: 'c',
  isConfig: (path: string) => path === 'CMakeLists.txt',
  isTestFile,
  resolveModule: resolveInclude,
};

const c: Language = {
  ...shared,
  id: 'c',
  extensions: ['.c'],
  createParser: async () => (await import('./parser.js')).createParser('c'),
  semantics: { separateTypes: true, convertsFreely: true },
};

/** A `.h` file may hold either language, and the C++ grammar reads both. */
const cpp: Language = {
  ...shared,
  id: 'cpp',
  extensions: ['.cc', '.cpp', '.cxx', '.c++', '.h', '.hh', '.hpp', '.hxx', '.ipp', '.inl'],
  nameOf: (path) => (/\.h$/i.test(path) ? 'c' : 'cpp'),
  createParser: async () => (await import('./parser.js')).createParser('cpp'),
  semantics: {
    implicitThis: true,
    separateTypes: true,
    overloads: true,
    convertsFreely: true,
    sharedStatics: true,
    ownConstructors: true,
    callMethod: 'operator()',
  },
  library,
  prelude: 'std.hpp',
};

const plugin: Plugin = { name: '@crg/lang-c', apiVersion: PLUGIN_API_VERSION, languages: [c, cpp] };
export default plugin;
