import { extname } from 'node:path/posix';
import { OWN_IGNORE_TEXT, isIndexFile } from '../data-dir.js';
import type { Git } from '../git/git.js';
import { SUBMODULE_MODE, readBlobs, type TreeEntry } from '../git/objects.js';
import { findGitRoot } from '../git/root.js';
import type { Disk } from './disk.js';
import { matcherOf, type PathTest } from './patterns.js';
import { textIn, type Reading } from './text.js';
import { walk } from './walk.js';

/** Starting git costs as much as reading many files, so this many are read at a time. */
const TEXTS_AT_ONCE = 64;

/** The files of a working tree or a commit. */
export class Source {
  private readonly texts = new Map<string, string | undefined>();
  private likelyPaths?: readonly string[];

  constructor(
    private readonly git: Git,
    /** Everything but what is excluded. A working tree may list a path that is no longer on disk. */
    readonly paths: readonly string[],
    /** The files that are read from git objects: all of a commit, or those that a sparse checkout leaves out. */
    readonly objects: ReadonlyMap<string, TreeEntry>,
    readonly isExcluded: PathTest,
    readonly disk?: Disk,
    readonly untracked: ReadonlySet<string> = new Set(),
  ) {}

  /** Whether a listed path is a file that is there. */
  has(path: string): boolean {
    const entry = this.objects.get(path);
    return entry ? entry.mode !== SUBMODULE_MODE : this.disk?.stampOf(path) !== undefined;
  }

  /** Leaves out what is not there. */
  *read(paths: readonly string[]): Generator<[string, Reading]> {
    const fromGit: [string, TreeEntry][] = [];
    for (const path of paths) {
      const entry = this.objects.get(path);
      if (entry && entry.mode !== SUBMODULE_MODE) fromGit.push([path, entry]);
      const reading = entry ? undefined : this.disk?.read(path);
      if (reading) yield [path, reading];
    }
    for (const [path, reading] of readBlobs(this.git, fromGit)) {
      if (this.likelyPaths && this.texts.size < TEXTS_AT_ONCE) this.texts.set(path, textIn(reading));
      yield [path, reading];
    }
  }

  /**
   * Names the files whose texts are likely to be asked for, so that `read` keeps the first few. Otherwise those are
   * taken to be a file's neighbours.
   */
  readTogether(paths: readonly string[]): void {
    this.likelyPaths = paths;
  }

  textOf(path: string): string | undefined {
    if (!this.objects.has(path)) return textIn(this.disk?.read(path));
    if (this.texts.has(path)) return this.texts.get(path);
    const isAlike = (other: string): boolean =>
      other > path && !this.texts.has(other) && extname(other) === extname(path);
    const batch = [path, ...(this.likelyPaths ?? this.paths).filter(isAlike).slice(0, TEXTS_AT_ONCE)];
    if (this.texts.size > 16 * TEXTS_AT_ONCE) this.texts.clear();
    for (const [one, reading] of this.read(batch)) this.texts.set(one, textIn(reading));
    return this.texts.get(path);
  }
}

const IN_NODE_MODULES = /(^|\/)node_modules\//;

export function exclusionOf(ignoreText: string): PathTest {
  const isIgnored = matcherOf(ignoreText);
  return (path) => IN_NODE_MODULES.test(path) || isIndexFile(path) || isIgnored(path);
}

export const treeSource = (git: Git, tree: ReadonlyMap<string, TreeEntry>, isExcluded: PathTest): Source =>
  new Source(
    git,
    [...tree.keys()].filter((path) => !isExcluded(path)),
    tree,
    isExcluded,
  );

/** It ignores itself, but git lists it if it appears while git is reading its folder. */
const isOwnIgnoreFile = (disk: Disk, path: string): boolean =>
  path.endsWith('/.gitignore') && textIn(disk.read(path)) === OWN_IGNORE_TEXT;

export async function workingSource(git: Git, disk: Disk, isExcluded: PathTest): Promise<Source> {
  if (findGitRoot(disk.root) === undefined) {
    return new Source(
      git,
      [...walk(disk)].filter((path) => !isExcluded(path)),
      new Map(),
      isExcluded,
      disk,
    );
  }
  const paths: string[] = [];
  const untracked = new Set<string>();
  const leftOut = new Set<string>();
  for (const field of await git.fields([
    'ls-files',
    '-z',
    '-t',
    '--cached',
    '--others',
    '--exclude-standard',
    '--exclude=node_modules/',
  ])) {
    const path = field.slice(2);
    // A conflicted file is listed once for each side, and a repository inside this one as a folder.
    if (path === paths.at(-1) || path.endsWith('/') || isExcluded(path)) continue;
    if (field[0] === '?' && isOwnIgnoreFile(disk, path)) continue;
    paths.push(path);
    if (field[0] === '?') untracked.add(path);
    else if (field[0] === 'S' && disk.stampOf(path) === undefined) leftOut.add(path);
  }
  return new Source(
    git,
    paths,
    leftOut.size ? await stagedEntries(git, leftOut) : new Map(),
    isExcluded,
    disk,
    untracked,
  );
}

async function stagedEntries(git: Git, paths: ReadonlySet<string>): Promise<Map<string, TreeEntry>> {
  const entries = new Map<string, TreeEntry>();
  for (const field of await git.fields(['ls-files', '-z', '--stage'])) {
    const path = field.slice(field.indexOf('\t') + 1);
    const [mode, oid] = field.split(' ', 2);
    if (paths.has(path)) entries.set(path, { mode, oid });
  }
  return entries;
}
