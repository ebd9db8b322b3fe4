import { posix } from 'node:path';
import { PLUGIN_API_VERSION, type Language, type Plugin } from '@crg/core';
import { BUILTIN_MEMBERS, library } from './library.js';
import { resolveModule } from './modules.js';
import { isTestFile } from './testing.js';

const go: Language = {
  id: 'go',
  extensions: ['.go'],
  reservedWords:
    'break case chan const continue default defer else fallthrough for func go goto if import init interface map ' +
    'package range return select struct switch type var',
  createParser: async () => (await import('./parser.js')).createParser(),
  semantics: {
    builtinNames: 'comparable',
    separateTypes: true,
    memberOrder: 'breadth',
    implicitInterfaces: true,
    sharedStatics: true,
    callConverts: true,
    gathersErrors: /^(fmt|log(\/slog)?|errors|cmp|runtime\/trace)$/,
    outsideMembers: BUILTIN_MEMBERS,
  },
  library,
  prelude: 'builtin/api.go',
  isConfig: (path) => posix.basename(path) === 'go.mod',
  isStandardModule: (specifier) => !specifier.split('/')[0].includes('.'),
  isTestFile,
  resolveModule,
  publicApi: {
    manifest: /^go\.mod$/,
    entries({ path, text }, manifest) {
      const canBeFetched = /^\s*module\s+"?[^\s/]+\./m.test(manifest.text);
      const isShut = /(^|\/)(internal|testdata|_[^/]*)\//.test(path) || /^package\s+main\b/m.test(text);
      return canBeFetched && !isShut ? { [path]: path } : {};
    },
    isPublic: ({ name }) => /^\p{Lu}/u.test(name),
  },
};

const plugin: Plugin = { name: '@crg/lang-go', apiVersion: PLUGIN_API_VERSION, languages: [go] };
export default plugin;
