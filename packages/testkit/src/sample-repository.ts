import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Plugin } from '@crg/core';
import type { Repository } from '@crg/review';
import type { Files } from './memory-world.js';

/** A repository to try a plugin on. */
export interface Sample {
  /** Committed. */
  files: Files;
  /** Written over them and left uncommitted. Null deletes a file. */
  change?: Readonly<Record<string, string | null>>;
  /** The content of crg.config.json. */
  config?: object;
}

export type Open = (root: string, options: { plugins: readonly Plugin[]; dataDir: string }) => Promise<Repository>;

export function writeFiles(root: string, files: Sample['change'] = {}): void {
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(root, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (text === null) fs.rmSync(file);
    else fs.writeFileSync(file, text);
  }
}

/** Makes a git repository of the sample, and lends it while `use` runs. */
export async function inSample<T>(
  open: Open,
  plugins: readonly Plugin[],
  sample: Sample,
  use: (repository: Repository) => Promise<T>,
): Promise<T> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'crg-sample-'));
  const root = path.join(folder, 'repository');
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: os.devNull, GIT_CONFIG_NOSYSTEM: '1' };
  const git = (...args: string[]): unknown =>
    execFileSync('git', ['-c', 'user.name=crg', '-c', 'user.email=crg@example.com', ...args], {
      cwd: root,
      env,
      stdio: 'pipe',
    });
  let repository: Repository | undefined;
  try {
    writeFiles(root, { ...sample.files, 'crg.config.json': JSON.stringify(sample.config ?? {}) });
    git('init');
    git('add', '--all');
    git('commit', '--message', 'Add the sample');
    writeFiles(root, sample.change);
    repository = await open(root, { plugins, dataDir: path.join(folder, 'index') });
    return await use(repository);
  } finally {
    await repository?.close();
    fs.rmSync(folder, { recursive: true, force: true });
  }
}
