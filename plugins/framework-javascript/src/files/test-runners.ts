import { posix } from 'node:path';
import { ancestorsOf, type Framework, type Value, type Wires } from '@crg/core';
import { beside, declares, FAMILIES, moduleAt, packageFolder, textsIn } from '../project.js';

const TEST_FILE = /[._-](test|spec)\.[cm]?[jt]sx?$|(^|\/)(__tests__|tests?)\/.*\.[cm]?[jt]sx?$/;
const SETUP_KEYS = ['setupFiles', 'setupFilesAfterEnv', 'globalSetup', 'globalTeardown', 'require', 'file'];
/** What a runner calls of such a file. */
const SETUP_EXPORTS = ['default', 'setup', 'teardown', 'mochaGlobalSetup', 'mochaGlobalTeardown'];
const asCode = (name: string): string[] => ['ts', 'mts', 'js', 'mjs', 'cjs'].map((extension) => `${name}.${extension}`);
const CODE_CONFIGS = ['vitest.config', 'vite.config', 'jest.config', '.mocharc'].flatMap(asCode);
const PLAYWRIGHT_CONFIGS = asCode('playwright.config');
const JSON_CONFIG = /(^|\/)(jest\.config|jest-e2e|\.mocharc)\.json$/;

type Json = { readonly [key: string]: unknown } | undefined;

function jsonAt(path: string, { project }: Wires): Json {
  return project.cached(`runner config ${path}`, () => {
    try {
      return JSON.parse(project.read(path) ?? '{}') as Json;
    } catch {
      return undefined;
    }
  });
}

const fromRoot = (root: string, path: string): string =>
  path.startsWith('/') ? path : posix.join(root, path.replace('<rootDir>', '.'));

function setupInJson(config: Json, folder: string): string[] {
  const root = posix.join(folder, String(config?.rootDir ?? ''));
  const written = SETUP_KEYS.flatMap((key) => config?.[key]).filter((path) => typeof path === 'string');
  return written.map((path) => fromRoot(root, path));
}

/** A config may be a function's result, or be handed to helpers such as `mergeConfig`. */
function optionsIn(config: Value, depth = 0): Value[] {
  if (depth > 4) return [];
  if (config.kind === 'function') return optionsIn(config.result, depth + 1);
  if (config.kind === 'outside') return config.args.flatMap((one) => optionsIn(one, depth + 1));
  return [config, config.get('test')];
}

function setupInCode(config: Value, folder: string): string[] {
  return optionsIn(config.get('default')).flatMap((options) => {
    const root = fromRoot(folder, options.get('rootDir').text ?? '');
    return SETUP_KEYS.flatMap((key) => textsIn(options.get(key))).map((path) => fromRoot(root, path));
  });
}

/** The set-up files that the nearest folder with a runner's config names. */
function setupFilesOf(w: Wires): string[] {
  for (const folder of ancestorsOf(w.file)) {
    const present = (names: readonly string[]): string[] =>
      names.map((name) => posix.join(folder, name)).filter(w.project.has);
    const code = w.project.cached(`runner configs ${folder}`, () => present(CODE_CONFIGS));
    const json = present(['jest.config.json', 'jest-e2e.json', '.mocharc.json']).map((path) => jsonAt(path, w));
    const mayConfigure = declares('jest', folder, w) || declares('mocha', folder, w);
    const manifest = mayConfigure ? jsonAt(posix.join(folder, 'package.json'), w) : undefined;
    json.push(...([manifest?.jest, manifest?.mocha].filter(Boolean) as Json[]));
    if (code.length + json.length === 0) continue;
    return [
      ...code.flatMap((path) => setupInCode(moduleAt(path, w), folder)),
      ...json.flatMap((config) => setupInJson(config, folder)),
    ];
  }
  return [];
}

function dependOnSetup(paths: readonly string[], w: Wires): void {
  const setup = paths.map((path) => moduleAt(path, w));
  const hooksOf = (module: Value): Value[] => SETUP_EXPORTS.map((name) => module.get(name));
  if (!setup.some(({ file }) => file === w.file)) w.edge('DEPENDS_ON', [...setup, ...setup.flatMap(hooksOf)]);
}

function readTestFile(_: Value, w: Wires): void {
  if (!w.isTest) return;
  w.depend(beside(`__snapshots__/${posix.basename(w.file)}.snap`, w));
  dependOnSetup(setupFilesOf(w), w);
}

/** Playwright's config often lies beside another runner's, and serves only the code that imports its `test`. */
const readImport: Framework['imports'] = ({ specifier, name }, w) => {
  if (specifier !== '@playwright/test' || name !== 'test') return;
  const nearest = ancestorsOf(w.file)
    .flatMap((folder) => PLAYWRIGHT_CONFIGS.map((config) => posix.join(folder, config)))
    .find(w.project.has);
  if (nearest) dependOnSetup(setupInCode(moduleAt(nearest, w), posix.dirname(nearest)), w);
};

/** Without a factory, the module's namesake in `__mocks__` takes its place. */
function mock(call: Value, w: Wires): void {
  const specifier = call.arg(0).text;
  const real = specifier === undefined ? call.arg(0) : w.module(specifier);
  if (call.args.length > 1 || (specifier === undefined && real.kind !== 'module')) return;
  const places = real.file
    ? [posix.join(posix.dirname(real.file), '__mocks__', posix.parse(real.file).name)]
    : ['', 'src'].map((root) => posix.join(packageFolder(w), root, '__mocks__', specifier!.replace(/^node:/, '')));
  for (const double of places.map((path) => moduleAt(path, w))) w.edge('DEPENDS_ON', [double, ...double.members]);
}

export const testRunners: Framework = {
  id: 'node-test-runners',
  families: FAMILIES,
  // Reading them makes their text known to `project`.
  files: [{ matches: (path) => JSON_CONFIG.test(path), wire() {} }],
  aliases: { 'runner.config': '{vite,vitest/config,jest,@playwright/test}.{defineConfig,defineProject,mergeConfig}()' },
  modules: [[TEST_FILE, readTestFile]],
  imports: readImport,
  calls: {
    '{jest,@jest/globals.jest,vi,vitest.vi}.{mock,doMock}': mock,
    '*.toMatchFileSnapshot': (call, w) => w.depend(beside(call.arg(0).pattern, w)),
    '*.toHaveScreenshot': (_, w) => w.depend(`${w.file}-snapshots/`),
  },
};
