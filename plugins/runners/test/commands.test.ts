import { posix } from 'node:path';
import plugin from '../src/index.js';

/** The command for the first file, with the folder and the environment before it. */
function commandFor(given, tests = []) {
  const [file] = Object.keys(given);
  const files = {
    read: (path) => (typeof given[path] === 'object' ? JSON.stringify(given[path]) : given[path]),
    namesIn: (folder) =>
      Object.keys(given).flatMap((path) => (posix.dirname(path) === (folder || '.') ? posix.basename(path) : [])),
  };
  const launch = plugin.runners.map((runner) => runner.launchFor({ file, tests }, files)).findLast(Boolean);
  if (!launch) return undefined;
  const { cwd, env = {}, build, argv, select } = launch;
  const variables = Object.entries(env).map((pair) => pair.join('='));
  const selected = select([{ file: posix.relative(cwd, file), tests }]);
  return [...(cwd ? [`${cwd}:`] : []), ...(build ? [...build, '&&'] : []), ...variables, ...argv, ...selected].join(
    ' ',
  );
}

test.each([
  [
    'NODE_OPTIONS=--x jest --ci --coverage --passWithNoTests',
    'NODE_OPTIONS=--x npx jest --ci --runTestsByPath test/a.test.js',
  ],
  [
    'tsc && cross-env TZ=UTC nyc mocha --require tsx/cjs --bail test/ "spec/**/*.js"',
    'TZ=UTC npx mocha --fail-zero --require tsx/cjs --bail test/a.test.js',
  ],
  ['vitest --config conf/unit.ts --watch', 'npx vitest run --config conf/unit.ts test/a.test.js'],
  [
    'node --vm node_modules/jest/bin/jest.js -w 2',
    'node --vm node_modules/jest/bin/jest.js -w 2 --runTestsByPath test/a.test.js',
  ],
  ['node --import tsx --test test/*.js', 'node --import tsx --test test/a.test.js'],
  ['npm run lint && npm run unit -- --ci', 'npx jest --silent --ci --runTestsByPath test/a.test.js'],
  ['react-scripts test', 'npx react-scripts test --watchAll=false --runTestsByPath test/a.test.js'],
  ['ng test', 'npx ng test --watch=false --include=test/a.test.js'],
  ['bun test', 'bun test ./test/a.test.js'],
  ['make check', undefined],
])('the script %s', (script, command) => {
  const scripts = { test: script, lint: 'eslint .', ...(script.includes('unit --') && { unit: 'jest --silent' }) };
  expect(commandFor({ 'test/a.test.js': '', 'package.json': { scripts } })).toBe(command);
});

const VITEST = { 'package.json': { scripts: { test: 'vitest' } } };
const NEST = { 'package.json': { scripts: { test: 'jest', 'test:e2e': 'jest --config ./test/jest-e2e.json' } } };
const LINKS = {
  'package.json': { scripts: { test: 'mocha --exit', 'test:links': 'mocha --slow=9 ./test/*links.js' } },
};
const REACTOR = { 'api/pom.xml': '<modules><module>core</module></modules>', 'api/core/pom.xml': '', 'api/mvnw': '' };

test.each(
  [
    [
      'npx playwright test e2e/\\[a\\].spec.ts',
      {
        'e2e/[a].spec.ts': "import { test } from './kit';",
        'e2e/kit.ts': "import { test } from '@playwright/test';",
        ...VITEST,
      },
    ],
    ['npx mocha --fail-zero --exit test/a.js', { 'test/a.js': '', ...LINKS }],
    ['npx mocha --fail-zero --slow=9 test/links.js', { 'test/links.js': '', ...LINKS }],
    ['deno test a.test.ts', { 'a.test.ts': "Deno.test('a', () => {});", ...VITEST }],
    ['npx vitest run --typecheck.enabled a.test-d.ts', { 'a.test-d.ts': '', ...VITEST }],
    ['npx vitest run ./-a.test.ts', { '-a.test.ts': '', ...VITEST }],
    ['node ./[id]/a.test.js', { '[id]/a.test.js': "import test from 'node:test';" }],
    ['npx jest --runTestsByPath src/a.spec.ts', { 'src/a.spec.ts': '', ...NEST }],
    [
      'npx jest --config ./test/jest-e2e.json --runTestsByPath test/a.e2e-spec.ts',
      { 'test/a.e2e-spec.ts': '', ...NEST },
    ],
    [
      'libs/a: npx jest --runTestsByPath a.spec.ts',
      { 'libs/a/a.spec.ts': '', 'libs/a/jest.config.ts': '', 'package.json': { scripts: { test: 'nx test' } } },
    ],
    [
      'api: python -m pytest test_a.py::test_a',
      { 'api/test_a.py': 'def test_a(): pass', 'api/pyproject.toml': '' },
      ['test_a'],
    ],
    ['python -m pytest test_a.py', { 'test_a.py': 'if x:\n    def test_a(): pass' }, ['test_a']],
    ['site: python manage.py test shop.tests', { 'site/shop/tests.py': '', 'site/manage.py': '' }],
    [
      'python -m pytest shop/tests.py',
      { 'shop/tests.py': '', 'manage.py': '', 'requirements-dev.txt': 'pytest-django' },
    ],
    ['go test -tags slow -run ^(TestA)$ ./a', { 'a/a_test.go': '//go:build linux && slow && !short\n' }, ['TestA']],
    ['go test -run ^(BenchmarkA)$ -bench ^(BenchmarkA)$ -benchtime 1x .', { 'a_test.go': '' }, ['BenchmarkA']],
    ['farm: cargo test --all-features -- digs', { 'farm/src/lib.rs': '', 'farm/Cargo.toml': '[features]' }, ['digs']],
    [
      'api: ./mvnw test -pl ./core -am -Dsurefire.failIfNoSpecifiedTests=false -Dtest=ATest*',
      { 'api/core/src/test/java/ATest.java': '', ...REACTOR },
    ],
    [
      'gradle -p ./app testDebugUnitTest --tests *ATest*',
      { 'app/src/test/ATest.kt': '', 'app/build.gradle': 'android {\n}', 'settings.gradle': '' },
    ],
    ['gradle integrationTest --tests *ATest*', { 'src/integrationTest/java/ATest.java': '', 'build.gradle': '' }],
    [
      'T: dotnet test T.csproj --filter FullyQualifiedName~ATests',
      { 'T/ATests.cs': '', 'T/T.csproj': '' },
      ['ATests.Adds'],
    ],
    ['bundle exec rspec spec/a_spec.rb', { 'spec/a_spec.rb': '', Gemfile: '' }],
    ['bin/rails test test/a_test.rb', { 'test/a_test.rb': '', Gemfile: '', 'bin/rails': '' }],
    ['vendor/bin/phpunit ./tests/ATest.php', { 'tests/ATest.php': '' }],
    ['cmake --build build && ctest --test-dir build --no-tests=error', { 'test/a.cpp': '', 'CMakeLists.txt': '' }],
  ].map(([command, files, tests]) => [command, { files, tests }]),
)('%s', (command, { files, tests }) => {
  expect(commandFor(files, tests)).toBe(command);
});
