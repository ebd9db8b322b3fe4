import { PLUGIN_API_VERSION, type Language, type Plugin } from '@crg/core';
import { BUILTIN_NAMES } from './builtin-names.js';
import { INCLUDE, resolveInclude } from './includes.js';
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
  semantics: { builtinNames: BUILTIN_NAMES, separateTypes: true, convertsFreely: true, includeName: INCLUDE },
};

const outsideMembers = {
  NSObject:
    'init|new|alloc\\w*:?|class|superclass|self|copy|mutableCopy|dealloc|hash|(debugD|d)escription|load|initialize|' +
    '(is(Equal|Kind|Member|Proxy|Subclass)|(instances)?[rR]esponds?To|conformsTo|perform|cancelPrevious|method|forward)[\\w:]*|' +
    '[\\w:]*(ForKey|Observer|Observe|observe|accessibility|Accessibility)[\\w:]*',
};

const objc: Language = {
  ...shared,
  id: 'objc',
  extensions: ['.m'],
  createParser: async () => (await import('./parser.js')).createParser('objc'),
  semantics: {
    builtinNames: BUILTIN_NAMES,
    implicitThis: true,
    separateTypes: true,
    convertsFreely: true,
    includeName: INCLUDE,
    outsideMembers,
  },
};

/** A `.h` file may hold any of the three. The C++ grammar reads C too, and hands Objective-C on. */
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
    includeName: INCLUDE,
    sharedStatics: true,
    ownConstructors: true,
    callMethod: 'operator()',
    outsideMembers,
  },
  library,
  prelude: 'std.hpp',
};

const plugin: Plugin = { name: '@crg/lang-c', apiVersion: PLUGIN_API_VERSION, languages: [c, cpp, objc] };
export default plugin;
