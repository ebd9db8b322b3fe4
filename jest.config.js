import fs from 'node:fs';

const { paths, useDefineForClassFields } = JSON.parse(
  fs.readFileSync(new URL('tsconfig.base.json', import.meta.url), 'utf8'),
).compilerOptions;
const workspaces = Object.entries(paths).map(([name, [entry]]) => [`^${name}$`, `<rootDir>/${entry}`]);

const jsc = {
  target: 'es2022',
  parser: { syntax: 'typescript' },
  transform: { useDefineForClassFields },
  experimental: { keepImportAttributes: true },
};

export default {
  roots: ['<rootDir>/packages', '<rootDir>/plugins', '<rootDir>/e2e'],
  testMatch: ['**/*.test.ts'],
  // These install from the registry: `npm run test:packages` and `npm run test:runners` run them.
  testPathIgnorePatterns: ['/node_modules/', '<rootDir>/e2e/packages/', '<rootDir>/e2e/runners/'],
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['@swc/jest', { jsc }] },
  moduleNameMapper: { ...Object.fromEntries(workspaces), '^(\\.{1,2}/.*)\\.js$': ['$1.ts', '$1.js'] },
  resolver: '<rootDir>/tools/jest-resolver.cjs',
  testTimeout: 120_000,
  // The default leaves one core free, which on two cores means no parallelism.
  maxWorkers: '100%',
};
