import { createResolver } from '@crg/resolver';
import { worldOf } from '@crg/testkit';
import { edges, languages } from './support.js';

const G = 'export function g() {}';
const json = JSON.stringify;

test.each([
  ['an extension in capitals', './x', { 'x.TS': G }, 'x.TS'],
  [
    'an entry in a build folder',
    'lib',
    { 'p/package.json': json({ name: 'lib', main: 'dist/cjs/index.js' }), 'p/src/index.ts': G },
    'p/src/index.ts',
  ],
  [
    'an entry under outDir',
    'lib',
    {
      'p/package.json': json({ name: 'lib', exports: { import: { types: './o/main.d.ts', default: './o/main.js' } } }),
      'p/tsconfig.json': json({ compilerOptions: { outDir: 'o', rootDir: 'code' } }),
      'p/code/main.ts': G,
    },
    'p/code/main.ts',
  ],
  [
    'a pattern in exports',
    'lib/x/y',
    { 'p/package.json': json({ name: 'lib', exports: { './x/*': './src/*.js' } }), 'p/src/y.ts': G },
    'p/src/y.ts',
  ],
  [
    'an imports map',
    '#db',
    { 'package.json': json({ imports: { '#db': { node: './src/db.js' } } }), 'src/db.ts': G },
    'src/db.ts',
  ],
  [
    'paths in a referenced config',
    '@/g',
    {
      'tsconfig.json': json({ references: [{ path: './tsconfig.app.json' }] }),
      'tsconfig.app.json': json({ compilerOptions: { paths: { '@/*': ['./src/*'] } } }),
      'src/g.ts': G,
    },
    'src/g.ts',
  ],
  [
    'configs that extend each other',
    'g',
    {
      'tsconfig.json': json({ extends: './tsconfig.b' }),
      'tsconfig.b.json': json({ extends: './tsconfig.json', compilerOptions: { baseUrl: 'src' } }),
      'src/g.ts': G,
    },
    'src/g.ts',
  ],
  [
    'barrels in a cycle',
    './x',
    { 'x.ts': "export * from './y';", 'y.ts': "export * from './x';\nexport * from './z';", 'z.ts': G },
    'z.ts',
  ],
  [
    'a CommonJS file that passes another on',
    './x',
    { 'x.js': "module.exports = require('./z');", 'z.js': 'exports.g = () => 1;' },
    'z.js',
  ],
  [
    'a fixture that is named like a package',
    'lib',
    { 'test/p/package.json': json({ name: 'lib' }), 'test/p/index.js': G },
    undefined,
  ],
  [
    'a path that exports leaves out',
    'lib/z',
    { 'p/package.json': json({ name: 'lib', exports: './a.js' }), 'p/z.ts': G },
    undefined,
  ],
])('%s', async (_, specifier, files, target) => {
  expect(await edges({ ...files, 'a.ts': `import { g } from '${specifier}';\ng();` })).toEqual(
    target ? [`a.ts → ${target}::g`] : [],
  );
});

const projectOf = async (files) => createResolver(await worldOf(languages, files)).project;

test('test code is told by name and place, and a shipped test helper is not', async () => {
  const tests = [
    'src/a.test.ts',
    'src/A.Spec.TSX',
    'src/__tests__/a.ts',
    'test/helpers/a.js',
    'p/tests/a.js',
    'src/test/setup.ts',
  ];
  const production = [
    'src/contest.ts',
    'src/testing/a.ts',
    'lib/test/index.js',
    'lib/test/client.js',
    'src/commands/test.ts',
  ];
  const project = await projectOf(Object.fromEntries([...tests, ...production].map((path) => [path, ''])));
  expect([...tests, ...production].filter((path) => languages[0].isTestFile(path, project))).toEqual(tests);
});

test('each package gets the command of its own runner', async () => {
  const project = await projectOf({
    'a/package.json': json({ scripts: { test: 'vitest' }, devDependencies: { jest: '1' } }),
    'b/package.json': json({ devDependencies: { jest: '1' } }),
  });
  const selection = ['a/x.test.ts', 'a/-y.test.ts', 'b/[id].test.ts', 'c.test.js'].map((file) => ({ file, tests: [] }));
  expect(languages[0].testCommands(selection, project)).toEqual([
    { cwd: 'a', argv: ['npx', 'vitest', 'run', 'x.test.ts', './-y.test.ts'] },
    { cwd: 'b', argv: ['npx', 'jest', '--runTestsByPath', '[id].test.ts'] },
    { argv: ['node', '--test', 'c.test.js'] },
  ]);
});
