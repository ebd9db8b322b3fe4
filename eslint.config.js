import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** What each layer may import. A workspace names its layer in its package.json. */
const LAYERS = {
  core: [],
  resolver: ['core'],
  syntax: ['core', 'resolver'],
  language: ['core', 'resolver', 'syntax', 'language'],
  sql: ['core'],
  plugin: ['core', 'sql'],
  service: ['core', 'resolver', 'syntax', 'service'],
  testkit: ['core', 'resolver', 'syntax', 'service'],
  preset: ['core', 'resolver', 'syntax', 'service', 'testkit', 'language', 'plugin'],
  front: ['core', 'service', 'preset', 'front'],
};

const depConstraints = Object.entries(LAYERS).map(([layer, allowed]) => ({
  sourceTag: `layer:${layer}`,
  onlyDependOnLibsWithTags: allowed.map((name) => `layer:${name}`),
}));

export default typescript.config(
  { ignores: ['**/dist/', '**/grammars/', '**/assets/', '**/fixtures/', '.nx/'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: {
      'max-len': ['error', { code: 140 }],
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
  // CommonJS, since Node.js starts it sooner than a module.
  { files: ['packages/cli/bin/**'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  { files: ['**/test/**', 'e2e/**'], languageOptions: { globals: globals.jest } },
);
