import { asArgument, escapedForPattern } from '../places.js';

/** A program that runs JavaScript's tests. */
export interface Program {
  /** As a script starts it, unless that is through `node`. */
  words: readonly string[];
  /** The package that installs it. Without one, it is on PATH. */
  packageName?: string;
  /** What only its tests have in their text or path. */
  evidence?: RegExp;
  config?: RegExp;
  /** What makes it run once, and take its arguments for paths. */
  flags?: readonly string[];
  /** The arguments for some paths. By default the paths themselves. */
  spell?(paths: readonly string[]): string[];
  spellFolders?(folders: readonly string[]): string[];
}

const importOf = (specifier: string): RegExp => new RegExp(`(?:from|require\\(|import)\\s*['"]${specifier}['"]`);
const asPaths = (paths: readonly string[]): string[] => paths.map(asArgument);
const asPatterns = (paths: readonly string[]): string[] => asPaths(paths).map(escapedForPattern);
const asRelative = (paths: readonly string[]): string[] => paths.map((path) => `./${path}`);
const asIncludes = (paths: readonly string[]): string[] => paths.map((path) => `--include=${path}`);
const JEST = {
  spell: (paths) => ['--runTestsByPath', ...asPaths(paths)],
  spellFolders: asPatterns,
} satisfies Partial<Program>;

/** Of several that a manifest has, the earlier one is taken. */
export const PROGRAMS = {
  angular: {
    words: ['ng', 'test'],
    packageName: '@angular/cli',
    flags: ['--watch=false'],
    spell: asIncludes,
    spellFolders: asIncludes,
  },
  reactScripts: {
    ...JEST,
    words: ['react-scripts', 'test'],
    packageName: 'react-scripts',
    flags: ['--watchAll=false'],
  },
  vitest: {
    words: ['vitest'],
    packageName: 'vitest',
    evidence: importOf('vitest'),
    config: /^vitest\.config\./,
    flags: ['run'],
    spellFolders: asPaths,
  },
  jest: {
    ...JEST,
    words: ['jest'],
    packageName: 'jest',
    evidence: importOf('@jest/globals'),
    config: /^jest\.config\./,
  },
  mocha: {
    words: ['mocha'],
    packageName: 'mocha',
    config: /^\.mocharc\./,
    flags: ['--fail-zero'],
    spellFolders: (folders) => ['--recursive', ...asPaths(folders)],
  },
  ava: { words: ['ava'], packageName: 'ava', evidence: importOf('ava') },
  jasmine: { words: ['jasmine'], packageName: 'jasmine' },
  tsx: { words: ['tsx', '--test'], packageName: 'tsx' },
  node: { words: ['node', '--test'], evidence: importOf('node:test') },
  bun: { words: ['bun', 'test'], evidence: importOf('bun:test'), spell: asRelative, spellFolders: asRelative },
  deno: {
    words: ['deno', 'test'],
    evidence: /\bDeno\.test\b|['"](jsr:)?@std\/testing/,
    config: /^deno\.jsonc?$/,
    spellFolders: asPaths,
  },
  playwright: {
    words: ['playwright', 'test'],
    packageName: '@playwright/test',
    evidence: importOf('(@playwright|playwright)/test'),
    config: /^playwright\.config\./,
    spell: asPatterns,
    spellFolders: asPatterns,
  },
  cypress: {
    words: ['cypress', 'run'],
    packageName: 'cypress',
    evidence: /\bcy\.(visit|get|request|mount)\(/,
    config: /^cypress\.config\./,
    spell: (paths) => ['--spec', paths.join()],
  },
  tsd: {
    words: ['tsd'],
    packageName: 'tsd',
    evidence: importOf('tsd'),
    spell: (paths) => paths.flatMap((path) => ['--files', path]),
  },
} satisfies Record<string, Program>;

/** These run only the files that show their evidence, and so are no project's default. */
export const SPECIALISED: readonly Program[] = [PROGRAMS.playwright, PROGRAMS.cypress, PROGRAMS.tsd];
