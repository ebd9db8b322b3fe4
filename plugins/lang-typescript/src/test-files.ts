import type { Project, TestSelection } from '@crg/core';
import { asObject, findFile, folderOf, joinPath, nearestFile, readJson } from './modules/files.js';
import { MANIFEST } from './modules/packages.js';

const TEST_NAME =
  /(?:^|\/)(?:[^/]*[._-](?:test|spec|cy|test-d)|test)\.[cm]?[jt]sx?$|(?:^|\/)__(?:tests?|mocks|fixtures)__\//i;
const TEST_FOLDER = /(?<=^|\/)(?:tests?|specs?|e2e|cypress)(?=\/)/gi;

export const isNamedAsTest = (path: string): boolean => TEST_NAME.test(path);
export const mayHoldTests = (path: string): boolean => isNamedAsTest(path) || path.search(TEST_FOLDER) >= 0;

/** A folder named like tests is production code where it lies among the sources and has an entry point to import. */
export function isTestFile(path: string, project: Project): boolean {
  if (TEST_NAME.test(path) && !/(?:^|\/)(?:src|lib)\/(?:.*\/)?test\.\w+$/.test(path.replace(/\/__tests?__\/.*/, '')))
    return true;
  return [...path.matchAll(TEST_FOLDER)].some(({ 0: name, index }) => {
    const parent = path.slice(0, Math.max(0, index - 1));
    const isAmongSources = /(?:^|\/)(?:src|lib)(?:\/|$)/.test(parent) && !project.has(joinPath(parent, MANIFEST));
    return !isAmongSources || !findFile(joinPath(parent, name, 'index'), project);
  });
}

const RUNNERS: [RegExp, string[]][] = [
  [/\bvitest\b/, ['npx', 'vitest', 'run']],
  [/\bjest\b/, ['npx', 'jest', '--runTestsByPath']],
  [/\bmocha\b/, ['npx', 'mocha']],
  [/\bava\b/, ['npx', 'ava']],
  [/\btsx .*--test\b/, ['npx', 'tsx', '--test']],
  [/\bnode .*--test\b/, ['node', '--test']],
];

/** The runner that the nearest manifest names: in its test script, or else among its dependencies. */
function runnerFor(folder: string, project: Project): { cwd: string; argv: string[] } | undefined {
  const path = nearestFile(folder, [MANIFEST], project);
  if (path === undefined) return undefined;
  const cwd = folderOf(path);
  const { scripts, devDependencies, dependencies } = readJson(path, project) ?? {};
  const names = Object.keys({ ...asObject(devDependencies), ...asObject(dependencies) }).filter((name) =>
    /^\w+$/.test(name),
  );
  for (const clue of [String(asObject(scripts).test), names.join(' ')]) {
    const runner = RUNNERS.find(([pattern]) => pattern.test(clue));
    if (runner) return { cwd, argv: runner[1] };
  }
  return cwd ? runnerFor(folderOf(cwd), project) : undefined;
}

export function testCommands(
  selection: readonly TestSelection[],
  project: Project,
): { cwd?: string; argv: string[] }[] {
  const commands = new Map<string, { cwd?: string; argv: string[] }>();
  for (const { file } of selection) {
    const { cwd, argv } = runnerFor(folderOf(file), project) ?? { cwd: '', argv: ['node', '--test'] };
    const key = `${cwd}\0${argv.join(' ')}`;
    if (!commands.has(key)) commands.set(key, { cwd: cwd || undefined, argv: [...argv] });
    const relative = cwd ? file.slice(cwd.length + 1) : file;
    commands.get(key)!.argv.push(relative.startsWith('-') ? `./${relative}` : relative);
  }
  return [...commands.values()];
}
