import { createResolver } from '@crg/resolver';
import { worldOf } from '@crg/testkit';
import { configFaults } from '../src/modules/config-faults.js';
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
    'a build folder itself',
    'lib/lib',
    { 'p/package.json': json({ name: 'lib' }), 'p/src/index.ts': G },
    'p/src/index.ts',
  ],
  [
    'outDir itself',
    'lib/o',
    {
      'p/package.json': json({ name: 'lib' }),
      'p/tsconfig.json': json({ compilerOptions: { outDir: 'o', rootDir: 'code' } }),
      'p/code/index.ts': G,
    },
    'p/code/index.ts',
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
  ['another letter case', './Parts/oar', { 'parts/Oar.ts': G }, 'parts/Oar.ts'],
  ['the exact letter case first', './Oar', { 'Oar.ts': G, 'oar.ts': G }, 'Oar.ts'],
  ['a platform file', './horn', { 'horn.android.js': G }, 'horn.android.js'],
  [
    'moduleSuffixes in their order',
    './horn',
    { 'tsconfig.json': json({ compilerOptions: { moduleSuffixes: ['.tv', ''] } }), 'horn.ts': G, 'horn.tv.ts': G },
    'horn.tv.ts',
  ],
  [
    'rootDirs',
    './flag',
    { 'tsconfig.json': json({ compilerOptions: { rootDirs: ['.', 'made'] } }), 'made/flag.ts': G },
    'made/flag.ts',
  ],
  [
    '${configDir} in a config that a package exports',
    '~/g',
    {
      'tsconfig.json': json({ extends: 'shared/strict' }),
      'p/package.json': json({ name: 'shared', exports: { './strict': './tsconfig.strict.json' } }),
      'p/tsconfig.strict.json': json({ compilerOptions: { paths: { '~/*': ['${configDir}/src/*'] } } }),
      'src/g.ts': G,
      'p/src/g.ts': G,
    },
    'src/g.ts',
  ],
  ...[
    ['#dep', { imports: { '#dep': 'lib' } }],
    ['other', { dependencies: { other: 'workspace:lib@*' } }],
    ['linked', { dependencies: { linked: 'file:./p' } }],
  ].map(([name, manifest]) => [
    `a package by the name ${name}`,
    name,
    { 'package.json': json(manifest), 'p/package.json': json({ name: 'lib' }), 'p/index.js': G },
    'p/index.js',
  ]),
  ...[
    [
      'vite.config.ts',
      "// alias: { '@': './old' }\nexport default { resolve: { alias: { '@': fileURLToPath(new URL('./src', import.meta.url)) } } };",
    ],
    [
      'vite.config.mjs',
      "const root = path.resolve(__dirname, 'src')\n" +
        "const alias = [{ find: /^@\\//, replacement: root + '/' }]\nexport default { resolve: { alias } }",
    ],
    ['webpack.config.js', "module.exports = { resolve: { alias: { react: 'preact', '@': `${__dirname}/src` } } };"],
    ['jest.config.js', "module.exports = { moduleNameMapper: { '\\\\.css$': 'x', '^@/(.*)$': '<rootDir>/src/$1' } };"],
    ['package.json', json({ jest: { rootDir: 'src', moduleNameMapper: { '^@/(.*)$': '<rootDir>/$1' } } })],
    ['deno.json', json({ imports: { '@/': './src/' } })],
  ].map(([config, text]) => [`an alias in ${config}`, '@/g', { [config]: text, 'src/g.ts': G }, 'src/g.ts']),
  ["Nuxt's alias", '~/g', { 'nuxt.config.ts': '', 'app/g.ts': G }, 'app/g.ts'],
  [
    'an alias that cannot be worked out',
    '@/g',
    { 'vite.config.js': "export default { alias: { '@': paths.src } };", 'g.ts': G },
    undefined,
  ],
])('%s', async (_, specifier, files, target) => {
  expect(await edges({ ...files, 'a.ts': `import { g } from '${specifier}';\ng();` })).toEqual(
    target ? [`a.ts → ${target}::g`] : [],
  );
});

test('a function that only loads a module uses its default export', async () => {
  const files = {
    'Page.tsx': 'export default function Page() {}',
    'a.tsx': "const Lazy = lazy(() => import('./Page'));",
  };
  expect(await edges(files, 'REFERENCES')).toEqual(['a.tsx::Lazy → Page.tsx::Page']);
});

test('each item of a tuple of rest parameters types its own argument', async () => {
  const source = `class A { m() {} } class B { m() {} }
    function on(path: string, ...handlers: [(a: A) => void, (b: B) => void]) {}
    function first() { on('', (a) => a.m(), () => {}); }
    function second() { on('', () => {}, (b) => b.m()); }`;
  expect(await edges(source)).toEqual(['first → A.m', 'first → on', 'second → B.m', 'second → on']);
});

test('a syntax error in a config is named, and comments are none', () => {
  const [reader] = configFaults.files;
  expect(reader.matches('web/tsconfig.app.json')).toBe(true);
  expect(() => reader.parse('{ // why\n "a": 1, }')).not.toThrow();
  expect(() => reader.parse('{ "a": 1\n "b": 2 }')).toThrow('CommaExpected at line 2');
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
    'src/Card.stories.tsx',
    'src/user.e2e-spec.ts',
    'src/__tests__/user-spec.ts',
  ];
  const production = [
    'src/contest.ts',
    'api/src/models/user-spec.ts',
    'src/testing/a.ts',
    'lib/test/index.js',
    'lib/test/client.js',
    'src/commands/test.ts',
  ];
  const project = await projectOf(Object.fromEntries([...tests, ...production].map((path) => [path, ''])));
  expect([...tests, ...production].filter((path) => languages[0].isTestFile(path, project))).toEqual(tests);
});

test("Rails' scripts import each other by their paths under app/javascript", async () => {
  const user = "import { tick } from 'helpers/timing';\ntick();\n";
  const files = {
    'app/javascript/helpers/timing.js': 'export function tick() {}\n',
    'app/javascript/controllers/clock.js': user,
    'tools/task.js': user,
  };
  expect(await edges(files)).toEqual(['app/javascript/controllers/clock.js → app/javascript/helpers/timing.js::tick']);
});
