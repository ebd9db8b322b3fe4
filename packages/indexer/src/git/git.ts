import { spawn, spawnSync } from 'node:child_process';
import { CrgError } from '@crg/core';
import { gitEnvironment, type GitSettings } from './environment.js';

export interface GitOptions {
  input?: string;
  /** Lets git reach a remote. */
  network?: boolean;
  signal?: AbortSignal;
}

export interface GitResult {
  status: number;
  stdout: Buffer;
  stderr: string;
}

/** Commands that may pass a working file through the programs that `.gitattributes` names. */
const READS_WORKING_FILES = new Set(['status', 'diff', 'diff-files', 'diff-index', 'hash-object']);
const SHOWS_DIFFS = new Set(['diff', 'log', 'show']);

export const GIT_MISSING = 'git was not found. Install git 2.31 or later, and put it on the PATH.';

/** Runs git in one folder, such that nothing in the repository runs and nothing prompts. */
export class Git {
  private filterSettings?: Promise<GitSettings>;

  constructor(readonly cwd: string) {}

  /** Any exit status is a result. Pass a user's revision through `commitOf` first, and put paths after `--`. */
  async run(args: readonly string[], { input, network = false, signal }: GitOptions = {}): Promise<GitResult> {
    const settings = READS_WORKING_FILES.has(args[0]) ? await this.prepare() : {};
    return new Promise((resolve, reject) => {
      // In a session of its own there is no terminal, so ssh cannot ask for a password either.
      const detached = network && process.platform !== 'win32';
      const env = gitEnvironment(settings, network);
      const child = spawn('git', commandLine(args), { cwd: this.cwd, env, signal, detached, windowsHide: true });
      const stdout: Buffer[] = [];
      const stderr: Buffer[] = [];
      child.on('error', (error) => reject(startFailure(error)));
      child.stdout.on('data', (chunk: Buffer) => stdout.push(chunk));
      child.stderr.on('data', (chunk: Buffer) => stderr.push(chunk));
      child.on('close', (code) =>
        resolve({ status: code ?? 128, stdout: Buffer.concat(stdout), stderr: String(Buffer.concat(stderr)) }),
      );
      // If git stops reading, its exit status says why.
      child.stdin.on('error', () => undefined).end(input);
    });
  }

  /** Finds out what commands that read working files must be told, so that the next can start at once. */
  prepare(): Promise<GitSettings> {
    return (this.filterSettings ??= this.filtersOff());
  }

  /** For commands that read objects only. */
  runSync(args: readonly string[], input?: string): GitResult {
    const options = { cwd: this.cwd, env: gitEnvironment({}, false), input, maxBuffer: Infinity, windowsHide: true };
    const { error, status, stdout, stderr } = spawnSync('git', commandLine(args), options);
    if (error && status === null) throw startFailure(error);
    return { status: status ?? 128, stdout, stderr: String(stderr) };
  }

  /** The output of a command that must succeed, less its last line end. */
  async text(args: readonly string[], options?: GitOptions): Promise<string> {
    const result = await this.run(args, options);
    if (result.status !== 0) throw gitFailure(args[0], result);
    return textOf(result);
  }

  /** Like `text`, but undefined if the command fails. */
  async tryText(args: readonly string[], options?: GitOptions): Promise<string | undefined> {
    const result = await this.run(args, options);
    return result.status === 0 ? textOf(result) : undefined;
  }

  /** The fields of a command that was given `-z`. */
  async fields(args: readonly string[], options?: GitOptions): Promise<string[]> {
    return (await this.text(args, options)).split('\0').slice(0, -1);
  }

  /** The id of the commit that a revision names, if any. The revision is never taken for an option. */
  async commitOf(revision: string): Promise<string | undefined> {
    if (revision.includes('\0')) return undefined;
    const verified = (name: string): Promise<string | undefined> =>
      this.tryText(['rev-parse', '-q', '--verify', '--end-of-options', name]);
    // `:/text` runs to the end of its argument, so it cannot take a suffix.
    const id = await verified(revision.startsWith(':/') ? revision : `${revision}^{commit}`);
    return id !== undefined && /^[0-9a-f]+$/.test(id) ? id : undefined;
  }

  /** The id of the empty tree, which depends on the repository's hash function. */
  emptyTree(): Promise<string> {
    return this.text(['hash-object', '-t', 'tree', '--stdin'], { input: '' });
  }

  /** Filters are defined in config files, which no commit can change, so they are listed once. */
  private async filtersOff(): Promise<GitSettings> {
    const keys = (await this.tryText(['config', '-z', '--name-only', '--get-regexp', String.raw`^filter\.`])) ?? '';
    return Object.fromEntries(
      keys
        .split('\0')
        .filter(Boolean)
        .map((key) => [key, key.endsWith('.required') ? 'false' : '']),
    );
  }
}

const commandLine = ([command, ...rest]: readonly string[]): string[] => [
  '--no-pager',
  command,
  ...(SHOWS_DIFFS.has(command) ? ['--no-ext-diff', '--no-textconv'] : []),
  ...rest,
];

const textOf = ({ stdout }: GitResult): string => stdout.toString().replace(/\n$/, '');

const startFailure = (error: NodeJS.ErrnoException): Error =>
  error.code === 'ENOENT' ? new CrgError(GIT_MISSING) : error;

export function gitFailure(command: string, { status, stderr }: GitResult): CrgError {
  const cause = stderr
    .replace(/^(fatal|error): /gm, '')
    .replace(/\s+/g, ' ')
    .trim();
  return new CrgError(`git ${command} failed: ${cause || `exit status ${status}`}`);
}
