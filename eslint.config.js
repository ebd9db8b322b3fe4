import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { publicNames } from './tools/public-names.js';

/** What each layer may import. A workspace names its layer in its package.json. */
const LAYERS = {
  core: [],
  resolver: ['core'],
  syntax: ['core', 'resolver'],
  family: ['core', 'resolver', 'syntax'],
  language: ['core', 'resolver', 'syntax', 'family'],
  sql: ['core'],
  plugin: ['core', 'sql'],
  indexer: ['core', 'resolver', 'syntax'],
  reports: ['core'],
  review: ['core', 'resolver', 'indexer', 'reports'],
  testkit: ['core', 'resolver', 'syntax', 'review'],
  preset: [
    'core',
    'resolver',
    'syntax',
    'family',
    'language',
    'sql',
    'plugin',
    'indexer',
    'reports',
    'review',
    'testkit',
  ],
  front: ['core', 'review', 'preset', 'front'],
};

const depConstraints = Object.entries(LAYERS).map(([layer, allowed]) => ({
  sourceTag: `layer:${layer}`,
  onlyDependOnLibsWithTags: allowed.map((name) => `layer:${name}`),
}));

/** A built-in plugin has no helper that a stranger's lacks. */
const message = 'A plugin may import only what a public entry in packages/preset/src exports.';
const names = publicNames();
const onlyPublicNames = {
  paths: Object.entries(names).map(([name, allowImportNames]) => ({ name, allowImportNames, message })),
  patterns: [{ regex: `^(?!(${Object.keys(names).join('|')})$)@crg/`, message }],
};

export default typescript.config(
  { ignores: ['**/dist/', '**/grammars/', '**/assets/', '**/fixtures/', '.nx/'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: {
      // Prettier keeps code within 120 columns. It breaks neither comments nor strings, and a string may run over.
      'max-len': ['error', { code: 140, comments: 120 }],
      'max-lines': ['error', { max: 400 }],
      eqeqeq: ['error', 'smart'],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['{packages,plugins}/*/src/**'],
    plugins: { '@nx': nx },
    rules: {
      '@nx/enforce-module-boundaries': ['error', { depConstraints, checkDynamicDependenciesExceptions: ['@crg/.*'] }],
    },
  },
  { files: ['plugins/*/src/**'], rules: { 'no-restricted-imports': ['error', onlyPublicNames] } },
  // CommonJS, since Node.js starts it sooner than a module.
  { files: ['packages/cli/bin/**', '**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  { files: ['**/test/**', 'e2e/**'], languageOptions: { globals: globals.jest } },
);
