import { posix } from 'node:path';
import { ancestorsOf, isRecord, type Launch, type RepositoryFiles, type TestRunner } from '@crg/core';
import picomatch from 'picomatch';
import { asArgument, folderOf, nearest } from '../places.js';
import { PROGRAMS, SPECIALISED, type Program } from './programs.js';
import { startsOf, type Start } from './scripts.js';

interface Manifest {
  folder: string;
  starts: Start[];
  packages: string[];
}

const ALL = Object.values<Program>(PROGRAMS);

const manifestsRead = new WeakMap<RepositoryFiles, Map<string, Manifest[]>>();

function manifestIn(folder: string, files: RepositoryFiles): Manifest[] {
  const read = manifestsRead.get(files) ?? manifestsRead.set(files, new Map()).get(files)!;
  return read.get(folder) ?? read.set(folder, readManifest(folder, files)).get(folder)!;
}

function readManifest(folder: string, files: RepositoryFiles): Manifest[] {
  try {
    const json: unknown = JSON.parse(files.read(posix.join(folder, 'package.json')) ?? '');
    const part = (key: string): Record<string, unknown> => (isRecord(json) && isRecord(json[key]) ? json[key] : {});
    const packages = Object.keys({ ...part('dependencies'), ...part('devDependencies') });
    return [{ folder, starts: startsOf(part('scripts')), packages }];
  } catch {
    // It is absent, or `warnings` names its fault already.
    return [];
  }
}

/** The program that a file shows to be its own, itself or by a file of fixtures that it imports. */
function programShownBy(file: string, files: RepositoryFiles): Program | undefined {
  const text = files.read(file) ?? '';
  const shownIn = (source: string): Program | undefined => ALL.find(({ evidence }) => evidence?.test(source));
  const imported = /import\s*\{[^}]*\btest\b[^}]*\}\s*from\s*['"](\.[^'"]*?)(?:\.[jt]s)?['"]/.exec(text)?.[1];
  const kits = imported
    ? ['.ts', '.js', '/index.ts', '/index.js'].map((end) => posix.join(file, '..', imported) + end)
    : [];
  if (/\.cy\.\w+$/.test(file)) return PROGRAMS.cypress;
  return shownIn(text) ?? shownIn(kits.map((kit) => files.read(kit)).join('\n'));
}

/** The program of the nearest folder that has a config for one, a script that starts one, or a package for one. */
function programAround(file: string, manifests: readonly Manifest[], files: RepositoryFiles): Program | undefined {
  const general = ALL.filter((program) => !SPECIALISED.includes(program));
  for (const folder of ancestorsOf(file)) {
    const { starts = [], packages = [] } = manifests.find((one) => one.folder === folder) ?? {};
    const usable = starts.filter(({ program }) => general.includes(program));
    const found =
      bestOf(usable, posix.relative(folder, file))?.program ??
      general.find(({ config }) => files.namesIn(folder).some((name) => config?.test(name))) ??
      general.find((one) => one !== PROGRAMS.tsx && packages.includes(one.packageName!));
    if (found) return found;
  }
  return undefined;
}

/** Of a project's several scripts, the one whose targets or config say most about this path. Else the first. */
function bestOf(starts: readonly Start[], path: string): Start | undefined {
  const words = new Set(path.split(/\W+/));
  const fitOf = ({ targets, flags }: Start): number => {
    const fits = (target: string): boolean => picomatch.isMatch(path, [target, posix.join(target, '**')]);
    if (targets.length > 0) return Math.max(...targets.map((target) => (target && fits(target) ? target.length : -1)));
    const named = flags.flatMap((flag) => flag.match(/\b(e2e|integration|unit|functional|browser)\b/g) ?? []);
    return named.length === 0 ? 0 : named.some((word) => words.has(word)) ? path.length : -1;
  };
  return starts.reduce<Start | undefined>(
    (best, start) => (best && fitOf(best) >= fitOf(start) ? best : start),
    undefined,
  );
}

function launchOf(program: Program, file: string, manifests: readonly Manifest[], files: RepositoryFiles): Launch {
  const isIt = (start: Start): boolean =>
    start.program === program || (program === PROGRAMS.node && start.program === PROGRAMS.tsx);
  const home = manifests.find(({ starts, packages }) => starts.some(isIt) || packages.includes(program.packageName!));
  const config = program.config && nearest(program.config, file, files);
  // A config below the manifest is a project of its own, which the manifest's scripts do not describe.
  const isOwnProject = config !== undefined && folderOf(config).length > (home?.folder.length ?? -1);
  const cwd = isOwnProject ? folderOf(config) : ((home ?? manifests.at(0))?.folder ?? '');
  const path = posix.relative(cwd, file);
  const start = bestOf(home?.starts.filter(isIt) ?? [], posix.relative(home?.folder ?? '', file));
  const { head = [...(program.packageName ? ['npx'] : []), ...program.words], flags = [] } =
    (!isOwnProject && start) || {};
  const types = program === PROGRAMS.vitest && /\.(test|spec)-d\./.test(file) ? ['--typecheck.enabled'] : [];
  const argv = [...head, ...(program.flags ?? []).filter((flag) => !flags.includes(flag)), ...flags, ...types];
  // Since Node.js 21 `--test` reads a path as a glob, and passes if that fits nothing. A file also runs without it.
  if (argv.includes('--test') && /[*?[\]{}()!]/.test(path))
    return { cwd, env: start?.env, argv: [...argv.filter((word) => word !== '--test'), `./${path}`], select: () => [] };
  const { spell = (paths) => paths.map(asArgument), spellFolders } = program;
  return {
    cwd,
    env: start?.env,
    argv,
    select: (selection) => spell(selection.map((one) => one.file)),
    selectFolders: spellFolders,
  };
}

export const javascript: TestRunner = {
  id: 'javascript',
  launchFor({ file }, files) {
    if (!/\.([cm]?[jt]sx?|vue|svelte)$/i.test(file)) return undefined;
    const manifests = ancestorsOf(file).flatMap((folder) => manifestIn(folder, files));
    const [shown, around] = [programShownBy(file, files), programAround(file, manifests, files)];
    // These two run another program's tests under a config of their own.
    const isWrapper = around === PROGRAMS.angular || around === PROGRAMS.reactScripts;
    const program = isWrapper && (shown === PROGRAMS.jest || shown === PROGRAMS.vitest) ? around : (shown ?? around);
    return program && launchOf(program, file, manifests, files);
  },
};
