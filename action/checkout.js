import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { CrgError } from '../dist/index.js';

/** How many folders below the workspace a checkout is looked for. */
const DEPTH = 3;
/** Told of the commits that are here, the remote would take their files to be here too. */
const FETCH_OBJECTS = ['-c', 'fetch.negotiationAlgorithm=noop', 'fetch', '--filter=blob:none'];

/** A repository that the workflow checked out. */
export class Checkout {
  /** In a container the checkout belongs to another user. git is told to trust it, for this process alone. */
  constructor(root) {
    this.root = fs.realpathSync(root);
    const count = Number(process.env.GIT_CONFIG_COUNT ?? 0);
    Object.assign(process.env, {
      [`GIT_CONFIG_KEY_${count}`]: 'safe.directory',
      [`GIT_CONFIG_VALUE_${count}`]: this.root,
      GIT_CONFIG_COUNT: count + 1,
    });
  }

  #run(args, input) {
    return spawnSync('git', args, { cwd: this.root, input, encoding: 'utf8', maxBuffer: Infinity });
  }

  /** Undefined if the command fails. */
  git(...args) {
    const { status, stdout } = this.#run(args);
    return status === 0 ? stdout.trim() : undefined;
  }

  commitOf(revision) {
    return revision && this.git('rev-parse', '-q', '--verify', '--end-of-options', `${revision}^{commit}`);
  }

  /** The commit object names them even where a shallow clone has cut the history. */
  parentsOf(commit) {
    const header = this.git('cat-file', 'commit', commit)?.split('\n\n')[0] ?? '';
    return [...header.matchAll(/^parent (\w+)$/gm)].map(([, id]) => id);
  }

  fetch(what, names, command = ['fetch']) {
    const flags = ['-q', '--no-tags', '--no-write-fetch-head', '--recurse-submodules=no', '--stdin'];
    const { status, stderr } = this.#run([...command, ...flags, 'origin'], `${names.join('\n')}\n`);
    if (status !== 0) throw new CrgError(`${what} could not be fetched from origin: ${stderr.trim()}`);
  }

  /** crg never fetches behind its user's back, so a partial clone must first get the files of these commits. */
  complete(commits) {
    if (!this.git('config', 'remote.origin.promisor')) return;
    // Without its trees, a clone learns only in a second round which files it lacks.
    for (const what of ['folders and files', 'files']) {
      const objects = this.git('rev-list', '--objects', '--no-walk', '--missing=print', ...commits) ?? '';
      const missing = objects.match(/(?<=^\?)\w+$/gm);
      if (missing) this.fetch(`The ${what} that this partial clone lacks`, missing, FETCH_OBJECTS);
    }
  }
}

function rootsUnder(folder, depth) {
  if (fs.existsSync(path.join(folder, '.git'))) return [folder];
  if (depth === 0) return [];
  return fs
    .readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) => rootsUnder(path.join(folder, name), depth - 1));
}

/** The checkout in or below a folder. Of several, it is the one that has one of the event's commits. */
export function findCheckout(folder, commits) {
  const all = fs.existsSync(folder) ? rootsUnder(folder, DEPTH).map((root) => new Checkout(root)) : [];
  const fitting = all.length > 1 ? all.filter((one) => commits.some((id) => one.commitOf(id))) : all;
  if (fitting.length === 1) return fitting[0];
  if (all.length === 0) throw new CrgError(`There is no checkout in ${folder}. Run actions/checkout first.`, 'usage');
  const names = all.map(({ root }) => path.relative(folder, root)).join(', ');
  throw new CrgError(`There are several checkouts: ${names}. Name one with the input path.`, 'usage');
}
