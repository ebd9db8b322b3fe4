import { isBuiltin } from 'node:module';
import { PLUGIN_API_VERSION, type Language, type Plugin } from '@crg/core';
import { BUILTIN_NAMES } from './builtin-names.js';
import { isToolConfig } from './modules/aliases.js';
import { configFaults } from './modules/config-faults.js';
import { extensionOf } from './modules/files.js';
import { locate, resolveModule } from './modules/resolve-module.js';
import { PACKAGE_TYPES } from './package-types.js';
import { PRELUDE, STANDARD_MEMBERS } from './prelude.js';
import { publicApi } from './public-api.js';
import { isTestFile } from './test-files.js';

const NAMES: Record<string, string> = {
  '.ts': 'typescript',
  '.mts': 'typescript',
  '.cts': 'typescript',
  '.tsx': 'tsx',
  '.js': 'javascript',
  '.jsx': 'javascript',
  '.mjs': 'javascript',
  '.cjs': 'javascript',
  '.vue': 'vue',
  '.svelte': 'svelte',
  '.astro': 'astro',
};

const MANIFESTS = /(?:^|\/)(?:package\.json|deno\.jsonc?|pnpm-workspace\.yaml)$/;
const COMPILER_CONFIGS = /(?:^|\/)(?:[^/]*[jt]sconfig[^/]*(?:\/[^/]+)?|(?:typescript-)?configs?\/[^/]+)\.json$/;

const typescript: Language = {
  id: 'typescript',
  extensions: Object.keys(NAMES),
  reservedWords:
    'arguments await constructor eval implements interface let package private protected public static undefined ' +
    'yield',
  nameOf: (path) => NAMES[extensionOf(path)],
  createParser: () => import('./syntax/parser.js'),
  semantics: {
    builtinNames: BUILTIN_NAMES,
    commonMethods: /^(toString|toLocaleString|valueOf|hasOwnProperty|isPrototypeOf|propertyIsEnumerable)$/,
    separateTypes: true,
    callsVariables: true,
    structuralTypes: true,
    restrictedTo: 'kin',
    outsideMembers: STANDARD_MEMBERS,
    tupleType: 'Array',
    functionMethods: ['apply', 'bind', 'call'],
    fallbackMember: '[key]',
    wrappers: ['Promise', '[await]', 'default'],
  },
  library: { 'prelude.d.ts': PRELUDE + PACKAGE_TYPES },
  prelude: 'prelude.d.ts',
  isConfig: (path) => MANIFESTS.test(path) || COMPILER_CONFIGS.test(path) || isToolConfig(path),
  isTestFile,
  resolveModule,
  locate,
  isStandardModule: isBuiltin,
  hidesFromWildcard: (name) => name === 'default',
  publicApi,
};

const plugin: Plugin = {
  name: '@crg/lang-typescript',
  apiVersion: PLUGIN_API_VERSION,
  languages: [typescript],
  frameworks: [configFaults],
};

export default plugin;
