import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { CrgError } from '@crg/core';
import { findRoot, neighbours } from '@crg/review';

export interface TreeRules {
  /** The folder that the server was started for. */
  folder: string;
  /** The user named it. */
  isPinned?: boolean;
  /** Only its own and registered repositories are served. */
  isRestricted?: boolean;
}

const isProject = (root: string): boolean => root !== os.homedir() && root !== path.parse(root).root;
const isFolder = (folder: string): boolean => fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory() === true;

/** The folder that a repository's worktrees share. See gitrepository-layout(5). */
function sharedGitDir(root: string): string {
  const dotGit = path.join(root, '.git');
  if (!fs.existsSync(dotGit) || isFolder(dotGit)) return dotGit;
  const own = path.resolve(
    root,
    fs
      .readFileSync(dotGit, 'utf8')
      .replace(/^gitdir: /, '')
      .trim(),
  );
  const pointer = path.join(own, 'commondir');
  return fs.existsSync(pointer)
    ? fs.realpathSync.native(path.resolve(own, fs.readFileSync(pointer, 'utf8').trim()))
    : own;
}

/** Decides which working tree a call is about. */
export class Trees {
  constructor(private readonly rules: TreeRules) {}

  /** The root that holds a folder which a call names. */
  async named(given: string): Promise<string> {
    const folder = path.resolve(this.rules.folder, given);
    // A stranger does not learn which folders there are.
    return this.#allowed(this.rules.isRestricted && !isFolder(folder) ? folder : findRoot(folder), folder);
  }

  /** For a call that names none. `offered` are the client's roots. */
  async chosen(offered: readonly string[]): Promise<string> {
    const own = findRoot(path.resolve(this.rules.folder));
    const roots = [...new Set(offered.filter(isFolder).map(findRoot))].filter(isProject);
    if (roots.some((root) => own === root || own.startsWith(root + path.sep))) return own;
    // A server that was set up in the main checkout follows its client into a worktree.
    const places = roots.length > 0 || this.rules.isRestricted ? roots : [findRoot(process.cwd())];
    const worktrees = places.filter((root) => sharedGitDir(root) === path.join(own, '.git'));
    const candidates = worktrees.length > 0 || this.rules.isPinned ? worktrees : roots;
    if (candidates.length > 1) throw new CrgError(`Pass repo_root: the client has ${candidates.join(' and ')} open.`);
    if (candidates.length === 0 && !isProject(own))
      throw new CrgError(
        `The server was started in ${own}, which is no project. Pass repo_root, or start it with --repo-root.`,
      );
    return this.#allowed(candidates[0] ?? own);
  }

  /** A coverage report may lie anywhere, but a stranger must not have the server read any file. */
  checkFile(root: string, file: string): void {
    const place = path.resolve(root, file);
    if (
      this.rules.isRestricted &&
      !(fs.existsSync(place) ? fs.realpathSync.native(place) : place).startsWith(root + path.sep)
    )
      throw new CrgError(`${file} is outside the repository.`);
  }

  /** Whether a client could take an answer about this tree for one about another. */
  mayBeMistaken(root: string): boolean {
    return (
      root !== findRoot(process.cwd()) ||
      !!this.rules.isRestricted ||
      isFolder(path.join(sharedGitDir(root), 'worktrees'))
    );
  }

  async #allowed(root: string, shown = root): Promise<string> {
    if (!this.rules.isRestricted || root === findRoot(path.resolve(this.rules.folder))) return root;
    if ((await neighbours()).registered().some((one) => one.path === root)) return root;
    throw new CrgError(
      `This server answers only for its own and registered repositories, and ${shown} is neither. See crg register.`,
    );
  }
}
